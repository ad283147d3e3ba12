//! Finding the files that a mod names, and keeping the list of them.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};
use std::mem;

use mapwright_diagnostic::{Finding, Fix, Place, Report, Suggester, quote};
use mapwright_gltf::codes::FILE_MISSING;
use mapwright_gltf::{Detail, Scene, named_after};
use mapwright_manifest::ironlark::{Editor, ModId, file_in_mod};
use mapwright_source::Source;

use crate::budget::Cost;
use crate::codes::FILE_CASE;
use crate::{Cache, Error, Limits};

/// How the place that asks for a file names it.
#[derive(Clone, Copy)]
pub(crate) enum Named {
    /// In no way that an edit could change.
    Fixed,
    /// By the path of a glTF file.
    Path,
    /// By a sound's name, without its extension.
    Sound,
}

impl Named {
    /// Makes the value at `place` name the file `meant` in place of `name`, if it can.
    pub(crate) fn fix(self, name: &str, meant: &str, place: &Place) -> Option<Fix> {
        let (stem, extension) = meant.rsplit_once('.')?;
        let (old, new) = match (self, &*extension.to_ascii_lowercase()) {
            (Self::Path, "glb" | "gltf") if file_in_mod(meant)? == meant => (name, meant),
            (Self::Sound, "wav" | "ogg") if ModId::nearest_name(stem)? == stem => {
                (name.rsplit_once('.')?.0, stem)
            }
            _ => return None,
        };
        let title = format!("change {} to {}", quote(old), quote(new));
        Some(Fix::suggested(title, [Editor::overwrite(place, new)?])).filter(|_| old != new)
    }
}

/// One mod's files, with the report on them so far.
pub(crate) struct Files<'a> {
    pub source: &'a dyn Source,
    pub limits: &'a Limits,
    pub cache: Option<&'a Cache>,
    pub report: Report,
    /// The files that the game opens.
    pub needed: BTreeSet<String>,
    pub cost: Cost,
    /// The glTF files that are too damaged to name their side files.
    damaged: Vec<String>,
    by_lower_case: OnceCell<HashMap<String, Vec<&'a str>>>,
    suggester: Suggester,
}

impl<'a> Files<'a> {
    pub(crate) fn new(source: &'a dyn Source, limits: &'a Limits) -> Self {
        let (report, needed, by_lower_case, suggester, cost) = Default::default();
        Self {
            source,
            limits,
            cache: None,
            report,
            needed,
            by_lower_case,
            suggester,
            cost,
            damaged: Vec::new(),
        }
    }

    /// The file of that name, or else with a warning one that differs only in letter case.
    pub(crate) fn find(&mut self, name: &str, place: &Place, named: Named) -> Option<String> {
        let mut found = name;
        if !self.source.contains(name) {
            let index = || {
                let mut index: HashMap<String, Vec<&str>> = HashMap::new();
                self.source
                    .names()
                    .iter()
                    .for_each(|name| index.entry(name.to_lowercase()).or_default().push(name));
                index
            };
            let alike = self.by_lower_case.get_or_init(index).get(&name.to_lowercase())?;
            found = alike[0];
            let message =
                format!("{} is spelt {} on disk, so Linux will not find it", quote(name), quote(found));
            let mut fix = named.fix(name, found, place);
            fix.iter_mut().for_each(|fix| fix.certain = alike.len() == 1);
            let otherwise = if fix.is_some() { "write the name as it is on disk, or " } else { "" };
            let help = format!("{otherwise}rename the file to {}", quote(name));
            self.report
                .findings
                .push(Finding::new(&FILE_CASE, place.clone(), message).with_help(help).with_fixes(fix));
        }
        self.needed.insert(found.to_owned());
        Some(found.to_owned())
    }

    /// As [`find`](Self::find), with an error if there is none. `help` is given if no likely cause shows.
    pub(crate) fn require(&mut self, name: &str, place: Place, named: Named, help: &str) -> Option<String> {
        let found = self.find(name, &place, named);
        if found.is_none() {
            let (help, meant) = self.cause_of_absence(name).unwrap_or_else(|| (help.to_owned(), None));
            let fix = meant.and_then(|meant| named.fix(name, &meant, &place));
            let finding = Finding::new(&FILE_MISSING, place, format!("the mod has no file {}", quote(name)));
            self.report.findings.push(finding.with_help(help).with_data("file", name).with_fixes(fix));
        }
        found
    }

    /// The help, and the file that the manifest could name instead.
    fn cause_of_absence(&mut self, name: &str) -> Option<(String, Option<String>)> {
        if self.source.is_link(name) {
            let help = "it is a symbolic link, which is not followed: put the file itself in the mod";
            return Some((help.into(), None));
        }
        let with_ending = |ends: [&str; 2]| {
            ends.into_iter().map(|end| format!("{name}.{end}")).find(|longer| self.source.contains(longer))
        };
        if let Some(longer) = with_ending(["txt", "toml"]) {
            return Some((format!("rename {}, whose last extension Windows hides", quote(&longer)), None));
        }
        if let Some(longer) = with_ending(["glb", "gltf"]) {
            return Some((format!("write the file's whole name, {}", quote(&longer)), Some(longer)));
        }
        // The two manifests are a typo apart, and neither stands for the other.
        let others = self.source.names().iter().map(String::as_str).filter(|other| !other.ends_with(".toml"));
        let meant = self.suggester.closest(name, others)?;
        let has_loose_accent = |name: &str| name.contains(|letter| ('\u{300}'..='\u{36f}').contains(&letter));
        let cause = match has_loose_accent(name) == has_loose_accent(meant) {
            true => "",
            false => " its accents are stored another way, as happens on macOS: use a name without accents",
        };
        Some((format!("did you mean {}?{cause}", quote(meant)), Some(meant.to_owned())))
    }

    /// Counts what the fixes of a manifest's findings cost. Each took a few passes over the file, up to a bound.
    pub(crate) fn count_fixes(&mut self, manifest: &[u8], findings: &[Finding]) {
        let fixes = findings.iter().filter(|finding| !finding.fixes.is_empty()).count();
        self.cost.manifest_bytes += 8 * (manifest.len() as u64 * fixes.min(16) as u64).min(1 << 20);
    }

    /// The bytes of a TOML file that was found.
    pub(crate) fn read_manifest(&mut self, name: &str) -> Result<Cow<'a, [u8]>, Error> {
        let bytes = read_toml(self.source, name, self.limits)?;
        self.cost.manifest_bytes += bytes.len() as u64;
        Ok(bytes)
    }

    /// Reads a glTF file that was found, and gives its scene with the report on it.
    pub(crate) fn read_gltf(&mut self, name: &str, detail: Detail) -> Result<(Option<Scene>, Report), Error> {
        let reading = mapwright_gltf::read_next(
            self.source,
            name,
            detail,
            &self.limits.geometry,
            &mut self.cost.geometry,
        )?;
        match reading.side_files {
            Some(side_files) => self.needed.extend(side_files.into_iter().filter_map(|file| file.found)),
            None => self.damaged.push(name.to_owned()),
        }
        Ok((reading.scene, reading.report))
    }

    /// The files that the game opens, sorted.
    pub(crate) fn take_needed(&mut self) -> Vec<String> {
        self.needed.extend(named_after(&self.damaged, self.source.names()).into_iter().cloned());
        mem::take(&mut self.needed).into_iter().collect()
    }

    pub(crate) fn absorb(&mut self, report: Report) {
        self.report.findings.extend(report.findings);
        self.report.unchecked.extend(report.unchecked);
    }
}

/// The bytes of a TOML file.
pub(crate) fn read_toml<'a>(
    source: &'a dyn Source,
    name: &str,
    limits: &Limits,
) -> Result<Cow<'a, [u8]>, Error> {
    Ok(source
        .read(name, limits.max_manifest_bytes)
        .map_err(|error| error.limit_named("max_manifest_bytes"))?)
}
