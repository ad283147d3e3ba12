//! Advice on a province image, for any game.

mod colors;
mod shapes;

use mapwright_diagnostic::{Code, Edit, Finding, Place, Value, list, quote};

use crate::{Color, Error, Image, Limits, Options, Pixel, ProvinceId, Trace};

/// Further places that a finding shows.
const RELATED: usize = 9;
/// Cases that a finding's data holds.
const RECORDED: usize = 10_000;

/// Looks for common mistakes in a painted province image. [`codes`](crate::codes) lists them.
///
/// `file` names the image in each finding's place, and `names` gives the provinces names, in the order of
/// [`Options::colors`]; it may be shorter or empty. Without a list, the provinces are the image's
/// [flat colours](Image::flat_colors). [`Options::speck_size`] is the size of stray pixels.
///
/// There is at most one finding per code. Its data has the `count` of cases and, for the first 10,000,
/// their `colors` and, where they have a place, their `pixels`.
pub fn lint(
    image: &Image,
    file: &str,
    names: &[Option<&str>],
    options: &Options,
    limits: &Limits,
) -> Result<Vec<Finding>, Error> {
    lint_with_fixes(image, file, names, options, limits, &|_, _| None)
}

/// As [`lint`], for a list of colours that is kept in a text file.
///
/// `recolor` gives the edit that lists a province with another colour. A finding suggests it where a
/// province is not painted, and paint that is not listed is very close to its colour.
pub fn lint_with_fixes(
    image: &Image,
    file: &str,
    names: &[Option<&str>],
    options: &Options,
    limits: &Limits,
    recolor: &dyn Fn(ProvinceId, Color) -> Option<Edit>,
) -> Result<Vec<Finding>, Error> {
    let flat =
        || image.flat_colors().into_iter().filter(|&color| Some(color) != options.background).collect();
    let colors = Some(options.colors.clone().unwrap_or_else(flat));
    // Specks stay, so that shapes are checked as they are painted.
    let trace = Trace::new(image, &Options { colors, speck_size: 0, ..*options }, limits);
    let trace = trace.map_err(|error| match error {
        Error::Limit(limit) => limit.in_file(file).into(),
        other => other,
    })?;
    let linter = Linter { image, trace: &trace, file, names, options, recolor };
    Ok(linter.colors().into_iter().chain(linter.shapes()).flatten().collect())
}

struct Linter<'a> {
    image: &'a Image,
    trace: &'a Trace,
    file: &'a str,
    names: &'a [Option<&'a str>],
    options: &'a Options,
    recolor: &'a dyn Fn(ProvinceId, Color) -> Option<Edit>,
}

/// One occurrence of a mistake.
#[derive(Clone, Copy)]
struct Case {
    pixel: Option<Pixel>,
    color: Color,
    province: Option<ProvinceId>,
}

impl Linter<'_> {
    fn ids(&self) -> impl Iterator<Item = ProvinceId> + use<> {
        (0..self.trace.colors().len() as u32).map(ProvinceId)
    }

    fn case(&self, province: ProvinceId, pixel: impl Into<Option<Pixel>>) -> Case {
        Case { pixel: pixel.into(), color: self.trace.colors()[province.index()], province: Some(province) }
    }

    fn name(&self, case: &Case) -> String {
        match case.province.and_then(|id| *self.names.get(id.index())?) {
            Some(name) => format!("{} ({})", quote(name), case.color),
            None => case.color.to_string(),
        }
    }

    /// One finding for all the cases, if there are any. The message is `what`, and then whose they are.
    fn finding(&self, code: &Code, cases: &[Case], what: &str, help: &str) -> Option<Finding> {
        let place = |pixel: Pixel| Place::pixel(self.file, pixel.x, pixel.y);
        let first = cases.first()?.pixel.map_or_else(|| Place::file(self.file), place);
        let mut seen = std::collections::HashSet::new();
        let named = cases.iter().filter(|case| seen.insert((case.color, case.province)));
        let named: Vec<&Case> = named.collect();
        let message = format!("{what}: {}", list(named.iter().map(|case| self.name(case))));

        let recorded = cases.iter().take(RECORDED);
        let pixels = recorded.clone().filter_map(|case| case.pixel).map(|pixel| [pixel.x, pixel.y]);
        let finding = Finding::new(code, first, message)
            .with_help(help)
            .with_data("count", cases.len())
            .with_data("colors", recorded.map(|case| case.color.to_string()).collect::<Value>())
            .with_data("pixels", pixels.collect::<Value>());
        let further = cases[1..].iter().filter_map(|case| Some((case.pixel?, case))).take(RELATED);
        Some(
            further
                .fold(finding, |finding, (pixel, case)| finding.with_related(place(pixel), self.name(case))),
        )
    }
}
