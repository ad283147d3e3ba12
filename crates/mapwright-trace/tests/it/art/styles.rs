use image::imageops::FilterType::{CatmullRom, Lanczos3, Nearest, Triangle};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const INKS: [[u8; 4]; 5] = [BLACK, WHITE, BROWN, [220, 20, 20, 255], [255, 240, 0, 255]];
const SEAS: [[u8; 4]; 5] = [CLEAR, WHITE, BLUE, BLACK, [240, 228, 196, 255]];

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(7), failure_persistence: None, max_shrink_iters: 0, ..Config::default() })]

    #[test]
    fn an_island_is_the_same_in_any_ink_on_any_sea_at_any_scale(
        seed in 0..1000u32,
        ink in prop::option::weighted(0.75, (select(&INKS[..]), select(&[1.5, 2.0, 3.0, 4.0][..]))),
        sea in select(&SEAS[..]),
        (smooth, is_line_art) in (any::<bool>(), prop::bool::weighted(0.25)),
        resized in prop::option::of(select(&[(0.75, Lanczos3), (1.5, CatmullRom), (2.0, Triangle), (3.0, Nearest)][..])),
    ) {
        let paper = (is_line_art && ink.is_some_and(|(ink, _)| ink != WHITE)).then_some(WHITE);
        let island = Island { seed, ink, sea, smooth, paper, ..island() };
        let image = draw(&island);
        let art = see(&resized.map_or(image.clone(), |(by, filter)| scaled(&image, by, filter)));
        prop_assert!(shows(&art, &island), "{:?} {:?} {:?}", counts(&art), art.lines, art.background);
    }
}

#[test]
fn a_clean_image_keeps_every_pixel() {
    let image = draw(&island());
    let art = see(&image);
    assert_eq!(art.image, runs(&image));
    assert_eq!((art.lines, art.background, art.noise, art.shared), (None, vec![], vec![], vec![]));
}

#[test]
fn what_was_dissolved_is_named() {
    let art = see(&draw(&Island { ink: Some((BROWN, 3.0)), sea: BLUE, smooth: true, ..island() }));
    let lines = art.lines.unwrap();
    assert_eq!((lines.colors, art.background), (vec![color(BROWN)], vec![color(BLUE)]));
    assert!((3..=4).contains(&lines.width) && art.noise.len() > 50, "{}", lines.width);
}

#[test]
fn lines_may_be_thick_or_rubbed_out_and_paper_may_be_transparent() {
    let rubbed_out = Island { ink: Some((CLEAR, 2.0)), ..island() };
    let ink_alone = Island { ink: Some((BLACK, 3.0)), paper: Some(CLEAR), smooth: true, ..island() };
    let thick = Island { ink: Some((BROWN, 10.0)), sea: BLUE, ..island() };
    for island in [rubbed_out, ink_alone, thick] {
        assert!(shows(&see(&draw(&island)), &island), "{island:?}");
    }
}

#[test]
fn blends_that_indexing_gave_the_colours_of_far_provinces_make_no_neighbours() {
    let island = Island { sea: WHITE, smooth: true, ..island() };
    let palette: Vec<[u8; 4]> = (0..12).map(|number| island.color(number)).chain([WHITE]).collect();
    let mut image = draw(&island);
    for Rgba(pixel) in image.pixels_mut() {
        *pixel = *palette.iter().min_by_key(|&&entry| color(entry).distance_squared(color(*pixel))).unwrap();
    }
    assert!(!shows(&see_with(&image, |options| options.noise = Some(0)).unwrap(), &island));
    assert!(shows(&see(&image), &island));
}

#[test]
fn a_sea_may_be_a_gradient_and_lie_within_a_frame() {
    let island = Island { ink: Some((BLACK, 2.0)), sea: BLUE, ..island() };
    let mut deepening = draw(&island);
    for (_, y, Rgba(pixel)) in deepening.enumerate_pixels_mut().filter(|(.., pixel)| pixel.0 == BLUE) {
        pixel[2] += (y / 4) as u8;
    }
    assert!(shows(&see(&deepening), &island));

    let (mut framed, [width, height]) = (draw(&island), island.size());
    for (x, y, Rgba(pixel)) in framed.enumerate_pixels_mut() {
        match x.min(y).min(width - 1 - x).min(height - 1 - y) {
            0..6 => *pixel = WHITE,
            6..8 => *pixel = BLACK,
            _ => {}
        }
    }
    let art = see(&framed);
    assert!(shows(&art, &island));
    assert_eq!(art.background, [WHITE, BLUE].map(color));
}

#[test]
fn a_few_colours_that_recur_are_many_provinces_but_an_exclave_is_not() {
    let island = Island::new([5, 4], 40, 2);
    let [width, height] = island.size();
    let with = |number: fn(u32, u32) -> u32| {
        let pixels = island.pixels_with(|column, row| {
            ((1..=5).contains(&column) && (1..=4).contains(&row))
                .then(|| island.color(number(column as u32, row as u32)))
        });
        see(&RgbaImage::from_raw(width, height, pixels.into_flattened()).unwrap())
    };
    assert!(shows(&with(|column, row| (column + 2 * (row % 2)) % 3), &island));
    assert_eq!(with(|column, row| (row * 5 + column - 6) % 19).colors.len(), 19);
}

fn grid(ink: [u8; 4], fill: impl Fn(u32) -> [u8; 4]) -> RgbaImage {
    let mut image = RgbaImage::from_pixel(260, 200, Rgba(WHITE));
    rectangle(&mut image, [38, 38, 183, 123], ink);
    (0..6)
        .for_each(|cell| rectangle(&mut image, [41 + cell % 3 * 60, 41 + cell / 3 * 60, 57, 57], fill(cell)));
    image
}

#[test]
fn provinces_that_meet_where_lines_cross_are_no_neighbours() {
    assert_eq!(counts(&see(&grid(BLACK, |cell| island().color(cell)))), (6, 7));
    assert_eq!(counts(&see(&scaled(&grid(BROWN, |_| WHITE), 1.5, Lanczos3))), (6, 7));
}

#[test]
fn line_art_may_have_gaps_and_lettering() {
    let mut image = grid(BLACK, |_| WHITE);
    rectangle(&mut image, [98, 60, 3, 4], WHITE);
    rectangle(&mut image, [180, 158, 5, 3], WHITE);
    for letter in 0..4 {
        rectangle(&mut image, [46 + 12 * letter, 120, 9, 12], BLACK);
        rectangle(&mut image, [48 + 12 * letter, 122, 5, 8], WHITE);
    }
    let art = see(&image);
    assert_eq!((counts(&art), art.shared), ((6, 7), vec![(Some(color(WHITE)), 6)]));
}

#[test]
fn a_province_may_have_the_colour_of_the_lines() {
    let art = see(&grid(BLACK, |cell| if cell == 4 { BLACK } else { island().color(cell) }));
    assert_eq!((counts(&art), art.colors[0]), ((6, 7), color(BLACK)));
}

#[test]
fn small_and_thin_provinces_are_kept() {
    for (smooth, ink) in
        [(false, None), (true, None), (false, Some((BLACK, 2.0))), (true, Some((BLACK, 2.0)))]
    {
        let mut image = draw(&Island { smooth, ink, ..island() });
        rectangle(&mut image, [95, 72, 2, 2], [250, 10, 240, 255]);
        rectangle(&mut image, [118, 120, 3, 1], [10, 250, 250, 255]);
        rectangle(&mut image, [178, 162, 22, 3], [10, 10, 250, 255]);
        assert_eq!(see(&image).colors.len(), 15, "{smooth} {ink:?}");
    }
    // A river through three provinces, and one that shrinking has left without a flat pixel.
    let mut image = draw(&island());
    rectangle(&mut image, [80, 120, 110, 2], BLUE);
    assert_eq!((see(&image).colors.len(), see(&image).lines), (13, None));
    let mut image = draw(&island());
    rectangle(&mut image, [92, 68, 8, 8], [250, 10, 240, 255]);
    assert_eq!(see(&scaled(&image, 0.75, Lanczos3)).colors.len(), 13);
}

#[test]
fn one_stroke_of_a_soft_brush_on_a_hard_map_is_one_province() {
    let mut image = draw(&island());
    for (x, y, Rgba(pixel)) in image.enumerate_pixels_mut() {
        let share = ((10.0 - (x as f32 - 120.0).hypot(y as f32 - 120.0)) / 3.0).clamp(0.0, 1.0);
        (0..3).for_each(|at| {
            pixel[at] =
                (f32::from(pixel[at]) * (1.0 - share) + [250.0, 10.0, 240.0][at] * share).round() as u8
        });
    }
    assert_eq!(see(&image).colors.len(), 13);
}

#[test]
fn the_holes_of_a_word_are_no_provinces_on_land_or_at_sea_but_an_islet_is() {
    let mut image = grid(BLACK, |_| WHITE);
    let mut ring = |left: u32, top: u32| {
        rectangle(&mut image, [left, top, 10, 12], BLACK);
        rectangle(&mut image, [left + 2, top + 2, 6, 8], WHITE);
    };
    (0..3).for_each(|letter| ring(52 + 10 * letter, 60));
    (0..3).for_each(|letter| ring(80 + 24 * letter, 10));
    ring(20, 175);
    assert_eq!(counts(&see(&image)), (7, 7));
    assert_eq!(counts(&see_with(&image, |options| options.noise = Some(100)).unwrap()), (6, 7));
}

#[test]
fn the_grain_of_a_scan_is_evened_out() {
    let island =
        Island { ink: Some((BROWN, 3.0)), paper: Some([245; 4]), sea: [245; 4], smooth: true, ..island() };
    let mut image = draw(&island);
    let mut state = 1u32;
    for Rgba(pixel) in image.pixels_mut() {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let grain = [24, 27, 30].map(|shift| (state >> shift & 3) as u8).iter().sum::<u8>();
        (0..3).for_each(|at| pixel[at] = pixel[at] + grain - 4);
    }
    let art = see(&image);
    assert!(art.had_grain && shows(&art, &island), "{:?}", counts(&art));
}

#[test]
fn an_islet_that_is_one_level_off_a_province_belongs_to_it_only_where_edges_are_soft() {
    for (smooth, provinces) in [(true, 12), (false, 13)] {
        let (mut image, [red, green, blue, alpha]) =
            (draw(&Island { smooth, ..island() }), island().color(5));
        rectangle(&mut image, [8, 8, 12, 12], [red - 1, green, blue, alpha]);
        let art = see(&image);
        assert_eq!(
            (art.colors.len(), art.image.color_at(Pixel { x: 12, y: 12 }).is_some()),
            (provinces, true)
        );
    }
}
