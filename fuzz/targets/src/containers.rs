//! League's binary files.

use std::io::Cursor;

use mapwright::container::mapgeo::MapGeo;
use mapwright::container::navgrid::{FlagOverlay, NavGrid, RegionOverlay};
use mapwright::container::prop::{Bin, LazyBin};
use mapwright::container::wad::Wad;
use mapwright::container::{Archive, Dump, Limits, Names};
use mapwright::league::Package;
use mapwright::source::File;
use mapwright_testkit::league::navgrid::HINT_TABLE_SIZE;

use crate::visit;

thread_local! {
    static NAMES: Names = Names::new();
    /// Room for an input, and zeros for the table of several megabytes that ends a grid.
    static GRID: std::cell::RefCell<Vec<u8>> = vec![0; 2 * HINT_TABLE_SIZE].into();
}

/// A property bin, read lazily and whole.
pub fn property_bin(input: &[u8]) {
    let Ok(lazy) = LazyBin::parse(input, &Limits::default()) else { return };
    let readable = lazy.entries().flatten().filter_map(|entry| lazy.read(entry).ok());
    let readable = readable.inspect(|object| drop(format!("{:?}", object.body))).count();
    if let Ok(bin) = Bin::parse(input, &Limits::default()) {
        assert_eq!(bin.objects().len(), readable);
        NAMES.with(|names| visit(&Dump::new(&bin, names)));
    }
}

/// A `.mapgeo`, with every vertex and index.
pub fn mapgeo(input: &[u8]) {
    let Ok(geometry) = MapGeo::parse(input, &Limits::default()) else { return };
    let is_sound = geometry.verify().is_ok();
    for mesh in geometry.meshes() {
        assert!(!is_sound || geometry.defects(&mesh).iter().all(|defect| defect.is_harmless()));
    }
    NAMES.with(|names| visit(&Dump::new(&geometry, names)));
}

/// A navigation grid, and both kinds of overlay.
pub fn navgrid(input: &[u8]) {
    let limits = Limits::default();
    NAMES.with(|names| {
        FlagOverlay::parse(input, &limits).iter().for_each(|overlay| visit(&Dump::new(overlay, names)));
        RegionOverlay::parse(input, &limits).iter().for_each(|overlay| visit(&Dump::new(overlay, names)));
    });
    let input = &input[..input.len().min(HINT_TABLE_SIZE)];
    GRID.with_borrow_mut(|padded| {
        padded[..input.len()].copy_from_slice(input);
        if let Ok(grid) = NavGrid::parse(&padded[..input.len() + HINT_TABLE_SIZE], &limits) {
            let ([left, _, near], [right, _, far]) = (grid.min, grid.max);
            for (x, z) in [(left, near), (right, far), (left.midpoint(right), near.midpoint(far))] {
                grid.ground_height(x, z);
                assert!(grid.locate(x, z).is_none_or(|[x, z]| grid.cell(x, z).is_some()));
            }
            NAMES.with(|names| visit(&Dump::new(&grid, names)));
        }
        padded[..input.len()].fill(0);
    });
}

/// A WAD: each file, whose start must be what a peek gives, and then the maps among them.
pub fn wad(input: &[u8]) {
    let Ok(mut wad) = Wad::open(Cursor::new(input), &Limits::default()) else { return };
    NAMES.with(|names| visit(&Dump::new(&wad, names)));
    for path in wad.paths().into_iter().take(16) {
        if let (Ok(Some(whole)), Ok(Some(start))) = (wad.read(path), wad.peek(path, 12)) {
            assert_eq!(start, whole[..whole.len().min(12)]);
        }
    }
    let file = File::new(Cursor::new(input), input.len() as u64);
    if let Ok(package) = Package::from_wad("Map11.wad.client", file, &Default::default()) {
        package.entries().for_each(|entry| drop(entry.read()));
    }
}
