//! The files of a project that are not packed, and why.

use std::collections::{HashMap, HashSet};
use std::fmt;

use mapwright_core::{base_name, strip_suffix};
use mapwright_diagnostic::quote;
use mapwright_league::{Mod, Spare};
use serde::Serialize;

use super::{Fantome, Origin};

pub(super) const CONVERT: &str = "the game cannot read a picture";

/// A file that is not in the `.fantome`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[non_exhaustive]
pub struct LeftOut {
    /// Its name in the project.
    pub name: String,
    /// Why.
    pub reason: Reason,
}

/// Why a file is not packed. It displays as a clause about the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Reason {
    /// It lies where mods have no files, or in a layer that is not declared.
    Outside,
    /// It is in an editor's format, such as `.png` or `.blend`.
    Art,
    /// It is text that does not compile to a bin.
    Text,
    /// It is a copy, such as a `.bak`.
    Backup,
    /// An editor or the system left it behind.
    Litter,
    /// A `.modignore` excludes it.
    Ignored,
    /// Another file has the same bytes, and stands for the same game file.
    Duplicate,
    /// It is text, and its bin is packed.
    Compiled,
    /// The game has the same bytes at the same path.
    SameAsGame,
}

impl Reason {
    pub(super) fn of(spare: Spare) -> Self {
        match spare {
            Spare::Art => Self::Art,
            Spare::Backup => Self::Backup,
            Spare::Text => Self::Text,
            _ => Self::Litter,
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Outside => "it is in no archive's folder of a declared layer",
            Self::Art => "it is source art",
            Self::Text => "it is text that is not compiled",
            Self::Backup => "it is a backup or a zip",
            Self::Litter => "an editor or the system left it",
            Self::Ignored => "a .modignore excludes it",
            Self::Duplicate => "another file gives the same bytes",
            Self::Compiled => "its bin is packed",
            Self::SameAsGame => "it equals the game's",
        })
    }
}

impl Fantome<'_> {
    pub(super) fn leave_out(&mut self, name: &str, reason: Reason) {
        self.left_out.push(LeftOut { name: name.to_owned(), reason });
    }

    /// Leaves out each file that is not accounted for. `used` are those from which other files were made.
    pub(super) fn name_the_rest(&mut self, own: &Mod, used: &[String]) {
        let packed = self
            .entries
            .values()
            .filter_map(|origin| if let Origin::File(name) = origin { Some(name) } else { None });
        let told: HashSet<_> =
            packed.chain(used).chain(self.left_out.iter().map(|file| &file.name)).collect();
        let ignored: HashSet<_> = own.ignored.iter().collect();
        let left_out = |name: &String| {
            let spare = Spare::of_path(name).filter(|spare| matches!(spare, Spare::Backup | Spare::Litter));
            let reason = if ignored.contains(name) {
                Reason::Ignored
            } else {
                spare.map_or(Reason::Outside, Reason::of)
            };
            LeftOut { name: name.clone(), reason }
        };
        let rest: Vec<_> =
            self.source.names().iter().filter(|name| !told.contains(name)).map(left_out).collect();
        self.left_out.extend(rest);
        self.left_out.sort();
    }

    /// Artists paint on an exported picture, and may take that for the texture.
    pub(super) fn note_edited_pictures(&mut self, own: &Mod) {
        let stem = |name: &str| {
            [".tex", ".dds"].iter().find_map(|ending| strip_suffix(name, ending)).map(str::to_ascii_lowercase)
        };
        let files = own.layers.iter().flat_map(|layer| layer.files());
        let textures: HashMap<_, _> =
            files.filter_map(|file| Some((stem(&file.name)?, base_name(&file.name)))).collect();
        for picture in self.left_out.iter().filter(|file| file.reason == Reason::Art) {
            let Some((own_stem, _)) = picture.name.rsplit_once('.') else { continue };
            let Some(texture) =
                textures.get(&stem(own_stem).unwrap_or_else(|| own_stem.to_ascii_lowercase()))
            else {
                continue;
            };
            let (picture, texture) = (quote(base_name(&picture.name)), quote(texture));
            self.notes.push(format!("{picture} looks like an edit of {texture}, but {CONVERT}: if you changed it, save it as {texture}"));
        }
    }
}
