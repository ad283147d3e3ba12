//! Syncing with the drawing that a map was made from.

use mapwright_author::{new, sync};
use mapwright_coilbox::Limits;
use mapwright_source::{Memory, Overlay};
use mapwright_testkit::provinces::Island;

const WHITE: [u8; 4] = [255; 4];

/// Line art with a cell for each `x`.
fn drawing(rows: [&str; 2]) -> Vec<u8> {
    let island =
        Island { sea: WHITE, ink: Some(([0, 0, 0, 255], 2.5)), smooth: true, ..Island::new([5, 2], 48, 1) };
    island.to_png(&island.pixels_with(|column, row| {
        (*rows.get((row - 1) as usize)?.as_bytes().get((column - 1) as usize)? == b'x').then_some(WHITE)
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

#[test]
fn a_drawing_is_never_written_over() {
    let art = drawing(["..xxx", "..xxx"]);
    let map = new::coilbox_from(&art, &new::Options::new("test"), &Limits::default()).unwrap().files;
    let error = sync_with(&map.with("provinces.png", art.clone()), art).unwrap_err();
    assert!(error.to_string().contains("the drawing itself"), "{error}");
}
