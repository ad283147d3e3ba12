use std::collections::BTreeMap;

use mapwright_diagnostic::{Checked, Text};

use super::document::{accepted, draft};
use super::{Declares, Draft, ModId, Requirement, Version, mod_reader, write};

/// A `mod.toml`, which makes a folder a mod.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModManifest {
    /// The version that joiners must match.
    pub version: Version,
    /// Whether `kind` is `"pack"`: a mod that only pins other mods.
    pub is_pack: bool,
    /// Free text for people.
    pub description: Option<String>,
    /// The mods that a session must enable with this one.
    pub needs: BTreeMap<ModId, Requirement>,
    /// What the mod brings.
    pub declares: Declares,
    /// The other keys of `[mod]`, each with its value as TOML, kept so that writing loses none.
    pub(super) ignored: BTreeMap<String, String>,
}

impl ModManifest {
    /// The name of the file.
    pub const FILE: &str = "mod.toml";

    /// The smallest manifest: a version and nothing else.
    pub fn new(version: Version) -> Self {
        Self {
            version,
            is_pack: false,
            description: None,
            needs: BTreeMap::new(),
            declares: Declares::default(),
            ignored: BTreeMap::new(),
        }
    }

    /// Reads the file and reports every problem in it. There is a value only if none is an error.
    ///
    /// A mod may not need itself, which only [`draft`](Self::draft), given the id, can tell.
    pub fn parse(file: &str, bytes: &[u8]) -> Checked<Self> {
        accepted(file, bytes, |text| Self::draft(text, None))
    }

    /// As [`parse`](Self::parse) for the mod of that `id`, but with a value whenever the version is valid.
    ///
    /// The draft knows the places of `mod.kind`, `declares.server` and `declares.client`, and of each
    /// `declares.sounds[N]` and `declares.archetype[N].scene` that it holds.
    pub fn draft<'t>(text: &'t Text<'t>, id: Option<&ModId>) -> Checked<Draft<'t, Self>> {
        draft(text, |reader, root| mod_reader::read(reader, root, id))
    }

    /// The file's text, in TOML 1.0, without the keys that have their default.
    pub fn to_toml(&self) -> String {
        write::mod_manifest(self)
    }
}
