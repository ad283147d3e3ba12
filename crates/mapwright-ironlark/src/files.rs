//! Finding the files that a mod names, and keeping the list of them.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{BTreeSet, HashMap};

use mapwright_diagnostic::{Finding, Place, Report, Suggester, quote};
use mapwright_gltf::codes::FILE_MISSING;
use mapwright_gltf::{Detail, Scene};
use mapwright_source::Source;

use crate::budget::Cost;
use crate::codes::FILE_CASE;
use crate::{Error, Limits};

/// One mod's files, with the report on them so far.
pub(crate) struct Files<'a> {
    pub source: &'a dyn Source,
    pub limits: &'a Limits,
    pub report: Report,
    /// The files that the game opens.
    pub needed: BTreeSet<String>,
    pub cost: Cost,
    by_lower_case: OnceCell<HashMap<String, &'a str>>,
    suggester: Suggester,
}

impl<'a> Files<'a> {
    pub(crate) fn new(source: &'a dyn Source, limits: &'a Limits) -> Self {
        let (report, needed, by_lower_case, suggester, cost) = Default::default();
        Self { source, limits, report, needed, by_lower_case, suggester, cost }
    }

    /// The file of that name, or else with a warning one that differs only in letter case.
    pub(crate) fn find(&mut self, name: &str, place: &Place) -> Option<String> {
        let mut found = name;
        if !self.source.contains(name) {
            let names = self.source.names().iter().rev();
            let index = || names.map(|name| (name.to_lowercase(), name.as_str())).collect();
            found = self.by_lower_case.get_or_init(index).get(&name.to_lowercase())?;
            let message =
                format!("{} is spelt {} on disk, so Linux will not find it", quote(name), quote(found));
            let finding = Finding::new(&FILE_CASE, place.clone(), message);
            self.report.findings.push(finding.with_help(format!("rename the file to {}", quote(name))));
        }
        self.needed.insert(found.to_owned());
        Some(found.to_owned())
    }

    /// As [`find`](Self::find), with an error if there is none. `help` is the cure if no better one shows.
    pub(crate) fn require(&mut self, name: &str, place: Place, help: &str) -> Option<String> {
        let found = self.find(name, &place);
        if found.is_none() {
            let help = self.cause_of_absence(name).unwrap_or_else(|| help.to_owned());
            let finding = Finding::new(&FILE_MISSING, place, format!("the mod has no file {}", quote(name)));
            self.report.findings.push(finding.with_help(help).with_data("file", name));
        }
        found
    }

    fn cause_of_absence(&mut self, name: &str) -> Option<String> {
        if self.source.is_link(name) {
            return Some(
                "it is a symbolic link, which is not followed: put the file itself in the mod".into(),
            );
        }
        let with_ending = |ends: [&str; 2]| {
            ends.into_iter().map(|end| format!("{name}.{end}")).find(|longer| self.source.contains(longer))
        };
        if let Some(longer) = with_ending(["txt", "toml"]) {
            return Some(format!("rename {}, whose last extension Windows hides", quote(&longer)));
        }
        if let Some(longer) = with_ending(["glb", "gltf"]) {
            return Some(format!("write the file's whole name, {}", quote(&longer)));
        }
        // The two manifests are a slip apart, and neither stands for the other.
        let others = self.source.names().iter().map(String::as_str).filter(|other| !other.ends_with(".toml"));
        let meant = self.suggester.closest(name, others)?;
        let has_loose_accent = |name: &str| name.contains(|letter| ('\u{300}'..='\u{36f}').contains(&letter));
        let cause = match has_loose_accent(name) == has_loose_accent(meant) {
            true => "",
            false => " its accents are stored another way, as happens on macOS: use a name without accents",
        };
        Some(format!("did you mean {}?{cause}", quote(meant)))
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
        let side_files = reading.scene.iter().flat_map(|scene| &scene.side_files);
        self.needed.extend(side_files.filter_map(|file| file.found.clone()));
        Ok((reading.scene, reading.report))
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
