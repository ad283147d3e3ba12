//! The functions that take maps.

use std::path::PathBuf;

use mapwright::diagnostic::quote;
use mapwright::render::{self, Preview};
use mapwright::{Error, Opened};
use serde::Deserialize;

use crate::options::{Options, invalid};
use crate::request::Request;
use crate::{Code, Failure, Files, json};

pub(crate) fn check(files: Files, mut options: Options) -> Result<Vec<u8>, Failure> {
    let allowed: Vec<String> = options.take("allow")?.unwrap_or_default();
    if let Some(name) = allowed.iter().find(|name| mapwright::codes().all(|(_, code)| code.name != *name)) {
        return Err(invalid("allow", format_args!("there is no code {}", quote(name))));
    }
    let mut results = Request::new(files, options)?.check()?;
    results.allow(&allowed);
    match results.failures.first() {
        Some(first) if results.maps.is_empty() => {
            Err(Failure::new(Code::from(&first.cause), &first.message).with(&results))
        }
        _ => json(&results),
    }
}

pub(crate) fn inspect(files: Files, options: Options) -> Result<Vec<u8>, Failure> {
    let (map, reading) = open(files, options)?;
    json(&map.inspection(&reading.limits)?)
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Format {
    #[default]
    Png,
    Svg,
    Html,
}

pub(crate) fn preview(files: Files, mut options: Options) -> Result<Vec<u8>, Failure> {
    let (format, mut drawing) = (options.take("format")?.unwrap_or_default(), render::Options::default());
    drawing.size = options.take("size")?.unwrap_or(drawing.size);
    (drawing.layer, drawing.cut) = (options.take("layer")?, options.take("cut")?);
    let (map, reading) = open(files, options)?;
    let preview = map.preview(&drawing, &reading.limits)?;
    Ok(match format {
        Format::Png => preview.to_png(),
        Format::Svg => preview.to_svg().into_bytes(),
        Format::Html => preview.to_html().into_bytes(),
    })
}

/// What tells one of `check`'s reports from the others.
#[derive(Deserialize)]
struct Wanted {
    path: PathBuf,
    format: String,
    layer: Option<String>,
}

/// For the page: the viewer's data for one of the reports of `check`. Only its own package is read again.
pub(crate) fn view(files: Files, mut options: Options) -> Result<Vec<u8>, Failure> {
    let wanted: Wanted = options.take("report")?.ok_or_else(|| invalid("report", "it is missing"))?;
    let (request, drawing) = (Request::new(files, options)?, render::Options::default());
    let (search, reading) = (request.search_for(&wanted.path)?, &request.reading);
    let draw = |map: Opened| {
        let is_wanted = map.path() == wanted.path
            && map.layer() == wanted.layer.as_deref()
            && map.format().to_string().eq_ignore_ascii_case(&wanted.format);
        is_wanted.then(|| match map.preview(&drawing, &reading.limits) {
            // A game, or a mod of textures alone, has findings and no map.
            Err(Error::Game(_) | Error::Unsupported(_)) => Ok(Preview::of_report(map.report(), &drawing)?),
            drawn => drawn,
        })
    };
    let packages = search.packages.iter().filter(|package| wanted.path.starts_with(package.path()));
    let preview = packages.flat_map(|package| package.read(reading, draw)).flatten().flatten().next();
    let gone = || Failure::new(Code::NoSuchMap, "its files have changed since they were checked");
    Ok(preview.ok_or_else(gone)??.to_json(|_| false).into_bytes())
}

fn open(files: Files, mut options: Options) -> Result<(Opened, mapwright::Options), Failure> {
    let name: Option<String> = options.take("map")?;
    let request = Request::new(files, options)?;
    Ok((request.open(name.as_deref())?, request.reading))
}
