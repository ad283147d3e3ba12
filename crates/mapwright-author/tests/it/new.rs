use std::collections::HashSet;
use std::fs;

use mapwright_author::new::{self, Error, Options, Scaffold};
use mapwright_author::{WriteError, write_new};
use mapwright_coilbox::{Limits, Map};
use mapwright_source::Memory;
use mapwright_testkit::provinces::{Island, Painting};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Each character is a square of `side` pixels in a colour of its own. A dot is transparent.
pub(crate) fn image(rows: &[&str], side: usize) -> Vec<u8> {
    let color = |c: u8| if c == b'.' { [0; 4] } else { [c.wrapping_mul(67), c.wrapping_mul(151), c, 255] };
    let line = |row: &&str| row.bytes().flat_map(|c| color(c).repeat(side)).collect::<Vec<u8>>().repeat(side);
    let mut bytes = Vec::new();
    let mut encoder =
        png::Encoder::new(&mut bytes, (rows[0].len() * side) as u32, (rows.len() * side) as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&rows.iter().flat_map(line).collect::<Vec<u8>>())
        .unwrap();
    bytes
}

fn from(image: &[u8]) -> Result<Scaffold, Error> {
    new::coilbox_from(image, &Options::new("test"), &Limits::default())
}

#[track_caller]
pub(crate) fn noted(scaffold: &Scaffold, text: &str) {
    assert!(scaffold.notes.iter().any(|note| note.contains(text)), "no {text:?} in {:#?}", scaffold.notes);
}

fn pixels(file: &[u8]) -> mapwright_trace::Image {
    mapwright_trace::Image::parse(file, &Default::default()).unwrap()
}

pub(crate) fn accepted(scaffold: &Scaffold) -> Map {
    mapwright_coilbox::read(&scaffold.files, &Limits::default()).unwrap().map.unwrap()
}

#[test]
fn both_scaffolds_pass_without_a_warning_whatever_their_name() {
    for (name, id) in [("salt_marsh 2", "salt-marsh-2"), ("北方", "bei-fang"), ("", "new-map")] {
        let files = new::coilbox(&Options::new(name)).unwrap().files;
        let reading = mapwright_coilbox::read(&files, &Limits::default()).unwrap();
        assert_eq!((reading.report.findings, reading.report.id.as_deref()), (vec![], Some(id)));
        assert!(reading.map.unwrap().route().is_some());
    }
    let files = new::ironlark(&Options::new("a \"yard\"")).unwrap().files;
    let reading = mapwright_ironlark::read(&files, &["workshop", "me", "yard"], &Default::default()).unwrap();
    assert_eq!(reading.report.findings, []);
}

#[test]
fn islands_are_joined_across_the_narrowest_water_and_capitals_lie_far_apart() {
    let painted = image(&["ab.....e", "ac......", "ac.dddd."], 4);
    let scaffold = from(&painted).unwrap();
    assert_eq!(pixels(scaffold.files.get("provinces.png").unwrap()), pixels(&painted));
    let map = accepted(&scaffold);
    let letter =
        |location: &mapwright_manifest::coilbox::Location| char::from(location.color().unwrap().rgb()[2]);
    let manifest = map.manifest();
    let pairs = manifest.crossings.iter().map(|pair| pair.map(|end| letter(&manifest.locations[end.0])));
    let pairs: HashSet<[char; 2]> = pairs.map(|[a, b]| [a.min(b), a.max(b)]).collect();
    assert_eq!(pairs, HashSet::from([['c', 'd'], ['d', 'e']]));
    let capitals: HashSet<char> = manifest.locations.iter().filter(|it| it.capital).map(letter).collect();
    assert_eq!(capitals, HashSet::from(['a', 'e']));
}

#[test]
fn an_island_in_a_lake_and_a_lone_province_pass() {
    assert_eq!(
        accepted(&from(&image(&["aaaaa", "a...a", "a.b.a", "a...a", "aaaaa"], 3)).unwrap())
            .graph()
            .links()
            .len(),
        1
    );
    assert_eq!(accepted(&from(&image(&["a"], 3)).unwrap()).manifest().factions.len(), 1);
    assert!(matches!(from(&image(&["."], 3)), Err(Error::NoPaint)));
}

#[test]
fn each_guess_is_told_with_the_option_that_overrules_it() {
    let (white, brown) = ([255; 4], [70, 45, 20, 255]);
    let island = Island {
        sea: white,
        paper: Some(white),
        ink: Some((brown, 3.0)),
        smooth: true,
        ..Island::new([3, 2], 48, 1)
    };
    let art = island.to_png(&island.pixels());
    let scaffold = from(&art).unwrap();
    assert_eq!(accepted(&scaffold).manifest().locations.len(), 6);
    let notes = scaffold.notes.join("\n");
    for part in [
        "#ffffff for the sea; --background",
        "#462d14 for border lines",
        "; --lines",
        "; --keep or --noise",
        "6 areas",
    ] {
        assert!(notes.contains(part), "{notes}");
    }

    let mut options = Options::new("test");
    options.art.background = Some(vec!["#fffffe".parse().unwrap()]);
    let mistyped = new::coilbox_from(&art, &options, &Limits::default()).unwrap();
    assert_eq!(mistyped.files.get("provinces.png"), scaffold.files.get("provinces.png"));
    assert!(
        mistyped.notes.iter().any(|note| note.contains("#fffffe, which no pixel")),
        "{:?}",
        mistyped.notes
    );
}

#[test]
fn noise_makes_no_map() {
    let error = from(&Painting::noise(80, 80, 5000).to_png()).unwrap_err();
    assert!(error.to_string().contains("photograph"), "{error}");
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_painting_gives_a_map_that_passes(rows in prop::collection::vec("[a-f]?[.a-f]{7}[.]", 1..7), side in 1usize..5) {
        let rows: Vec<&str> = rows.iter().map(|row| &row[..8]).collect();
        match from(&image(&rows, side)) {
            Ok(scaffold) => prop_assert_eq!(accepted(&scaffold).graph().groups().cut_off().count(), 0),
            Err(error) => prop_assert!(matches!(error, Error::NoPaint), "{}", error),
        }
    }
}

#[test]
fn nothing_is_overwritten_and_nothing_is_left_half_made() {
    let top = tempfile::tempdir().unwrap();
    let files = Memory::new().with("a", "1").with("b/c", "2");
    fs::write(top.path().join("b"), "in the way").unwrap();
    assert!(matches!(write_new(&files, top.path()), Err(WriteError::Io { .. })));
    assert!(!top.path().join("a").exists());

    let folder = top.path().join("new/map");
    write_new(&files, &folder).unwrap();
    write_new(&files, &folder).unwrap();
    assert!(matches!(write_new(&files.with("b/c", "3").with("0", ""), &folder), Err(WriteError::Exists(_))));
    assert_eq!((fs::read(folder.join("b/c")).unwrap(), folder.join("0").exists()), (b"2".to_vec(), false));
    assert!(write_new(&Memory::new().with("../out", ""), &folder).is_err());
}

#[test]
fn colour_chunks_are_left_behind_and_the_pixels_are_not_touched() {
    let with = |kind: [u8; 4], data: &[u8]| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 4, 4);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header().unwrap();
        if !data.is_empty() {
            writer.write_chunk(png::chunk::ChunkType(kind), data).unwrap();
        }
        writer.write_image_data(&[40, 90, 160].repeat(16)).and_then(|()| writer.finish()).unwrap();
        bytes
    };
    for (kind, data) in [
        (*b"gAMA", [0, 1, 0, 0]),
        (*b"cICP", [12, 13, 0, 1]),
        (*b"cICP", [1, 1, 1, 0]),
        (*b"iCCP", *b"a\0\0b"),
    ] {
        let scaffold = from(&with(kind, &data)).unwrap();
        assert_eq!(scaffold.files, from(&with(kind, &[])).unwrap().files);
        assert_eq!(pixels(scaffold.files.get("provinces.png").unwrap()), pixels(&with(kind, &[])));
    }
}
