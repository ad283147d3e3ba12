//! Syncing with the drawing that a map was made from.

use mapwright_author::{new, sync};
use mapwright_coilbox::Limits;
use mapwright_source::{Memory, Overlay};
use mapwright_testkit::provinces::Island;

const WHITE: [u8; 4] = [255; 4];

/// Line art with a cell for each `x`.
fn drawing(rows: [&str; 2]) -> Vec<u8> {
    colored(rows, |_| WHITE)
}

fn colored(rows: [&str; 2], fill: impl Fn(u32) -> [u8; 4]) -> Vec<u8> {
    let island =
        Island { sea: WHITE, ink: Some(([0, 0, 0, 255], 2.5)), smooth: true, ..Island::new([5, 2], 48, 1) };
    island.to_png(&island.pixels_with(|column, row| {
        (*rows.get((row - 1) as usize)?.as_bytes().get((column - 1) as usize)? == b'x')
            .then(|| fill((row * 5 + column) as u32))
    }))
}

fn sync_with(map: &Memory, drawing: Vec<u8>) -> Result<sync::Synced, sync::Error> {
    let mut options = sync::Options::default();
    options.drawing = Some(drawing);
    sync::coilbox(map, &options, &Limits::default())
}

#[test]
fn the_areas_of_line_art_keep_their_provinces() {
    let first = drawing(["..xxx", "..xxx"]);
    let map = new::coilbox_from(&first, &new::Options::new("test"), &Limits::default()).unwrap().files;
    assert!(sync_with(&map, first).unwrap().fixed.fixes.is_empty());

    // The island comes first in reading order, so that every area has another number.
    let synced = sync_with(&map, drawing(["x.xxx", "..xxx"])).unwrap();
    assert_eq!(
        (synced.added.len(), synced.crossings.len(), synced.recolored.len(), synced.gone.len()),
        (1, 1, 0, 0)
    );
    assert!(synced.repainted && synced.redrawn);
    let anchors = |files: &Memory| {
        let reading = mapwright_coilbox::read(&Overlay::new(&map, files), &Limits::default()).unwrap();
        assert!(reading.report.is_ok());
        let provinces = reading.layout().unwrap().trace().unwrap().provinces().iter();
        provinces.take(6).map(|province| province.as_ref().unwrap().anchor).collect::<Vec<_>>()
    };
    assert_eq!(anchors(&synced.fixed.files), anchors(&Memory::new()));

    let synced = sync_with(&map, drawing(["x.xx.", "..xxx"])).unwrap();
    assert_eq!((synced.added.len(), synced.gone.len(), synced.recolored.len()), (1, 1, 0));
}

fn made(art: &[u8], has_own_picture: bool) -> Memory {
    let mut options = new::Options::new("test");
    options.picture = has_own_picture.then(|| art.to_vec());
    new::coilbox_from(art, &options, &Limits::default()).unwrap().files
}

/// The image with `left` more columns of its first pixel, and as `change` paints it.
fn edited(file: &[u8], left: usize, change: impl Fn(usize, usize, [u8; 4]) -> [u8; 4]) -> Vec<u8> {
    let image =
        mapwright_coilbox::Image::read(&Memory::new().with("a", file), "a", &Limits::default()).unwrap();
    let rows = image.pixels.chunks(image.size.width as usize).map(|row| [&vec![row[0]; left], row].concat());
    let pixels = rows.enumerate().flat_map(|(y, row)| {
        Vec::from_iter(row.into_iter().enumerate().map(|(x, pixel)| change(x, y, pixel)))
    });
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, image.size.width + left as u32, image.size.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels.collect::<Vec<_>>().as_flattened()).unwrap();
    file
}

fn after(map: &Memory, synced: &sync::Synced) -> mapwright_coilbox::Reading {
    mapwright_coilbox::read(&Overlay::new(map, &synced.fixed.files), &Limits::default()).unwrap()
}

#[test]
fn line_art_that_is_moved_or_coloured_in_plays_the_same() {
    let art = drawing(["..xxx", "..xxx"]);
    let fills = colored(["..xxx", "..xxx"], |number| Island::new([1, 1], 1, 1).color(number));
    for (has_own_picture, next) in [(false, edited(&art, 70, |_, _, pixel| pixel)), (true, fills)] {
        let map = made(&art, has_own_picture);
        let synced = sync_with(&map, next).unwrap();
        let fingerprint = |synced| after(&map, synced).map.unwrap().fingerprint();
        assert!(synced.repainted);
        assert_eq!(fingerprint(&synced), fingerprint(&sync::Synced::default()));
    }
}

#[test]
fn line_art_of_another_map_changes_nothing() {
    let other = Island {
        sea: WHITE,
        paper: Some(WHITE),
        ink: Some(([0, 0, 0, 255], 2.0)),
        ..Island::new([3, 2], 30, 5)
    };
    let error =
        sync_with(&made(&drawing(["..xxx", "..xxx"]), false), other.to_png(&other.pixels())).unwrap_err();
    assert!(mapwright_core::with_causes(&error).to_string().contains("no telling"), "{error}");
}

#[test]
fn a_broad_soft_brush_and_an_outline_in_the_province_image_are_dissolved() {
    let map = made(&drawing(["..xxx", "..xxx"]), false);
    let paint = edited(map.get("provinces.png").unwrap(), 0, |x, y, old| {
        let away = |across: f64, down: f64| (x as f64 - across).hypot(y as f64 - down);
        let share = ((18.0 - away(220.0, 96.0)) / 8.0).clamp(0.0, 1.0);
        match away(60.0, 90.0) {
            ..24.0 => [200, 30, 30, 255],
            ..27.0 => [0, 0, 0, 255],
            _ => std::array::from_fn(|at| {
                (f64::from(old[at]) * (1.0 - share) + [250.0, 10.0, 240.0, 255.0][at] * share).round() as u8
            }),
        }
    });
    let map = map.with("provinces.png", paint);
    let synced = sync::coilbox(&map, &sync::Options::default(), &Limits::default()).unwrap();
    assert_eq!(Vec::from_iter(synced.added.iter().map(|it| it.color.to_string())), ["#c81e1e", "#fa0af0"]);
    assert!(synced.repainted && after(&map, &synced).report.is_ok());
}
