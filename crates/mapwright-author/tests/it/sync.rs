//! Repaints, each drawn as rows of characters.

use mapwright_author::change::{self, Change, Target};
use mapwright_author::new;
use mapwright_author::sync::{self, Options, Reason, Synced};
use mapwright_coilbox::{Image, Limits, Reading};
use mapwright_core::Color;
use mapwright_source::Memory;

use crate::new::image;

const SIDE: usize = 10;
const ISLE: [&str; 4] = ["........", ".abc..e.", ".adc....", "........"];

fn color(letter: u8) -> Color {
    Color::new(letter.wrapping_mul(67), letter.wrapping_mul(151), letter)
}

struct Map(Memory);

impl Map {
    /// Each province has its letter for an id.
    fn new(rows: &[&str]) -> Self {
        let made = new::coilbox_from(&image(rows, SIDE), &new::Options::new("test"), &Limits::default());
        let mut map = Self(made.unwrap().files);
        for location in map.read().layout().unwrap().manifest().locations.clone() {
            let id = char::from(location.color().unwrap().rgb()[2]).to_string();
            map.change(Change::ChangeId { target: Target::Location(location.id), id });
        }
        map
    }

    fn change(&mut self, change: Change) {
        self.keep(&change::apply(&self.0, &[change], &Limits::default()).unwrap().files);
    }

    fn keep(&mut self, files: &Memory) {
        files.iter().for_each(|(name, bytes)| self.0.insert(name, bytes));
    }

    fn read(&self) -> Reading {
        mapwright_coilbox::read(&self.0, &Limits::default()).unwrap()
    }

    fn paint(&mut self, rows: &[&str]) -> &mut Self {
        self.0.insert("provinces.png", image(rows, SIDE));
        self
    }

    fn touch_up(&mut self, file: &str, paint: impl Fn(usize, usize, [u8; 4]) -> [u8; 4]) -> &mut Self {
        let Image { size, pixels, .. } = Image::read(&self.0, file, &Limits::default()).unwrap();
        let width = size.width as usize;
        let pixels: Vec<u8> =
            pixels.iter().enumerate().flat_map(|(at, &old)| paint(at % width, at / width, old)).collect();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, size.width, size.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
        self.0.insert(file, bytes);
        self
    }

    /// With a picture that shows land and sea, and no borders.
    fn with_own_picture(mut self) -> Self {
        self.0.insert("picture.png", self.0.get("provinces.png").unwrap().to_vec());
        self.touch_up(
            "picture.png",
            |_, _, old| if old[3] == 0 { [20, 40, 120, 255] } else { [90, 160, 60, 255] },
        );
        self
    }

    /// A second sync must find nothing to do.
    #[track_caller]
    fn sync_with(&mut self, options: &Options) -> Synced {
        let synced = sync::coilbox(&self.0, options, &Limits::default()).unwrap();
        self.keep(&synced.fixed.files);
        assert_eq!(sync::coilbox(&self.0, options, &Limits::default()).unwrap().fixed.fixes, []);
        synced
    }

    #[track_caller]
    fn sync(&mut self) -> Synced {
        self.sync_with(&Options::default())
    }
}

/// Followed provinces as `a>x`, new colours as `+x`, and those that are gone as `-a`.
fn told(synced: &Synced) -> String {
    let letter = |color: Color| char::from(color.rgb()[2]);
    let followed =
        synced.recolored.iter().map(|one| format!("{}>{}", one.province.id, letter(one.province.color)));
    let added = synced.added.iter().map(|new| format!("+{}", letter(new.color)));
    let mut all: Vec<_> =
        followed.chain(added).chain(synced.gone.iter().map(|gone| format!("-{}", gone.id))).collect();
    all.sort();
    all.join(" ")
}

#[test]
fn a_new_island_is_listed_last_and_joined() {
    let mut map = Map::new(&ISLE);
    let synced = map.paint(&["........", ".abc..e.", ".adc....", "......x."]).sync();
    assert_eq!((told(&synced).as_str(), synced.redrawn), ("+x", true));
    assert_eq!(synced.crossings, [["e".to_owned(), synced.added[0].id.clone()]]);
    assert_eq!(map.read().map.unwrap().manifest().locations[5].color(), Some(color(b'x')));
}

#[test]
fn recolouring_keeps_the_fingerprint() {
    let mut map = Map::new(&ISLE);
    let before = map.read().map.unwrap().fingerprint();
    assert_eq!(
        told(&map.paint(&["........", ".vwx..z.", ".vyx....", "........"]).sync()),
        "a>v b>w c>x d>y e>z"
    );
    assert_eq!(map.read().map.unwrap().fingerprint(), before);
}

#[test]
fn erasing_one_and_painting_another_is_no_recolouring() {
    for mut map in [Map::new(&ISLE), Map::new(&ISLE).with_own_picture()] {
        assert_eq!(told(&map.paint(&["........", ".abc....", ".adc....", ".....x.."]).sync()), "+x -e");
        let mut options = Options::default();
        options.remove = true;
        assert_eq!(map.sync_with(&options).removed[0].id, "e");
        // Which location becomes the capital in its place is for the author to say.
        assert_eq!(map.read().report.errors().map(|error| error.code).collect::<Vec<_>>(), ["capital-count"]);
    }
}

#[test]
fn a_blocked_border_is_no_link_and_gets_no_crossing() {
    let mut map = Map::new(&["......", ".abcd.", ".aeed.", "......"]);
    map.change(Change::Block { ends: ["b".into(), "c".into()] });
    let synced = map.paint(&["......", ".abcd.", ".ae.d.", "......"]).sync();
    assert_eq!(synced.crossings.len(), 1);
    assert!(map.read().report.is_ok());
}

#[test]
fn what_cannot_be_told_is_asked() {
    let mut map = Map::new(&ISLE);
    let synced = map.paint(&["........", ".xbc..e.", ".ydc....", "........"]).sync();
    let undecided = synced.undecided.unwrap();
    assert_eq!((&*undecided.provinces[0].id, undecided.colors.len(), synced.fixed.fixes.len()), ("a", 2, 0));
    let mut options = Options::default();
    options.same.push(("a".to_owned(), color(b'y')));
    assert_eq!(told(&map.sync_with(&options)), "+x a>y");
}

#[test]
fn a_fill_that_missed_a_corner_is_asked_about() {
    let mut map = Map::new(&ISLE);
    let [red, green, blue] = color(b'a').rgb();
    map.paint(&["........", ".xbc..e.", ".xdc....", "........"]);
    map.touch_up("provinces.png", |x, y, old| if (x, y) == (10, 10) { [red, green, blue, 255] } else { old });
    assert_eq!(map.sync().undecided.unwrap().provinces[0].id, "a");
    let mut options = Options::default();
    options.same.push(("a".to_owned(), color(b'x')));
    assert_eq!(told(&map.sync_with(&options)), "a>x");
}

#[test]
fn under_an_own_picture_the_manifest_tells_provinces_apart() {
    let rows = ["........", ".xbc..z.", ".xyc....", "......w."];
    let mut map = Map::new(&ISLE).with_own_picture();
    assert_eq!(map.paint(&rows).sync().undecided.unwrap().provinces.len(), 2);
    map.change(Change::Block { ends: ["c".into(), "d".into()] });
    let synced = map.sync();
    assert_eq!((told(&synced).as_str(), synced.redrawn), ("+w a>x d>y e>z", false));
}

#[test]
fn a_picture_is_redrawn_until_someone_paints_on_it() {
    let rows = ["........", ".xbc..e.", ".xdc....", "........"];
    assert!(!Map::new(&ISLE).touch_up("picture.png", |_, _, old| old).sync().redrawn);
    assert!(Map::new(&ISLE).touch_up("picture.png", |_, _, old| old).paint(&rows).sync().redrawn);
    // Black, the sea, the sea's edge, and a possible tint.
    for stroke in [[0, 0, 0, 255], [0x5b, 0x86, 0xa3, 255], [66, 99, 120, 255], [200, 200, 160, 255]] {
        let mut map = Map::new(&ISLE);
        let at = if stroke[0] == 66 { (5, 5) } else { (35, 15) };
        let synced = map
            .touch_up("picture.png", |x, y, old| if (x, y) == at { stroke } else { old })
            .paint(&rows)
            .sync();
        assert_eq!((told(&synced).as_str(), synced.redrawn), ("a>x", false), "{stroke:?}");
    }
}

#[test]
fn a_larger_canvas_keeps_the_scale_and_the_positions() {
    let mut map = Map::new(&ISLE);
    let scale = map.read().map.unwrap().manifest().size.width / 80.0;
    map.change(Change::Move { target: Target::Location("e".into()), to: [65.0 * scale, 15.0 * scale] });
    let synced = map.paint(&["..........", "y..xbc..e.", "...xdc....", ".........."]).sync();
    assert_eq!(told(&synced), "+y a>x");
    let map = map.read().map.unwrap();
    let e = map.locations().find(|(_, location)| location.id == "e").unwrap().0;
    assert_eq!((map.manifest().size.width, map.position(e).unwrap().x), (100.0 * scale, 85.0 * scale));
}

#[test]
fn a_soft_edge_is_no_province_and_a_few_hard_pixels_are() {
    let mut map = Map::new(&["aabbcc", "aabbcc", "aabbcc"]);
    map.touch_up("provinces.png", |x, y, old| {
        let share = (7.0 - (x as f64 - 20.0).hypot(y as f64 - 15.0)).clamp(0.0, 1.5) / 1.5;
        let [red, green, blue] = match (x, y) {
            (50..52, 5..7) => color(b't').rgb(),
            (50, 20) => color(b's').rgb(),
            (5..55, 27) => [0; 3],
            _ => [0, 1, 2].map(|at| {
                (f64::from(color(b'x').rgb()[at]) * share + f64::from(old[at]) * (1.0 - share)) as u8
            }),
        };
        [red, green, blue, 255]
    });
    let synced = map.sync();
    assert_eq!(told(&synced), "+t +x");
    assert_eq!(synced.passed_over.iter().map(|paint| paint.reason).collect::<Vec<_>>(), [Reason::Line]);
}

#[test]
fn the_sea_is_no_province_unless_it_was_one() {
    let mut map = Map::new(&ISLE);
    let synced = map.paint(&["~~~~~~~~", "~abc~~e~", "~adc~~~~", "~~~~~~x~"]).sync();
    assert_eq!(
        (told(&synced).as_str(), synced.background, synced.crossings.len()),
        ("+x", Some(color(b'~')), 1)
    );
    assert_eq!(
        map.paint(&["========", "=abc==e=", "=adc====", "======x="]).sync().background,
        Some(color(b'='))
    );
    assert!(map.read().report.is_ok());

    let mut options = Options::default();
    options.new.push(color(b's'));
    let mut map = Map::new(&ISLE);
    let id =
        map.paint(&["ssssssss", "sabcsses", "sadcssss", "ssssssss"]).sync_with(&options).added[0].id.clone();
    assert_eq!(told(&map.paint(&["tttttttt", "tabcttet", "tadctttt", "tttttttt"]).sync()), format!("{id}>t"));
}
