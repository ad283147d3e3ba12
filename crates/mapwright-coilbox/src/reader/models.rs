//! Model files, and the side files that a `.gltf` names.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::HashSet;

use mapwright_diagnostic::{Finding, Place, Text, quote};
use mapwright_manifest::coilbox::{Document, Entry, ModelSource};
use percent_encoding::percent_decode_str;

use super::Folder;
use super::uris::each_uri;
use crate::{Error, Limits, MANIFEST, codes};

/// Each entry of `models` that is a file.
fn model_files(document: &Document) -> impl Iterator<Item = (usize, &str)> {
    document.manifest().models.iter().enumerate().filter_map(|(index, entry)| match &entry.model {
        ModelSource::File(file) => Some((index, file.as_str())),
        ModelSource::Game(_) => None,
    })
}

pub(super) fn check_files(
    document: &Document,
    folder: &mut Folder<'_>,
    findings: &mut Vec<Finding>,
) -> Result<(), Error> {
    for (index, file) in model_files(document) {
        if !folder.find(file) {
            let place = document.place(Entry::Model(index), "model.file");
            findings.push(folder.missing(&codes::FILE_MISSING, place, "the model", file));
            folder.limits.admit_findings(findings.len(), MANIFEST)?;
        }
    }
    Ok(())
}

pub(super) fn check_side_files(
    document: &Document,
    folder: &mut Folder<'_>,
    findings: &mut Vec<Finding>,
) -> Result<(), Error> {
    let (limits, mut seen, mut uri_bytes) = (folder.limits, HashSet::new(), 0);
    for (index, model) in model_files(document) {
        if !(model.to_ascii_lowercase().ends_with(".gltf") && folder.find(model) && seen.insert(model)) {
            continue;
        }
        let bytes = folder.read(model, limits.max_file_bytes, "max_file_bytes")?;
        let text = text(model, &bytes, limits)?;
        let placed = LazyCell::new(|| document.place(Entry::Model(index), "model.file"));
        let mut reported = HashSet::new();
        each_uri(text.as_str(), |uri| {
            uri_bytes += uri.span.len() as u64;
            Error::unless_within(uri_bytes, limits.max_uri_bytes, "max_uri_bytes", model)?;
            let Some(written) = uri.unless_url() else { return Ok(()) };
            let decoded = decode(&written);
            let inside = resolve(model, &decoded);
            let file = inside.as_deref().unwrap_or(&decoded);
            if !(inside.is_some() && folder.find(file)) && reported.insert(file.to_owned()) {
                let finding = missing(model, file, inside.is_some(), text.place(uri.span), folder);
                findings.push(finding.with_related(Place::clone(&placed), "placed here"));
            }
            limits.admit_findings(findings.len(), model)
        })?;
    }
    Ok(())
}

/// The file as a browser decodes it. Each byte that is not UTF-8 grows to three, and counts so.
fn text<'a>(model: &str, bytes: &'a [u8], limits: &Limits) -> Result<Text<'a>, Error> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok(Text::new(model, text));
    }
    let grown: usize = bytes.utf8_chunks().map(|chunk| chunk.valid().len() + 3 * chunk.invalid().len()).sum();
    Error::unless_within(grown as u64, limits.max_file_bytes, "max_file_bytes", model)?;
    Ok(Text::new(model, String::from_utf8_lossy(bytes)))
}

fn missing(model: &str, file: &str, is_inside: bool, place: Place, folder: &mut Folder<'_>) -> Finding {
    let (fault, cure) = match is_inside {
        true => ("is not in the map's folder", folder.explain(file).help(file)),
        false => {
            ("lies outside the map's folder", "move the file into the folder and change the uri".to_owned())
        }
    };
    let message = format!("the model {} needs {}, which {fault}", quote(model), quote(file));
    Finding::new(&codes::FILE_MISSING, place, message).with_help(cure).with_data("file", file)
}

/// As `decodeURIComponent`, with the uri left as written where that would throw.
fn decode(uri: &str) -> Cow<'_, str> {
    let is_escape =
        |rest: &str| rest.as_bytes().get(..2).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit));
    let well_formed = uri.split('%').skip(1).all(is_escape);
    percent_decode_str(uri).decode_utf8().ok().filter(|_| well_formed).unwrap_or(Cow::Borrowed(uri))
}

/// The path from the map's folder, unless the uri climbs out of it at any step.
fn resolve(model: &str, uri: &str) -> Option<String> {
    let mut path = model.rsplit_once('/').map_or("", |(folder, _)| folder).to_owned();
    for step in uri.split('/') {
        match step {
            "" | "." => {}
            ".." if path.is_empty() => return None,
            ".." => path.truncate(path.rfind('/').unwrap_or(0)),
            step => path.extend([if path.is_empty() { "" } else { "/" }, step]),
        }
    }
    Some(path)
}
