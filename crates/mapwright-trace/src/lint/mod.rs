//! Advice on a province image, for any game.

mod corners;
mod distance;
mod entries;
mod paint;
mod pieces;
mod sorting;
mod strays;
mod table;

use std::cell::Cell;
use std::iter::once;
use std::ops::Range;

use mapwright_diagnostic::{Code, Finding, Group, Place, Position, Value};

use self::sorting::Paint;
use self::table::Names;
pub use self::table::{Entry, Table};
use crate::grid::{Grid, within};
use crate::{Color, Error, Image, Limits, Options, Pixel, Province, ProvinceId, Trace};

/// The most pixels of a tiny province, and of a stray piece where the options give no speck size.
const SMALL: u32 = 8;
/// Cases that all findings together hold, at up to a kilobyte each. Only noise has more, and those are counted.
const MOST_CASES: usize = 500_000;
/// Cases that a finding may hold however many the others have.
const FEWEST_CASES: usize = 10_000;

/// Looks for common mistakes in a painted province image. [`codes`](crate::codes) lists them.
///
/// The provinces are those of a [`Trace`] with the same options, but specks are looked at where they are painted:
/// [`Options::speck_size`] is only the size of a stray piece, and 0 stands for 8. `file` names the image in each
/// finding's place. `names` gives the provinces names, in the order of [`Options::colors`]; it may be shorter or empty.
///
/// There is at most one finding per code, which is a [`Group`] of all its cases. Each case has its `color` and,
/// where there are any, its `id` and `line` as data. The finding adds `count`, and the `colors` and `pixels` of all.
/// Past half a million cases, the rest are only [counted](Finding::omitted).
pub fn lint(
    image: &Image,
    file: &str,
    names: &[Option<&str>],
    options: &Options,
    limits: &Limits,
) -> Result<Vec<Finding>, Error> {
    lint_with_table(image, file, &Names(names), options, limits)
}

/// As [`lint`], for colours that come from a file. Findings then give its ids and lines, and may suggest edits.
pub fn lint_with_table(
    image: &Image,
    file: &str,
    table: &dyn Table,
    options: &Options,
    limits: &Limits,
) -> Result<Vec<Finding>, Error> {
    let run = || {
        let trace = Trace::new(image, &Options { speck_size: 0, ..options.clone() }, limits)?;
        let paint = Paint::new(image, &trace, table, options);
        Linter { image, trace: &trace, file, table, options, paint, room: MOST_CASES.into() }.findings(limits)
    };
    run().map_err(|error| match error {
        Error::Limit(limit) => limit.in_file(file).into(),
        other => other,
    })
}

struct Linter<'a> {
    image: &'a Image,
    trace: &'a Trace,
    file: &'a str,
    table: &'a dyn Table,
    options: &'a Options,
    paint: Paint<'a>,
    /// What is left of [`MOST_CASES`].
    room: Cell<usize>,
}

impl<'a> Linter<'a> {
    /// What changes who borders whom comes first, and what is harmless last.
    fn findings(&self, limits: &Limits) -> Result<Vec<Finding>, Error> {
        let is_stray = self.mark_strays();
        let [distant, near] = self.strays(&is_stray);
        let findings = [
            distant,
            self.not_listed(limits)?,
            self.blended(),
            self.listed_twice(),
            self.far_flung(&is_stray),
            self.not_painted(),
            self.tiny(),
            self.corner_joined(&is_stray),
            self.four_way(),
            near,
        ];
        Ok(findings.into_iter().flatten().map(with_lists).collect())
    }

    fn ids(&self) -> impl Iterator<Item = ProvinceId> + Clone + use<> {
        (0..self.trace.colors().len() as u32).map(ProvinceId)
    }

    fn painted(&self) -> impl Iterator<Item = (ProvinceId, &'a Province)> + use<'a> {
        let trace = self.trace;
        self.ids().filter_map(move |id| Some((id, trace.province(id)?)))
    }

    fn color(&self, province: ProvinceId) -> Color {
        self.trace.colors()[province.index()]
    }

    fn name(&self, province: ProvinceId) -> String {
        self.table.entry(province).describe(self.color(province))
    }

    fn at(&self, pixel: Pixel) -> Place {
        Place::pixel(self.file, pixel.x, pixel.y)
    }

    /// The findings that `tell` makes of `cases`, as far as there is room.
    fn group<T>(&self, cases: impl IntoIterator<Item = T>, tell: impl FnMut(T) -> Finding) -> Group {
        let (mut cases, room) = (cases.into_iter().fuse(), self.room.get().max(FEWEST_CASES));
        let held = cases.by_ref().take(room).inspect(|_| self.room.update(|room| room.saturating_sub(1)));
        let mut group = Group::of(held, tell);
        group.omit(cases.count());
        group
    }

    /// One case of a mistake in a province.
    fn case(&self, code: &Code, place: Place, province: ProvinceId, message: String) -> Finding {
        with_entry(Finding::new(code, place, message), self.color(province), self.table.entry(province))
    }
}

fn with_entry(mut case: Finding, color: Color, entry: Entry<'_>) -> Finding {
    case.data.push(("color", color.to_string().into()));
    case.data.extend(entry.id.map(|id| ("id", id.into())));
    case.data.extend(entry.line.map(|line| ("line", line.into())));
    case
}

/// The finding of a group, if it has a case.
fn finish(group: Group, noun: &str, help: &str) -> Option<Finding> {
    Some(group.finish(noun)?.with_help(help))
}

/// Adds the colours and the pixels of all cases to the data.
fn with_lists(finding: Finding) -> Finding {
    let repeats = finding.related.iter().filter(|other| other.is_repeat);
    let cases = once((&finding.place, finding.get("color")))
        .chain(repeats.map(|other| (&other.place, other.get("color"))));
    let colors: Value = cases.clone().filter_map(|(_, color)| color.cloned()).collect();
    let pixels = cases.filter_map(|(place, _)| match place.position {
        Position::Pixel { x, y } => Some([x, y]),
        _ => None,
    });
    let pixels: Value = pixels.collect();
    finding.with_data("colors", colors).with_data("pixels", pixels)
}

/// The values on the four sides of a run, each with the pixel sides that it shares with the run.
fn beside(grid: &Grid, y: u32, columns: Range<u32>, wrap_x: bool) -> impl Iterator<Item = (u32, u32)> {
    let left = columns.start.checked_sub(1).or(wrap_x.then(|| grid.width - 1));
    let right = Some(columns.end).filter(|&x| x < grid.width).or(wrap_x.then_some(0));
    let ends = left.into_iter().chain(right).map(move |x| (grid.value_at(Pixel { x, y }), 1));
    let rows = within(grid.row_above(y), columns.clone()).chain(within(grid.row(y + 1), columns));
    ends.chain(rows.map(|(span, value)| (value, span.len() as u32)))
}
