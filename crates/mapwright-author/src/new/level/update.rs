//! A new export in place of a mod's level.

use std::path::Path;

use mapwright_diagnostic::{Text, quote};
use mapwright_ironlark::Limits;
use mapwright_manifest::ironlark::codes::MANIFEST_TOML;
use mapwright_manifest::ironlark::{MapManifest, SpawnPoint, decode, file_in_mod};
use mapwright_source::{Memory, Source, write};

use super::{Error, LevelError, Options, build, hints, stamp};

/// A mod's rebuilt level.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Update {
    /// The name of the level's file, as `map.toml` gives it.
    pub level: String,
    /// That file, and a copy of the old one if it was edited by hand.
    pub files: Memory,
    /// What its author should know or do next, one sentence each.
    pub notes: Vec<String>,
    old: Memory,
}

impl Update {
    /// Writes all the files into the mod's folder, or none. A level that has changed since it was read is refused.
    pub fn write(&self, folder: impl AsRef<Path>) -> Result<(), write::Error> {
        write::changed_files(&self.old, &self.files, folder)
    }
}

/// Rebuilds the level of the mod `held` as [`ironlark_from`](super::ironlark_from) would, and leaves its manifests
/// alone. Check the mod afterwards, since its spawn points may no longer suit the level.
pub fn ironlark_update(
    source: &dyn Source,
    file: &str,
    held: &dyn Source,
    options: &Options,
    limits: &Limits,
) -> Result<Update, Error> {
    let (level, points) = level_and_spawns(held, limits)?;
    let mut built = build(source, file, &level, options, limits)?;
    hints::of(&built, &points).into_iter().for_each(|hint| built.notes.say(hint));
    let (mut old, mut files) = (Memory::new(), Memory::new());
    if held.contains(&level) {
        let bytes = held.read(&level, limits.geometry.max_file_bytes.saturating_mul(2))?.into_owned();
        if !stamp::is_as_written(&bytes) {
            let names =
                (1..).map(
                    |number| {
                        if number == 1 { format!("{level}.bak") } else { format!("{level}.{number}.bak") }
                    },
                );
            let backup = names.into_iter().find(|name| !held.contains(name)).unwrap_or_default();
            built
                .notes
                .say(format!("{level} was made or changed by another program, so it is kept as {backup}"));
            files.insert(backup, bytes.clone());
        }
        old.insert(&level, bytes);
    }
    if old.get(&level) != Some(&built.bytes) {
        built.notes.say("raise `version` in mod.toml before you share the map again");
    }
    files.insert(&level, built.bytes);
    Ok(Update { level, files, notes: built.notes.finish(), old })
}

fn level_and_spawns(held: &dyn Source, limits: &Limits) -> Result<(String, Vec<SpawnPoint>), Error> {
    let refuse = |why: String| Error::from(LevelError::NoMod(why));
    if !held.contains(MapManifest::FILE) {
        return Err(refuse("the folder has no map.toml, so there is no map to update".into()));
    }
    let bytes = held.read(MapManifest::FILE, limits.max_manifest_bytes)?;
    let mut findings = Vec::new();
    let text: Option<Text> = decode(MapManifest::FILE, &bytes).drain_into(&mut findings);
    let draft = text.as_ref().and_then(|text| MapManifest::draft(text).drain_into(&mut findings));
    // After a syntax error the name is only a guess.
    let draft = draft.filter(|_| !findings.iter().any(|finding| finding.is(&MANIFEST_TOML)));
    let named =
        draft.and_then(|draft| Some((file_in_mod(&draft.manifest.gltf)?, draft.manifest.spawn_points)));
    let Some((name, points)) = named else {
        let cause = findings.iter().find(|finding| finding.is_error()).map_or("", |finding| &finding.message);
        return Err(refuse(format!("map.toml does not say which file is the level: {cause}")));
    };
    if ![".glb", ".gltf"].iter().any(|end| name.to_lowercase().ends_with(end)) {
        return Err(refuse(format!(
            "map.toml names {} as the level, which is not a .glb or .gltf",
            quote(&name)
        )));
    }
    let in_other_case = held.names().iter().find(|other| other.eq_ignore_ascii_case(&name));
    Ok((in_other_case.filter(|_| !held.contains(&name)).cloned().unwrap_or(name), points))
}
