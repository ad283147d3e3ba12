//! Closes the small gaps that a hand leaves in line art, through which two areas would run together.

use std::collections::BTreeMap;

use super::grow::OPEN;
use super::layout::contacts;
use super::roles::Drawing;
use super::shapes::{combine, frame, wide_parts};
use crate::grid::{Grid, NONE};
use crate::owners::Areas;
use crate::{Error, Limits, Pixel};

/// A narrow way between two wide parts of an area. It was a gap if a line goes on from it.
pub(super) struct Neck {
    /// A pixel of each part.
    pub(super) sides: [Pixel; 2],
    /// The longest border that the two can have without such a line.
    pub(super) width: u32,
}

/// Opens the pixels of each neck in the `paper`.
pub(super) fn close(
    drawing: &Drawing,
    grid: &mut Grid,
    paper: u32,
    limits: &Limits,
) -> Result<Vec<Neck>, Error> {
    let line = drawing.line_width();
    let side = 2 * line + 7 * drawing.census.block;
    let wide = wide_parts(grid, paper, side);
    let parts =
        combine(grid, &wide, |value, wide| if value == paper { u32::from(wide == NONE) } else { NONE });
    let parts = Areas::new(&parts, |_| true, limits)?;
    let pixels = |part: u32| parts.list[part as usize].pixels;

    let mut rooms = BTreeMap::<u32, Vec<u32>>::new();
    for [a, b] in contacts(&parts.grid).into_iter().map(|contact| contact.values) {
        let (room, way) = if parts.value(a) == 0 { (a, b) } else { (b, a) };
        if pixels(room) >= 3 * side * side {
            rooms.entry(way).or_default().push(room);
        }
    }
    // Land near the image's edge narrows the sea, and encloses nothing.
    frame(&parts.grid).for_each(|(part, _)| _ = rooms.remove(&part));
    let mut ways = BTreeMap::<Vec<u32>, Vec<u32>>::new();
    for (way, rooms) in rooms.into_iter().filter(|(_, rooms)| (2..=4).contains(&rooms.len())) {
        ways.entry(rooms).or_default().push(way);
    }
    // Between the letters of a name there are many ways, and an isthmus is a long one.
    ways.retain(|_, ways| ways.len() <= 2 && ways.iter().all(|&way| pixels(way) <= 2 * side * side));

    let mut is_closed = vec![false; parts.list.len()];
    ways.values().flatten().for_each(|&way| is_closed[way as usize] = true);
    *grid = combine(grid, &parts.grid, |value, part| {
        if part != NONE && is_closed[part as usize] { value | OPEN } else { value }
    });
    let pairs = ways.keys().flat_map(|rooms| {
        rooms.iter().enumerate().flat_map(|(at, &a)| rooms[at + 1..].iter().map(move |&b| [a, b]))
    });
    let pairs = pairs.map(|rooms| rooms.map(|room| parts.list[room as usize].first));
    Ok(pairs.map(|sides| Neck { sides, width: 2 * side + 2 * line }).collect())
}
