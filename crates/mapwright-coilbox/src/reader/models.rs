//! Model files, and the side files that a `.gltf` names.

use std::borrow::Cow;
use std::collections::HashSet;

use mapwright_diagnostic::{Finding, Place, Text, quote};
use mapwright_manifest::coilbox::{Document, Entry, ModelSource, opens_like_url};
use percent_encoding::percent_decode_str;

use super::Folder;
use super::uris::each_uri;
use crate::{Error, codes};

/// Each entry of `models` that is a file.
fn model_files(document: &Document) -> impl Iterator<Item = (usize, &str)> {
    document.manifest().models.iter().enumerate().filter_map(|(index, entry)| match &entry.model {
        ModelSource::File(file) => Some((index, file.as_str())),
        ModelSource::Game(_) => None,
    })
}

pub(super) fn check_files(document: &Document, folder: &mut Folder<'_>, findings: &mut Vec<Finding>) {
    for (index, file) in model_files(document) {
        if !folder.find(file) {
            let place = document.place(Entry::Model(index), "model.file");
            findings.push(folder.missing(&codes::FILE_MISSING, place, "the model", file));
        }
    }
}

pub(super) fn check_side_files(document: &Document, folder: &mut Folder<'_>) -> Result<Vec<Finding>, Error> {
    let (mut seen, mut findings) = (HashSet::new(), Vec::new());
    let most = folder.limits.max_errors;
    for (index, model) in model_files(document) {
        if !(model.to_ascii_lowercase().ends_with(".gltf") && folder.find(model) && seen.insert(model)) {
            continue;
        }
        let bytes = folder.read(model, folder.limits.max_file_bytes, "max_file_bytes")?;
        let text =
            Text::new(model, String::from_utf8_lossy(bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&bytes)));
        let mut reported = HashSet::new();
        each_uri(text.as_str(), |uri, span| {
            if opens_like_url(uri) || findings.len() > most {
                return;
            }
            let uri = decode(uri);
            let inside = resolve(model, &uri);
            let file = inside.as_deref().unwrap_or(&uri);
            if !(inside.is_some() && folder.find(file)) && reported.insert(file.to_owned()) {
                let finding = missing(model, file, inside.is_some(), text.place(span), folder);
                findings.push(
                    finding.with_related(document.place(Entry::Model(index), "model.file"), "placed here"),
                );
            }
        });
        Error::unless_within(findings.len() as u64, most as u64, "max_errors", model)?;
    }
    Ok(findings)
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
