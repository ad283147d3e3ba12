//! From a URI to bytes, without leaving the source.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use mapwright_diagnostic::{Code, Edit, Finding, Fix, Group, Place, Suggester, count, list, quote};
use mapwright_source::Source;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::budget::Budget;
use super::log::{Item, Log};
use super::{Step, Stop};
use crate::codes::{FILE_MISSING, GLTF_FILE_CASE, GLTF_IMAGE_MISSING};
use crate::{Error, SideFile, SideFileKind};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
const KEEP_INSIDE: &str =
    "export as .glb, which embeds everything, or put that file beside this one and export again";

/// Where a URI's bytes are.
pub(super) enum Target<'u> {
    /// In the URI itself, after `data:`.
    Inline(&'u str),
    /// In the source's file of that name.
    File(String),
}

pub(super) struct Files<'a> {
    source: &'a dyn Source,
    gltf: &'a str,
    budget: &'a Budget<'a>,
    by_lower_case: OnceCell<HashMap<String, &'a String>>,
    /// Each side file, and the items that name it.
    named: Vec<(SideFile, Vec<Item<'static>>)>,
    positions: HashMap<String, usize>,
    suggester: RefCell<Suggester>,
}

impl<'a> Files<'a> {
    pub(super) fn new(source: &'a dyn Source, gltf: &'a str, budget: &'a Budget<'a>) -> Self {
        Self {
            source,
            gltf,
            budget,
            by_lower_case: OnceCell::new(),
            named: Vec::new(),
            positions: HashMap::new(),
            suggester: RefCell::default(),
        }
    }

    pub(super) fn read(&self, name: &str) -> Result<Cow<'a, [u8]>, Error> {
        let allowance = &self.budget.file_bytes;
        let bytes = self.source.read(name, allowance.left()).map_err(|error| match error {
            mapwright_source::Error::Limit(_) => allowance.exceeded(),
            other => other.into(),
        })?;
        allowance.spend(bytes.len())?;
        Ok(bytes)
    }

    /// Finds what the URI of `item` stands for, without opening it.
    pub(super) fn locate<'u>(
        &mut self,
        item: Item<'static>,
        uri: &'u str,
        kind: SideFileKind,
        log: &Log,
    ) -> Step<Target<'u>> {
        if uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:")) {
            return Ok(Target::Inline(&uri[5..]));
        }
        let name = resolve(self.gltf, uri).map_err(|fault| {
            log.invalid_with(item, format_args!("has the URI {}, which {fault}", quote(uri)), KEEP_INSIDE)
        })?;
        self.budget.decoded_bytes.spend(size_of::<SideFile>() + 3 * name.len())?;
        let position = *self.positions.entry(name.clone()).or_insert(self.named.len());
        if position == self.named.len() {
            let found = self.find(&name);
            if found.is_none() && kind == SideFileKind::Buffer {
                let fix = self.nearest(&name).and_then(|meant| {
                    let title = format!("change {} to {}", quote(&name), quote(meant));
                    Some(Fix::suggested(title, [self.point_at(item, meant, log)?]))
                });
                log.error(
                    self.missing(&name).with_related(log.uri_place(item), "named here").with_fixes(fix),
                );
            }
            self.named.push((SideFile { name, kind, found }, Vec::new()));
        }
        self.named[position].1.push(item);
        self.named[position].0.found.clone().map(Target::File).ok_or(Stop::Skip)
    }

    pub(super) fn load(&self, item: Item, target: &Target, log: &Log) -> Step<Cow<'a, [u8]>> {
        let data = match target {
            Target::File(name) => return Ok(self.read(name)?),
            Target::Inline(data) => data,
        };
        self.budget.decoded_bytes.spend(data.len())?;
        let bytes = match data.split_once(',') {
            Some((kind, text)) if kind.ends_with(";base64") => BASE64.decode(text).ok(),
            Some((_, text)) => Some(percent_decode_str(text).collect()),
            None => None,
        };
        bytes.map(Cow::Owned).ok_or_else(|| log.invalid(item, "has a data URI that is not valid base64"))
    }

    /// The file that a missing one's name may be a typo for.
    fn nearest(&self, name: &str) -> Option<&'a str> {
        let other =
            self.suggester.borrow_mut().closest(name, self.source.names().iter().map(String::as_str))?;
        (other != self.gltf && !self.source.is_link(name)).then_some(other)
    }

    /// Makes the URI of `item` name that file, if it lies in or below the glTF file's folder.
    fn point_at(&self, item: Item, file: &str, log: &Log) -> Option<Edit> {
        let relative = file.strip_prefix(self.gltf.trim_end_matches(|c| c != '/'))?;
        log.set_uri(item, &utf8_percent_encode(relative, ESCAPED).to_string())
    }

    /// Makes every URI spell its file as the source does.
    fn case_fix(&self, log: &Log) -> Option<Fix> {
        let mut edits = Vec::new();
        for (file, items) in &self.named {
            let Some(found) = file.found.as_ref().filter(|&found| *found != file.name) else { continue };
            edits.extend(items.iter().filter_map(|&item| self.point_at(item, found, log)));
        }
        edits.sort_by_key(|edit| edit.bytes.start);
        edits.dedup();
        let title = format!("change the letter case of {}", count(edits.len(), "URI"));
        (!edits.is_empty()).then(|| Fix::suggested(title, edits))
    }

    pub(super) fn missing(&self, name: &str) -> Finding {
        let help = match self.nearest(name) {
            _ if self.source.is_link(name) => "replace the symbolic link with the file itself".to_owned(),
            Some(other) => {
                format!("did you mean {}? Make the two names agree", quote(other))
            }
            _ if name == self.gltf => "add the file to the package".to_owned(),
            _ => "ship it with the glTF file, or export as .glb, which embeds everything".to_owned(),
        };
        let needed =
            if name == self.gltf { String::new() } else { format!(", which {} needs,", quote(self.gltf)) };
        Finding::new(&FILE_MISSING, Place::file(name), format!("the file {}{needed} is missing", quote(name)))
            .with_help(help)
            .with_data("file", name)
    }

    /// Logs the warnings about side files, and lists them all.
    pub(super) fn finish(self, log: &Log) -> Vec<SideFile> {
        let images = self.warning(
            log,
            &GLTF_IMAGE_MISSING,
            |file| (file.kind == SideFileKind::Image && file.found.is_none()).then(|| quote(&file.name)),
            |number, names| format!("the package lacks {}: {names}", count(number, "image")),
            "ship the images with the glTF file, or export as .glb, which embeds them",
        );
        let case = self.warning(
            log,
            &GLTF_FILE_CASE,
            |file| {
                let found = file.found.as_ref().filter(|&found| *found != file.name)?;
                Some(format!("{} for {}", quote(&file.name), quote(found)))
            },
            |number, names| format!("the letter case is wrong in {}: {names}", count(number, "file name")),
            "spell each name the same in the glTF file and on disk, or Linux will not find the file",
        );
        let case = case.map(|finding| finding.with_fixes(self.case_fix(log)));
        images.into_iter().chain(case).for_each(|finding| log.add(finding));
        self.named.into_iter().map(|(file, _)| file).collect()
    }

    /// One finding for all the side files that `describe` has words for.
    fn warning(
        &self,
        log: &Log,
        code: &Code,
        describe: impl Fn(&SideFile) -> Option<String>,
        message: impl Fn(usize, String) -> String,
        help: &str,
    ) -> Option<Finding> {
        let group: Vec<_> = self
            .named
            .iter()
            .filter_map(|(file, items)| Some((describe(file)?, file, *items.first()?)))
            .collect();
        let each = Group::of(&group, |(words, _, item)| {
            Finding::new(code, log.uri_place(*item), message(1, words.clone()))
        });
        let finding = each.finish_as(message(group.len(), list(group.iter().map(|(words, ..)| words))))?;
        Some(
            finding
                .with_help(help)
                .with_data("files", group.iter().map(|(_, file, _)| &file.name).collect::<Vec<_>>()),
        )
    }

    fn find(&self, name: &str) -> Option<String> {
        if self.source.contains(name) {
            return Some(name.to_owned());
        }
        let names = || self.source.names().iter().rev().map(|name| (name.to_lowercase(), name)).collect();
        self.by_lower_case.get_or_init(names).get(&name.to_lowercase()).map(|&found| found.clone())
    }
}

/// The name in the package that a relative URI in the file `base` stands for.
fn resolve(base: &str, uri: &str) -> Result<String, &'static str> {
    const OUTSIDE: &str = "leads out of the package";
    let path = percent_decode_str(uri).decode_utf8().map_err(|_| "has percent escapes that are not UTF-8")?;
    // A colon in the first step makes it a scheme or a drive.
    let first = path.split(['/', '\\']).next().unwrap_or_default();
    if first.contains(':') || path.starts_with(['/', '\\']) {
        return Err(OUTSIDE);
    }
    let mut steps: Vec<&str> = base.split('/').collect();
    steps.pop();
    for step in path.split('/') {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop().ok_or(OUTSIDE)?),
            // Windows would follow this one upwards.
            _ if step.split('\\').any(|part| part == "..") => return Err(OUTSIDE),
            _ => steps.push(step),
        }
    }
    if steps.is_empty() { Err("names no file") } else { Ok(steps.join("/")) }
}
