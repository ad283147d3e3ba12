//! The navigation grid, as a tint on the cells that are not open ground.

use mapwright_container::navgrid::{CellFlags, NavGrid};

use crate::preview::MOST_DETAIL;
use crate::preview::drawing::style::Rgba;
use crate::preview::drawing::{Drawing, Frame, Item, Layer, Raster, SIDE, Swatch};

/// A cell is of the first kind whose flag it has.
const KINDS: [(CellFlags, &str, Rgba); 5] = [
    (CellFlags::ORDER_ONLY, "Blue team only", Rgba::hex(0x3d8bff)),
    (CellFlags::CHAOS_ONLY, "Red team only", Rgba::hex(0xff4d4d)),
    (CellFlags::WALL, "Wall", Rgba::hex(0x4a2d73)),
    (CellFlags::OBSTACLE, "Obstacle", Rgba::hex(0xe0782f)),
    (CellFlags::BRUSH, "Brush", Rgba::hex(0x2fe05a)),
];
const TINT: u8 = 110;

pub(super) fn draw(drawing: &mut Drawing, grid: &NavGrid<'_>, frame: &Frame) {
    let [left, bottom] = super::ground(grid.min);
    let [width, height] = [grid.width, grid.height].map(|cells| f64::from(cells) * f64::from(grid.cell_size));
    let corners = [[left, bottom + height], [left + width, bottom]].map(|corner| frame.project(corner));
    let is_near = corners.as_flattened().iter().all(|part| part.abs() < 20.0 * f64::from(SIDE));
    if !(is_near && width > 0.0 && height > 0.0 && grid.width.max(grid.height) <= MOST_DETAIL) {
        drawing.omissions.push("the navigation grid is not drawn: it is empty, huge or far away".to_owned());
        return;
    }
    let kind = |x: u32, z: u32| {
        let flags = grid.cell(x, z)?.flags;
        KINDS.iter().position(|&(flag, ..)| flags.contains(flag))
    };
    let kinds: Vec<_> =
        (0..grid.height).rev().flat_map(|z| (0..grid.width).map(move |x| kind(x, z))).collect();
    for (_, &(_, name, color)) in KINDS.iter().enumerate().filter(|&(index, _)| kinds.contains(&Some(index)))
    {
        drawing.explain(name, Swatch::Colors(vec![color]));
    }
    let rgba = kinds.iter().map(|kind| kind.map_or([0; 4], |kind| KINDS[kind].2.alpha(TINT).0)).collect();
    let tip_numbers: Vec<u32> = kinds.iter().map(|kind| kind.map_or(0, |kind| kind as u32 + 1)).collect();
    let raster = Raster {
        corners: corners.map(|corner| corner.map(|part| part.round() as i32)),
        crisp: true,
        rows: tip_numbers
            .chunks(grid.width as usize)
            .map(|row| Raster::runs(row, |&number| number))
            .collect(),
        tips: KINDS.map(|(_, name, _)| vec![name.to_owned(), "Navigation grid".to_owned()]).to_vec(),
        ..Raster::new([grid.width, grid.height], rgba, frame.size)
    };
    drawing.add(Layer::new("Navigation grid", [Item::Raster(raster)]));
}
