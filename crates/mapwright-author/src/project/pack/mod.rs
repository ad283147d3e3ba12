//! The files of a `.fantome`, made from those of a project.

mod content;
mod left_out;
mod meta;
mod thumbnail;
mod unchanged;

use std::collections::BTreeMap;
use std::io::{self, Cursor};

use mapwright_diagnostic::quote;
use mapwright_league::{Description, Game, Limits, Mod, compile_text};
use mapwright_source::{File, Source};

use super::Error;
pub use left_out::{LeftOut, Reason};

/// A project or an unpacked `.fantome` as the [`Source`] of a `.fantome`, ready to be zipped. It does not check the
/// maps. Files are read, and texts compiled, only when they are opened.
pub struct Fantome<'a> {
    source: &'a dyn Source,
    limits: &'a Limits,
    entries: BTreeMap<String, Origin>,
    names: Vec<String>,
    /// The files of the source that are not in it, sorted.
    pub left_out: Vec<LeftOut>,
    /// What else the user should know, one sentence each.
    pub notes: Vec<String>,
}

enum Origin {
    File(String),
    Text(String),
    Made(Vec<u8>),
}

impl<'a> Fantome<'a> {
    /// Lays out the mod `own` of `source`. With a `game`, the files that change nothing in it are left out. `title`
    /// names a mod that has no description.
    pub fn new(
        source: &'a dyn Source,
        own: &Mod,
        game: Option<&Game>,
        title: &str,
        limits: &'a Limits,
    ) -> Result<Self, Error> {
        let (entries, names, left_out, notes) = Default::default();
        let mut fantome = Self { source, limits, entries, names, left_out, notes };
        fantome.add_content(own, game)?;
        let has_content = !fantome.entries.is_empty();
        let used = fantome.add_meta(own, title)?;
        fantome.name_the_rest(own, &used);
        let has_edits = own.description.as_ref().is_some_and(Description::has_edits)
            || fantome.entries.keys().any(|name| name.starts_with("META/game_data/"));
        if !has_content && !has_edits {
            return Err(Error::Refused(fantome.why_empty()));
        }
        fantome.names = fantome.entries.keys().cloned().collect();
        Ok(fantome)
    }

    fn open_origin<'s>(&'s self, origin: &'s Origin) -> Result<File<'s>, mapwright_source::Error> {
        match origin {
            Origin::File(name) => self.source.open(name),
            Origin::Made(bytes) => Ok(File::new(Cursor::new(bytes), bytes.len() as u64)),
            Origin::Text(name) => {
                let failed = |cause: String| mapwright_source::Error::io(name, io::Error::other(cause));
                let text = self.source.read(name, self.limits.max_map_bytes)?;
                let compiled = compile_text(name, &text, self.limits)
                    .map_err(|error| failed(mapwright_core::with_causes(&error)))?;
                let fault = compiled.findings.iter().find(|finding| finding.is_error());
                let bin = compiled
                    .value
                    .ok_or_else(|| failed(fault.map(ToString::to_string).unwrap_or_default()))?;
                let len = bin.len() as u64;
                Ok(File::new(Cursor::new(bin), len))
            }
        }
    }

    fn why_empty(&self) -> String {
        match self.left_out.iter().any(|file| file.reason == Reason::SameAsGame) {
            true => {
                let notes = self
                    .notes
                    .iter()
                    .filter(|note| note.contains(left_out::CONVERT))
                    .map(|note| format!("; {note}"));
                format!(
                    "nothing is left to pack, since every file equals the game's{}",
                    notes.take(1).collect::<String>()
                )
            }
            false => format!(
                "the mod has no game files to pack; they belong in a folder such as {}",
                quote("content/base/Map11.wad.client")
            ),
        }
    }
}

impl Source for Fantome<'_> {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn contains(&self, name: &str) -> bool {
        self.entries.contains_key(name)
    }

    fn open(&self, name: &str) -> Result<File<'_>, mapwright_source::Error> {
        self.open_origin(self.entries.get(name).ok_or_else(|| mapwright_source::Error::not_found(name))?)
    }
}

impl std::fmt::Debug for Fantome<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Fantome").field("names", &self.names).finish_non_exhaustive()
    }
}
