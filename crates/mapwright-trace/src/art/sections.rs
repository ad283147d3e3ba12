//! Some rows and columns of an image, which show what lies between its provinces.

use super::census::Census;
use crate::grid::Grid;

/// Rows that are looked at, and columns.
const COUNT: u32 = 96;

/// Pixels of one swatch in a row or a column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    pub(super) swatch: u32,
    pub(super) length: u32,
}

/// The way from one area to the next. A pixel or two of its colour may be mere chance.
pub(super) struct Crossing<'a> {
    pub(super) sides: [Stretch; 2],
    /// Empty at a hard edge.
    pub(super) between: &'a [Stretch],
}

impl Crossing<'_> {
    pub(super) fn width(&self) -> u32 {
        self.between.iter().map(|stretch| stretch.length).sum()
    }

    /// Whether anything is to be seen there, and not only two shades of one colour.
    pub(super) fn is_visible(&self, census: &Census) -> bool {
        let differs = |other: &Stretch| !census.are_alike(other.swatch, self.sides[0].swatch, 12.0);
        self.between.iter().chain(&self.sides[1..]).any(differs)
    }

    pub(super) fn swatches(&self) -> [u32; 2] {
        self.sides.map(|side| side.swatch)
    }
}

pub(super) struct Sections(Vec<Vec<Stretch>>);

impl Sections {
    pub(super) fn new(grid: &Grid) -> Self {
        let spread = |size: u32| {
            let count = COUNT.min(size);
            (0..count)
                .map(move |index| (u64::from(2 * index + 1) * u64::from(size) / u64::from(2 * count)) as u32)
        };
        let mut columns: Vec<(u32, Vec<Stretch>)> = spread(grid.width).map(|x| (x, Vec::new())).collect();
        for row in grid.rows() {
            let mut at = 0;
            for (x, column) in &mut columns {
                while row[at].end <= *x {
                    at += 1;
                }
                match column.last_mut() {
                    Some(last) if last.swatch == row[at].value => last.length += 1,
                    _ => column.push(Stretch { swatch: row[at].value, length: 1 }),
                }
            }
        }
        let row = |y| grid.spans(y).map(|(columns, swatch)| Stretch { swatch, length: columns.len() as u32 });
        let rows = spread(grid.height()).map(|y| row(y).collect());
        Self(rows.chain(columns.into_iter().map(|(_, column)| column)).collect())
    }

    /// The lengths of the stretches of `swatch`, each with those beside it that are `alike`.
    pub(super) fn lengths(&self, swatch: u32, alike: impl Fn(u32) -> bool) -> Vec<u32> {
        let parts =
            self.0.iter().flat_map(|section| section.split(|it| it.swatch != swatch && !alike(it.swatch)));
        let parts = parts.filter(|part| part.iter().any(|stretch| stretch.swatch == swatch));
        parts.map(|part| part.iter().map(|stretch| stretch.length).sum()).collect()
    }

    /// Every way from one stretch that `is_area` to the next.
    pub(super) fn crossings(&self, is_area: impl Fn(Stretch) -> bool) -> Vec<Crossing<'_>> {
        let mut crossings = Vec::new();
        for section in &self.0 {
            let mut last = None;
            for (at, &stretch) in
                section.iter().enumerate().filter(|&(_, &stretch)| stretch.length >= 3 && is_area(stretch))
            {
                if let Some(from) = last.replace(at) {
                    crossings
                        .push(Crossing { sides: [section[from], stretch], between: &section[from + 1..at] });
                }
            }
        }
        crossings
    }
}

/// At most that many of the values, evenly spread.
pub(super) fn sample<T>(values: Vec<T>, most: usize) -> Vec<T> {
    let step = values.len().div_ceil(most).max(1);
    values.into_iter().step_by(step).collect()
}

/// The value that `percent` of the values do not pass, or 0 without any.
pub(super) fn percentile(values: impl IntoIterator<Item = u32>, percent: usize) -> u32 {
    let mut values: Vec<u32> = values.into_iter().collect();
    let at = values.len() * percent / 100;
    if values.is_empty() { 0 } else { *values.select_nth_unstable(at).1 }
}
