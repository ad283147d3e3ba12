//! The fast tracer against the slow one, and one thread against many.

use mapwright_testkit::provinces::{Painting, World};
use mapwright_testkit::slow_tracer::assert_agrees;
use mapwright_trace::{Limits, Options, Trace};
use proptest::prelude::*;

use crate::drawing::{color, image_of, listing, noise, seeded, shapes};

fn options() -> impl Strategy<Value = Options> {
    let lists = prop::sample::select(vec!["ABCDE", "ABCDE", "EDCBAx", "BAC", "CABAZ", ""]);
    let background = prop::option::weighted(0.3, prop::sample::select(&b"CxZ"[..]));
    let (softness, size) = (prop_oneof![3 => Just(2), 1 => 0..5u8], prop_oneof![3 => Just(8), 1 => 0..30u32]);
    (prop::option::weighted(0.8, lists), background, softness, size).prop_map(
        |(list, background, softness, size)| {
            let mut options =
                list.map_or_else(Options::coilbox, listing).with_background(background.map(color));
            (options.edge_softness, options.speck_size) = (softness, size);
            options
        },
    )
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn noise_is_traced_as_the_slow_tracer_does(drawing in noise(12), options in options()) {
        assert_agrees(drawing.width, &drawing.pixels(), &options);
    }

    #[test]
    fn shapes_are_traced_as_the_slow_tracer_does(drawing in shapes(36), options in options()) {
        assert_agrees(drawing.width, &drawing.pixels(), &options);
    }
}

fn assert_painting_agrees(painting: &Painting) {
    let rgb: Vec<u8> = painting.rows().flatten().collect();
    let pixels: Vec<[u8; 4]> =
        rgb.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, 255]).collect();
    assert_agrees(painting.width(), &pixels, &Options::coilbox());
}

#[test]
fn a_world_is_traced_exactly() {
    assert_painting_agrees(
        &World { width: 160, height: 100, provinces: 60, roughness: 7.0, sea: 30 }.paint(),
    );
}

#[test]
fn lines_long_enough_to_be_indexed_are_thinned_exactly() {
    assert_painting_agrees(&Painting::combs(400, 24));
    assert_painting_agrees(&Painting::spiral(130, 2));
    assert_painting_agrees(&Painting::new(200, 110, |x, y| [u8::from(y + x % 2 * 6 > 8 + x / 2); 3]));
}

#[test]
fn stuck_specks_are_settled_exactly() {
    let knots = Painting::stuck_specks(32, 24);
    assert_painting_agrees(&knots);
    let trace = Trace::new(&image_of(&knots), &Options::coilbox(), &Limits::default()).unwrap();
    assert!(trace.unsettled_specks().len() >= 28);
}

#[test]
fn one_thread_and_many_give_one_trace() {
    let file = World { width: 900, height: 600, provinces: 3000, roughness: 6.0, sea: 10 }.paint().to_png();
    let trace = |single_thread| {
        let mut options = Options::coilbox();
        options.single_thread = single_thread;
        Trace::read(std::io::Cursor::new(&file), &options, &Limits::default()).unwrap()
    };
    assert!(trace(true) == trace(false));
}
