//! Model files, and the side files that a `.gltf` names.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use mapwright_diagnostic::{Edit, Finding, Fix, Place, Text, quote};
use mapwright_manifest::coilbox::{Document, Entry, ModelSource};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::Folder;
use super::lookalikes::Miss;
use super::uris::each_uri;
use crate::limits::admit;
use crate::{Error, Limits, MANIFEST, codes, edits};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// What a uri escapes. Nothing that is left needs an escape in JSON.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');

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
    // Edits for the repeats of a uri are bounded as findings are. Any further ones wait for the next check.
    let mut repeats = 0..limits.max_findings;
    for (index, model) in model_files(document) {
        if !(model.to_ascii_lowercase().ends_with(".gltf") && folder.find(model) && seen.insert(model)) {
            continue;
        }
        let bytes = folder.read(model, limits.max_file_bytes, "max_file_bytes")?;
        let text = text(model, &bytes, limits)?;
        let placed = LazyCell::new(|| document.place(Entry::Model(index), "model.file"));
        // Where the text lies in the stored file, unless bytes that are not UTF-8 have shifted it.
        let start = LazyCell::new(|| bytes.strip_suffix(text.as_str().as_bytes()).map(<[u8]>::len));
        let mut reported = HashMap::new();
        each_uri(text.as_str(), |uri| {
            uri_bytes += uri.span.len() as u64;
            admit(uri_bytes, limits.max_uri_bytes, "bytes of uris", "max_uri_bytes", model)?;
            let Some(written) = uri.unless_url() else { return Ok(()) };
            let decoded = decode(&written);
            let inside = resolve(model, &decoded);
            let file = inside.as_deref().unwrap_or(&decoded);
            if inside.is_some() && folder.find(file) {
                return Ok(());
            }
            if let Some(&first) = reported.get(file) {
                let first: &mut Finding = &mut findings[first];
                if let (Some(fix), Some(start)) = (first.fixes.first_mut(), *start)
                    && repeats.next().is_some()
                {
                    fix.edits.push(Edit::replace(model, shifted(&uri.span, start), &fix.edits[0].text));
                }
                return Ok(());
            }
            let miss = inside.is_some().then(|| match folder.explain(file) {
                Miss::Spelling(found) | Miss::Guess(found) if start.is_none() => Miss::Rename(found),
                miss => miss,
            });
            let fix = miss.and_then(|miss| {
                let new = uri_of(miss.replacement()?, model);
                let edit = Edit::replace(model, shifted(&uri.span, (*start)?), format!("\"{new}\""));
                Some(Fix::suggested(edits::change(&written, &new), [edit]))
            });
            reported.insert(file.to_owned(), findings.len());
            let finding = missing(model, file, miss, text.place(uri.span.clone())).with_fixes(fix);
            findings.push(finding.with_related(Place::clone(&placed), "placed here"));
            limits.admit_findings(findings.len(), model)
        })?;
    }
    Ok(())
}

/// The file as a browser decodes it. Each byte that is not UTF-8 grows to three, and counts so.
pub(super) fn text<'a>(model: &str, bytes: &'a [u8], limits: &Limits) -> Result<Text<'a>, Error> {
    let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
    if let Ok(text) = str::from_utf8(bytes) {
        return Ok(Text::new(model, text));
    }
    let grown: usize = bytes.utf8_chunks().map(|chunk| chunk.valid().len() + 3 * chunk.invalid().len()).sum();
    admit(grown as u64, limits.max_file_bytes, "bytes", "max_file_bytes", model)?;
    Ok(Text::new(model, String::from_utf8_lossy(bytes)))
}

/// `miss` is `None` for a file outside the folder.
fn missing(model: &str, file: &str, miss: Option<Miss<'_>>, place: Place) -> Finding {
    let (fault, help) = match miss {
        Some(miss) => ("is not in the map's folder", miss.help(file)),
        None => {
            ("lies outside the map's folder", "move the file into the folder and change the uri".to_owned())
        }
    };
    let message = format!("the model {} needs {}, which {fault}", quote(model), quote(file));
    Finding::new(&codes::FILE_MISSING, place, message).with_help(help).with_data("file", file)
}

/// As `decodeURIComponent`, with the uri left as written where that would throw.
pub(super) fn decode(uri: &str) -> Cow<'_, str> {
    let is_escape =
        |rest: &str| rest.as_bytes().get(..2).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit));
    let well_formed = uri.split('%').skip(1).all(is_escape);
    percent_decode_str(uri).decode_utf8().ok().filter(|_| well_formed).unwrap_or(Cow::Borrowed(uri))
}

/// The path from the map's folder, unless the uri climbs out of it at any step.
pub(super) fn resolve(model: &str, uri: &str) -> Option<String> {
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

/// The uri by which `model` names `file`: the inverse of [`decode`] and [`resolve`].
fn uri_of(file: &str, model: &str) -> String {
    let mut folders = model.split_inclusive('/').filter(|step| step.ends_with('/')).peekable();
    let mut rest = file;
    while let Some(shared) = folders.next_if(|folder| rest.starts_with(folder)) {
        rest = &rest[shared.len()..];
    }
    folders.map(|_| "../").chain(utf8_percent_encode(rest, ESCAPED)).collect()
}

fn shifted(span: &Range<usize>, by: usize) -> Range<usize> {
    span.start + by..span.end + by
}
