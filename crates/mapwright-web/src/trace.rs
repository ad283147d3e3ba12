//! The function that takes any province image.

use std::borrow::Cow;

use mapwright::diagnostic::{Report, list};
use mapwright::manifest::colors::{self, ColorTable, Encoding};
use mapwright::render::export::Legend;
use mapwright::source::Source;
use mapwright::trace::Limits;
use mapwright::{Tracing, with_causes};
use serde::Deserialize;

use crate::files::{has_extension, name_of};
use crate::options::Options;
use crate::{Code, Failure, Files, json};

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Rules {
    Exact,
    Coilbox,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected the path of a table, or a list of colours")]
enum Colors {
    Table(String),
    List(Vec<String>),
}

pub(crate) fn trace(files: &Files, mut options: Options) -> Result<Vec<u8>, Failure> {
    let (path, colors, mut tracing) = (options.take_path()?, options.take("colors")?, Tracing::default());
    let encoding = options.take_parsed("encoding")?.unwrap_or_default();
    tracing.background = options.take_parsed("background")?;
    tracing.coilbox_rules = options.take("rules")?.map(|rules: Rules| rules == Rules::Coilbox);
    (tracing.speck_size, tracing.edge_softness) = (options.take("speckSize")?, options.take("edgeSoftness")?);
    tracing.wrap_x = options.take("wrapX")?.unwrap_or_default();
    let is_lint = options.take("lint")?.unwrap_or_default();
    options.finish()?;

    let (name, mut report) = (path.map_or_else(|| only_image(files), Ok)?, Report::default());
    tracing.table = colors.map(|colors| table(files, colors, encoding, &mut report)).transpose()?;
    let (image, limits) = (files.open(&name)?, Limits::default());
    let failed = |error| Failure::of_image(&name, &error);
    if is_lint {
        report.findings.extend(tracing.lint(image, &name, &limits).map_err(failed)?);
        return json(&report);
    }
    let trace = tracing.trace(image, &limits).map_err(failed)?;
    let mut object = json(&Legend::new(&trace, &tracing.labels(&report.findings, &trace)))?;
    // The two objects become one: the first loses its closing brace, and the second's opening one becomes a comma.
    object.pop();
    let seam = object.len();
    trace.write_json(&mut object).map_err(|cause| Failure::new(Code::Crashed, cause))?;
    object[seam] = b',';
    Ok(object)
}

fn only_image(files: &Files) -> Result<String, Failure> {
    let is_image = |name: &&String| has_extension(name, ["png", "bmp"]);
    match (files.names(), &Vec::from_iter(files.names().iter().filter(is_image))[..]) {
        ([only], _) | (_, &[only]) => Ok(only.clone()),
        (_, []) => {
            Err(Failure::invalid("no file ends in .png or .bmp; name the image with the option \"path\""))
        }
        (_, images) => Err(Failure::invalid(format_args!(
            "there are several images, {}; pick one with the option \"path\"",
            list(images)
        ))),
    }
}

/// Its warnings go to the `report`.
fn table(
    files: &Files,
    colors: Colors,
    encoding: Encoding,
    report: &mut Report,
) -> Result<ColorTable, Failure> {
    let limits = colors::Limits::default();
    let (name, bytes) = match colors {
        Colors::Table(path) => {
            let name = name_of(&path)?;
            let bytes = files.read(&name, limits.max_bytes as u64)?;
            (name, bytes)
        }
        Colors::List(colors) => ("colors".to_owned(), Cow::Owned(colors.join("\n").into_bytes())),
    };
    let parsed = ColorTable::parse_as(&name, &bytes, encoding, &limits)
        .map_err(|cause| Failure::new(Code::Limit, with_causes(&cause)))?;
    let table = parsed.drain_into(&mut report.findings).filter(|_| report.is_ok());
    let first_error = || report.errors().next().map(ToString::to_string).unwrap_or_default();
    table.ok_or_else(|| Failure::new(Code::InvalidColors, first_error()).with(report))
}
