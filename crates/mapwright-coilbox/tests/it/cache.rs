//! Readings that share a cache.

use std::borrow::Cow;
use std::sync::{Arc, Mutex};

use image::ImageFormat;
use mapwright_coilbox::{Cache, Limits, Reading, read, read_cached};
use mapwright_source::{Error, File, Memory, Source};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use crate::fixture::{Fixture, SQUARE, grey, png};
use crate::formats::{before_pixels, chunk, square, square_as};

const IMAGES: [&str; 5] = ["h.png", "picture.png", "provinces.png", "wide-h.png", "wide.png"];
const NONE: [&str; 0] = [];

fn whole() -> Fixture {
    Fixture::new()
        .set("files/heightmap", "h.png")
        .set("files/surround", json!({ "picture": "wide.png", "heightmap": "wide-h.png" }))
        .file("h.png", grey(18, 12))
        .file("wide.png", grey(20, 14))
        .file("wide-h.png", grey(20, 14))
}

/// Notes which files are opened, and which are taken whole, as the cache takes those that it decodes.
struct Watched {
    files: Memory,
    opened: Mutex<Vec<String>>,
    decoded: Mutex<Vec<String>>,
}

impl Source for Watched {
    fn names(&self) -> &[String] {
        self.files.names()
    }

    fn contains(&self, name: &str) -> bool {
        self.files.contains(name)
    }

    fn open(&self, name: &str) -> Result<File<'_>, Error> {
        self.opened.lock().unwrap().push(name.to_owned());
        self.files.open(name)
    }

    fn read(&self, name: &str, limit: u64) -> Result<Cow<'_, [u8]>, Error> {
        self.decoded.lock().unwrap().push(name.to_owned());
        self.files.read(name, limit)
    }
}

struct Seen {
    reading: Reading,
    opened: Vec<String>,
    decoded: Vec<String>,
}

fn watch(fixture: &Fixture, cache: &Cache) -> Seen {
    let source = Watched { files: fixture.source(), opened: Mutex::default(), decoded: Mutex::default() };
    let reading = read_cached(&source, &Limits::default(), cache).unwrap();
    let [opened, decoded] = [source.opened, source.decoded].map(|names| {
        let mut names = names.into_inner().unwrap();
        names.retain(|name| name != "map.json");
        names.sort();
        names
    });
    Seen { reading, opened, decoded }
}

fn share_a_trace(seen: [&Seen; 2]) -> bool {
    let [a, b] = seen.map(|seen| seen.reading.layout().unwrap().shared_trace().unwrap());
    Arc::ptr_eq(a, b)
}

#[test]
fn an_unchanged_image_is_opened_and_not_decoded() {
    let cache = Cache::default();
    let first = watch(&whole(), &cache);
    assert_eq!(first.decoded, IMAGES);
    let owned = whole().set("provinces/1/owner", "red");
    let second = std::thread::scope(|scope| scope.spawn(|| watch(&owned, &cache.clone())).join().unwrap());
    assert_eq!(second.opened, IMAGES);
    assert_eq!(second.decoded, NONE);
    assert!(share_a_trace([&first, &second]));

    let damaged = whole().file("picture.png", "no image");
    assert_eq!(watch(&damaged, &cache).decoded, ["picture.png"]);
    assert_eq!(watch(&damaged, &cache).decoded, NONE);
}

#[test]
fn other_colours_are_traced_without_decoding() {
    let mut swapped = whole();
    swapped.manifest["provinces"].as_array_mut().unwrap().swap(1, 2);
    for changed in
        [swapped, whole().set("background", "#0000ff"), whole().set("provinces/1/color", "#010101")]
    {
        let cache = Cache::default();
        let (first, second) = (watch(&whole(), &cache), watch(&changed, &cache));
        assert_eq!(second.decoded, NONE);
        assert!(!share_a_trace([&first, &second]));
    }
}

#[test]
fn an_error_loses_nothing_and_an_image_that_is_no_longer_named_goes() {
    let cache = Cache::default();
    let first = watch(&whole(), &cache);
    assert!(watch(&whole().set("title", 1), &cache).reading.layout().is_none());
    assert!(watch(&whole().set("provinces/0/capital", false), &cache).reading.map.is_none());
    let again = watch(&whole(), &cache);
    assert_eq!(again.decoded, NONE);
    assert!(share_a_trace([&first, &again]));

    watch(&Fixture::new(), &cache);
    assert_eq!(watch(&whole(), &cache).decoded, ["h.png", "wide-h.png", "wide.png"]);
}

/// Each has a way back to the valid map, so that a sequence does not stay broken.
fn change(fixture: Fixture, limits: &mut Limits, kind: usize, pick: usize) -> Fixture {
    let painted =
        |blocks, pixels| Fixture::new().paint(blocks, pixels).files.get(IMAGES[2]).unwrap().to_vec();
    let either = |valid: &'static str, other| if pick.is_multiple_of(3) { other } else { valid };
    let name = IMAGES[pick % IMAGES.len()];
    match kind {
        0 => fixture.set("provinces/1/owner", either("red", "nobody")),
        1 => fixture.set("provinces/3/color", either("#640000", "#650000")),
        2 => fixture.set("background", either("#0000ff", "#0000fe")),
        3 => fixture.set("files/picture", either("picture.png", name)),
        4 => fixture.set("files/provinces", either("provinces.png", name)),
        5 => fixture.set("files/heightmap", either("h.png", name)),
        6 => {
            let mut fixture = fixture;
            fixture.manifest["provinces"].as_array_mut().unwrap().swap(1, 2);
            fixture
        }
        7 | 8 => {
            let images = [
                painted("ac. bd.", &[]),
                painted("abx cDx", &[]),
                painted(SQUARE, &[(2, 2, 'd')]),
                before_pixels(&square(), &chunk(b"gAMA", &100_000_u32.to_be_bytes())),
                square_as(ImageFormat::Bmp),
                square_as(ImageFormat::Jpeg),
                square()[..60].to_vec(),
                png(1, png::ColorType::Rgb, &[200, 0, 0], |_| {}),
            ];
            fixture.file(if kind == 7 { "provinces.png" } else { name }, images[pick % 8].clone())
        }
        9 => {
            let mut fixture = fixture;
            fixture.files.remove(name);
            fixture
        }
        10 => {
            *limits = Limits::default();
            match pick % 4 {
                0 => limits.trace.max_side = 19,
                1 => limits.trace.max_pieces = 2,
                2 => limits.max_held_pixels = 100,
                _ => {}
            }
            fixture
        }
        11 | 12 => Fixture { files: whole().files, ..fixture },
        _ => Fixture { files: fixture.files, ..whole() },
    }
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_cached_reading_is_the_plain_one(steps in prop::collection::vec((0..14_usize, 0..120_usize), 30)) {
        let (mut fixture, mut limits, cache) = (whole(), Limits::default(), Cache::default());
        for (kind, pick) in steps {
            fixture = change(fixture, &mut limits, kind, pick);
            let source = fixture.source();
            let [cached, plain] = [read_cached(&source, &limits, &cache), read(&source, &limits)].map(|reading| {
                let reading = reading.map_err(|error| format!("{error:?}"))?;
                let layout = reading.layout().map(|it| (it.trace().cloned(), it.needed_files().to_vec()));
                Ok::<_, String>((reading.report, layout, serde_json::to_string(&reading.map).unwrap()))
            });
            prop_assert_eq!(cached, plain);
        }
    }
}
