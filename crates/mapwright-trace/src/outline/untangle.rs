//! Thinning a network of arcs without changing what touches or surrounds what.
//!
//! Each arc is thinned by itself. Then any shortcut that passes over or through a surviving corner of any
//! arc is split, until none does (Saalfeld, 1999). That rules out crossings as well: of two shortcuts that
//! cross, one has passed over an end of the other.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::Arc;
use super::farthest::Segment;
use super::thin::Thinner;
use crate::Corner;
use crate::geometry::turn;
use crate::grid::NONE;

/// Pixels on the side of a cell of [`Survivors`].
const CELL: u32 = 16;

pub(super) fn simplify(arcs: &mut [Arc], tolerance: f64, size: [u32; 2]) {
    let tolerance = tolerance.min(f64::from(size[0] + size[1]));
    let mut work = Work { tolerance, thinner: Thinner::default(), survivors: Survivors::new(size) };
    // Of the arcs between the same two ends only one may become straight, and one may be so already.
    let ends = |line: &[Corner]| (line[0].min(line[line.len() - 1]), line[0].max(line[line.len() - 1]));
    let lines = || arcs.iter().map(|arc| &arc.corners);
    let mut is_taken: HashMap<_, _> =
        lines().filter(|line| line.len() > 2).map(|line| (ends(line), false)).collect();
    for line in lines().filter(|line| line.len() == 2) {
        is_taken.get_mut(&ends(line)).into_iter().for_each(|is_taken| *is_taken = true);
    }
    let mut bent = Vec::with_capacity(is_taken.len());
    work.survivors.corners.reserve_exact(2 * arcs.len());
    for line in arcs.iter_mut().map(|arc| &mut arc.corners) {
        let mut shortcuts = work.thin(line, size);
        if line.len() == 2 {
            continue;
        }
        let (first, last) = ends(line);
        let is_twin = shortcuts.len() == 1 && is_taken.insert((first, last), true) == Some(true);
        let fewest = if first == last { 3 } else { 1 + usize::from(is_twin) };
        while shortcuts.len() < fewest {
            shortcuts.sort_by_key(|shortcut| shortcut.to - shortcut.from);
            let Some(longest) = shortcuts.pop() else { break };
            work.split(line, longest, &mut shortcuts);
        }
        bent.push((line, shortcuts));
    }

    // Going back and forth lets a split ripple through nested arcs in one pass, whichever way they nest.
    loop {
        let before = work.survivors.corners.len();
        bent.iter_mut().for_each(|(line, shortcuts)| work.untangle(line, shortcuts));
        if work.survivors.corners.len() == before {
            break;
        }
        bent.reverse();
    }
    for (line, mut shortcuts) in bent {
        shortcuts.sort_unstable_by_key(|shortcut| shortcut.from);
        *line = std::iter::once(line[0])
            .chain(shortcuts.iter().map(|shortcut| line[shortcut.to as usize]))
            .collect();
    }
}

/// A segment that stands for part of a line.
#[derive(Clone, Copy)]
struct Shortcut {
    from: u32,
    to: u32,
    /// The number of survivors that it is known to be clear of.
    cleared: u32,
}

impl Shortcut {
    fn part(self, line: &[Corner]) -> &[Corner] {
        &line[self.from as usize..=self.to as usize]
    }
}

struct Work {
    tolerance: f64,
    thinner: Thinner,
    survivors: Survivors,
}

impl Work {
    /// Corners on the image's edge stay, so that the polygons still fill it.
    fn thin(&mut self, line: &[Corner], [width, height]: [u32; 2]) -> Vec<Shortcut> {
        let (mut shortcuts, mut from) = (Vec::new(), 0);
        self.survivors.add(line[0]);
        for (to, &corner @ Corner { x, y }) in line.iter().enumerate().skip(1) {
            if x == 0 || y == 0 || x == width || y == height || to + 1 == line.len() {
                self.survivors.add(corner);
                self.thin_between(line, std::mem::replace(&mut from, to), to, &mut shortcuts);
            }
        }
        shortcuts
    }

    fn thin_between(&mut self, line: &[Corner], start: usize, end: usize, shortcuts: &mut Vec<Shortcut>) {
        let mut from = start as u32;
        self.thinner.thin(&line[start..=end], self.tolerance, |position| {
            let to = (start + position) as u32;
            self.survivors.add(line[start + position]);
            shortcuts.push(Shortcut { from: std::mem::replace(&mut from, to), to, cleared: 0 });
        });
        shortcuts.push(Shortcut { from, to: end as u32, cleared: 0 });
    }

    /// Brings back the farthest corner of a shortcut that has any.
    fn split(&mut self, line: &[Corner], shortcut: Shortcut, shortcuts: &mut Vec<Shortcut>) {
        let (from, to) = (shortcut.from as usize, shortcut.to as usize);
        let middle =
            from + 1 + Segment::new(line[from], line[to]).farthest(&line[from + 1..to], 0.0).unwrap_or(0);
        self.survivors.add(line[middle]);
        self.thin_between(line, from, middle, shortcuts);
        self.thin_between(line, middle, to, shortcuts);
    }

    fn untangle(&mut self, line: &[Corner], shortcuts: &mut Vec<Shortcut>) {
        let mut next = 0;
        while let Some(&shortcut) = shortcuts.get(next) {
            if self.is_tangled(shortcut.part(line), shortcut.cleared) {
                shortcuts.swap_remove(next);
                self.split(line, shortcut, shortcuts);
            } else {
                shortcuts[next].cleared = self.survivors.corners.len() as u32;
                next += 1;
            }
        }
    }

    fn is_tangled(&self, part: &[Corner], cleared: u32) -> bool {
        let &[a, _, .., b] = part else { return false };
        let (columns, rows) = (extent(part, |corner| corner.x), extent(part, |corner| corner.y));
        let segment = Segment::new(a, b);
        (rows.start() / CELL..=rows.end() / CELL).any(|row| {
            let near = self.columns_near(a, b, row);
            let cells = near.start().max(columns.start()) / CELL..=near.end().min(columns.end()) / CELL;
            cells.flat_map(|column| self.survivors.since(cleared, column, row)).any(|corner| {
                let is_near =
                    columns.contains(&corner.x) && rows.contains(&corner.y) && corner != a && corner != b;
                is_near
                    && segment.farthest(&[corner], self.tolerance + 0.01).is_none()
                    && encloses(part, corner)
            })
        })
    }

    /// Columns that hold everything within the tolerance of a segment, in one row of cells.
    fn columns_near(&self, a: Corner, b: Corner, row: u32) -> RangeInclusive<u32> {
        if a.y == b.y {
            return 0..=u32::MAX;
        }
        let ([across, down], reach) = (b.minus(a).map(|step| step as f64), self.tolerance + 1.0);
        let [top, bottom] = [f64::from(row * CELL) - reach, f64::from((row + 1) * CELL) + reach]
            .map(|y| f64::from(a.x) + across * (y - f64::from(a.y)) / down);
        (top.min(bottom) - reach) as u32..=(top.max(bottom) + reach) as u32
    }
}

fn extent(part: &[Corner], axis: impl Fn(&Corner) -> u32) -> RangeInclusive<u32> {
    let (low, high) =
        part.iter().map(axis).fold((u32::MAX, 0), |(low, high), at| (low.min(at), high.max(at)));
    low..=high
}

/// Whether a corner lies on the shortcut of `part`, or between the two.
fn encloses(part: &[Corner], corner: Corner) -> bool {
    let (a, b) = (part[0], part[part.len() - 1]);
    if turn(a, b, corner) == 0 && (a.min(b)..=a.max(b)).contains(&corner) {
        return true;
    }
    let crossing = |from: Corner, to: Corner| match (from.y <= corner.y, to.y <= corner.y) {
        (true, false) => i32::from(turn(from, to, corner) > 0),
        (false, true) => -i32::from(turn(from, to, corner) < 0),
        _ => 0,
    };
    part.array_windows().map(|&[from, to]| crossing(from, to)).sum::<i32>() + crossing(b, a) != 0
}

/// The surviving corners, by where they are.
struct Survivors {
    columns: u32,
    /// The latest corner in each cell.
    latest: Vec<u32>,
    /// Each with the one before it in its cell.
    corners: Vec<(Corner, u32)>,
}

impl Survivors {
    fn new(size: [u32; 2]) -> Self {
        let [columns, rows] = size.map(|side| side / CELL + 1);
        Self { columns, latest: vec![NONE; (columns * rows) as usize], corners: Vec::new() }
    }

    fn add(&mut self, corner: Corner) {
        let latest = &mut self.latest[(corner.y / CELL * self.columns + corner.x / CELL) as usize];
        let before = std::mem::replace(latest, self.corners.len() as u32);
        self.corners.push((corner, before));
    }

    /// The corners in a cell, but for the first `skipped` that were added anywhere.
    fn since(&self, skipped: u32, column: u32, row: u32) -> impl Iterator<Item = Corner> {
        let mut next = self.latest[(row * self.columns + column) as usize];
        std::iter::from_fn(move || {
            let &(corner, before) = self.corners.get(next as usize).filter(|_| next >= skipped)?;
            next = before;
            Some(corner)
        })
    }
}
