//! Each limit is exact, and is named when it is passed.

use std::io::Cursor;

use mapwright_testkit::provinces::Painting;
use mapwright_trace::{Error, Image, Limits, Options, Trace};

use crate::bmp::bmp;
use crate::decoding::png;
use crate::drawing::{Drawing, color, listing};

#[test]
fn each_limit_lets_its_value_pass_and_no_more() {
    type Field = fn(&mut Limits) -> &mut u32;
    let file = Painting::checkerboard(6, 4).to_png();
    let options = Options::default();
    let needs: [(&str, Field, u32); 6] = [
        ("max_side", |limits| &mut limits.max_side, 6),
        ("max_pixels", |limits| &mut limits.max_pixels, 24),
        ("max_runs", |limits| &mut limits.max_runs, 24),
        ("max_owner_runs", |limits| &mut limits.max_owner_runs, 24),
        ("max_pieces", |limits| &mut limits.max_pieces, 24),
        ("max_junctions", |limits| &mut limits.max_junctions, 31 + 2 * 24),
    ];
    for (name, field, need) in needs {
        let trace = |value| {
            let mut limits = Limits::default();
            *field(&mut limits) = value;
            Trace::read(Cursor::new(&file), &options, &limits)
        };
        assert!(trace(need).is_ok(), "{name}");
        let error = trace(need - 1).unwrap_err();
        assert!(!error.is_undecodable() && error.to_string().contains(name), "{error}");
    }
}

#[test]
fn a_huge_declared_size_is_refused_from_the_header() {
    let files = [
        png([60_000, 60_000], [8, 6, 1], &[], &[]),
        png([i32::MAX as u32, 1], [8, 6, 0], &[], &[]),
        bmp([i32::MAX, i32::MIN], 24, 0, &[], &[]),
    ];
    for file in files {
        assert!(matches!(Image::parse(&file, &Limits::default()), Err(Error::Limit(_))));
    }
}

#[test]
fn soft_edges_count_as_neither_runs_of_an_owner_nor_pieces() {
    let mut limits = Limits::default();
    (limits.max_owner_runs, limits.max_pieces) = (6, 2);
    let image = Drawing::new("AAaxyzBB AAzyxaBB AAaxyzBB").image();
    let trace = Trace::new(&image, &listing("AB"), &limits).unwrap();
    assert_eq!((trace.soft_edge_pixels(), trace.unlisted_pixels(), trace.borders().len()), (12, 0, 1));
}

#[test]
fn patches_have_a_limit_of_their_own() {
    let (image, listed) =
        (Drawing::new("AxAxAxA AAAAAAA").image(), Options::default().with_colors([color(b'A')]));
    let mut limits = Limits::default();
    (limits.max_pieces, limits.max_patches) = (1, 3);
    assert_eq!(Trace::new(&image, &listed, &limits).unwrap().unlisted().len(), 3);
    limits.max_patches = 2;
    assert!(Trace::new(&image, &listed, &limits).unwrap_err().to_string().contains("max_patches"));
}
