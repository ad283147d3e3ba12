//! Model files, and the side files that they name.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use mapwright_diagnostic::{Edit, Finding, Fix, Place, Severity, quote};
use mapwright_gltf::named_after;
use mapwright_manifest::coilbox::{Document, Entry, ModelSource};

use super::Folder;
use super::lookalikes::Miss;
use super::model_data::{SideFiles, check_embedded};
use super::model_file::{ModelFile, Parsed, unreadable};
use super::uris::{Resource, decode, each_resource, resolve, uri_of};
use crate::limits::admit;
use crate::{Error, MANIFEST, codes, edits};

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

/// Looks into each model. If one is too damaged to name its side files, the map needs those named after it.
pub(super) fn check_side_files(
    document: &Document,
    folder: &mut Folder<'_>,
    findings: &mut Vec<Finding>,
) -> Result<(), Error> {
    let repeats = 0..folder.limits.max_findings;
    let mut models = Models { folder, findings, side_files: SideFiles::default(), uri_bytes: 0, repeats };
    let (mut seen, mut damaged) = (HashSet::new(), Vec::new());
    for (index, model) in model_files(document) {
        if !(models.folder.find(model) && seen.insert(model)) {
            continue;
        }
        let before = models.findings.len();
        if !models.check(model)? {
            damaged.push(model);
        }
        if models.findings.len() > before {
            let placed = document.place(Entry::Model(index), "model.file");
            let added = models.findings.split_off(before).into_iter();
            models.findings.extend(added.map(|finding| finding.with_related(placed.clone(), "placed here")));
        }
    }
    named_after(&damaged, folder.source.names()).into_iter().for_each(|name| _ = folder.find(name));
    Ok(())
}

/// One pass over a map's models.
struct Models<'m, 'a> {
    folder: &'m mut Folder<'a>,
    findings: &'m mut Vec<Finding>,
    side_files: SideFiles,
    uri_bytes: u64,
    /// Edits for the repeats of a uri are bounded as findings are. Any further ones wait for the next check.
    repeats: Range<usize>,
}

impl Models<'_, '_> {
    /// Returns whether the model's side files could be told.
    fn check(&mut self, name: &str) -> Result<bool, Error> {
        let read = self.folder.read_model(name)?;
        let model =
            read.value.as_ref().map(|json| ModelFile::new(name, json, self.folder.limits)).transpose()?;
        let Parsed { lists, names_side_files, fault } =
            model.as_ref().map(ModelFile::parse).unwrap_or_default();
        let damage =
            read.findings.first().map(|it| unreadable(name, it.place.clone(), &it.message, &it.help));
        let mut fault = damage.or(fault);
        let is_whole = fault.is_none();
        if let Some(fault) = fault.as_mut().filter(|_| !names_side_files) {
            fault.help +=
                ". Until then its side files cannot be told, so `pack` takes only those named after it";
        }
        self.report(fault, name)?;
        let Some(model) = &model else { return Ok(false) };
        let mut reported = HashMap::new();
        each_resource(lists, |resource| match resource.may_name_file() {
            true => self.side_file(model, &resource, &mut reported),
            false => self.report(is_whole.then(|| check_embedded(model, &resource)).flatten(), name),
        })?;
        Ok(names_side_files)
    }

    fn report(&mut self, finding: Option<Finding>, model: &str) -> Result<(), Error> {
        let Some(finding) = finding else { return Ok(()) };
        self.findings.push(finding);
        Ok(self.folder.limits.admit_findings(self.findings.len(), model)?)
    }

    /// `reported` has the place among the findings of each file that this model has one about.
    fn side_file(
        &mut self,
        model: &ModelFile,
        resource: &Resource,
        reported: &mut HashMap<String, usize>,
    ) -> Result<(), Error> {
        let span = model.span(resource.uri);
        self.uri_bytes += span.len() as u64;
        admit(
            self.uri_bytes,
            self.folder.limits.max_uri_bytes,
            "bytes of uris",
            "max_uri_bytes",
            model.name,
        )?;
        let Some(written) = resource.path() else { return Ok(()) };
        let decoded = decode(&written);
        let inside = resolve(model.name, &decoded);
        let file = inside.as_deref().unwrap_or(&decoded);
        let edit = |text: &str| {
            model
                .editable_from
                .map(|start| Edit::replace(model.name, span.start + start..span.end + start, text))
        };
        let is_found = inside.is_some() && self.folder.find(file);
        if let Some(&first) = reported.get(file) {
            if let Some(fix) = self.findings[first].fixes.first_mut()
                && self.repeats.next().is_some()
            {
                fix.edits.extend(edit(&fix.edits[0].text));
            }
            return Ok(());
        }
        let finding = if is_found {
            self.side_files.check(self.folder.source, model, resource, file)?
        } else {
            let miss = inside.is_some().then(|| match self.folder.explain(file) {
                Miss::Spelling(found) | Miss::Guess(found) if model.editable_from.is_none() => {
                    Miss::Rename(found)
                }
                miss => miss,
            });
            let fix = miss.and_then(|miss| {
                let new = uri_of(miss.replacement()?, model.name);
                Some(Fix::suggested(edits::change(&written, &new), [edit(&format!("\"{new}\""))?]))
            });
            Some(missing(model, file, miss, model.place(resource.uri)).with_fixes(fix))
        };
        if finding.is_some() {
            reported.insert(file.to_owned(), self.findings.len());
        }
        self.report(finding, model.name)
    }
}

/// `miss` is `None` for a file outside the folder.
fn missing(model: &ModelFile, file: &str, miss: Option<Miss<'_>>, place: Place) -> Finding {
    let is_text = model.json.glb_offset.is_none();
    let (fault, help) = match miss {
        Some(miss) => ("is not in the map's folder", miss.help(file)),
        None => {
            let step = if is_text { "change the uri" } else { "export the model again" };
            ("lies outside the map's folder", format!("move the file into the folder and {step}"))
        }
    };
    let message = format!("the model {} needs {}, which {fault}", quote(model.name), quote(file));
    let finding = Finding::new(&codes::FILE_MISSING, place, message).with_help(help).with_data("file", file);
    // Coilbox looks only into text that is called .gltf, and accepts the map whatever another model lacks.
    match is_text && model.name.to_ascii_lowercase().ends_with(".gltf") {
        true => finding,
        false => finding.with_severity(Severity::Warning),
    }
}
