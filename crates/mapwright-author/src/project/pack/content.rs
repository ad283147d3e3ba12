//! The game files of each layer.

use std::collections::{HashMap, HashSet};

use mapwright_container::wad::Wad;
use mapwright_container::{Archive, ModName, PathHash};
use mapwright_diagnostic::quote;
use mapwright_league::{Game, Layer, Mod, ModFile, Part, Spare};
use mapwright_source::same_content;

use super::unchanged::Original;
use super::{Fantome, Origin, Reason};
use crate::project::Error;
use crate::project::names::{Taken, archive_folder};

/// The names and the entries that one folder of the zip has so far.
type Folder = (Taken, HashMap<PathHash, Origin>);

impl Fantome<'_> {
    pub(super) fn add_content(&mut self, own: &Mod, game: Option<&Game>) -> Result<(), Error> {
        let mut original = game.map(|game| Original::new(game, self.limits));
        // The entries that the layers so far replace. A later layer needs the game's own bytes to undo such a change.
        let mut changed = HashSet::new();
        for layer in &own.layers {
            let (mut folders, mut own_changes) = (HashMap::<String, (String, Folder)>::new(), Vec::new());
            for part in &layer.parts {
                let name = folder_of(layer, part)?;
                let is_new = !folders.contains_key(&name.to_ascii_lowercase());
                if !is_new && (part.is_packed() || self.entries.contains_key(&name)) {
                    return Err(Error::Refused(format!(
                        "the layer {} has {} twice; remove one",
                        quote(&layer.name),
                        quote(&name)
                    )));
                }
                let (name, folder) =
                    folders.entry(name.to_ascii_lowercase()).or_insert((name, Folder::default()));
                if part.is_packed() {
                    let wad = Wad::open(self.source.open(&part.name)?, &self.limits.container);
                    own_changes.extend(wad.map_err(Error::archive(&part.name))?.paths());
                    self.entries.insert(name.clone(), Origin::File(part.name.clone()));
                    self.notes.extend(game.map(|_| {
                        format!("{} is packed whole, with any files that equal the game's", quote(&part.name))
                    }));
                }
                for file in self.game_files(part, original.as_mut())? {
                    if !self.is_first_of_its_entry(file, &mut folder.1)? {
                        continue;
                    }
                    let (hash, origin) = (file.target(), origin_of(file));
                    if let Some(original) = original.as_mut().filter(|_| !changed.contains(&hash))
                        && original.equals(part, hash, self.open_origin(&origin)?, &file.name)?
                    {
                        self.leave_out(&file.name, Reason::SameAsGame);
                        continue;
                    }
                    let compiled = file.compiled_path();
                    let path = compiled.as_deref().unwrap_or(&file.path);
                    // A file that the game has under the name of a picture is packed under that name.
                    let keeps_name = Spare::of_path(path).is_some() && folder.0.take(path);
                    let path = if keeps_name {
                        path.to_owned()
                    } else {
                        folder.0.game_file(hash, Some(path), "dat")
                    };
                    if compiled.is_some() {
                        self.leave_out(&file.name, Reason::Compiled);
                    }
                    self.entries.insert(format!("{name}/{path}"), origin);
                    own_changes.push(hash);
                }
            }
            changed.extend(own_changes);
        }
        self.note_edited_pictures(own);
        Ok(())
    }

    /// The files of a folder that stand for the game's, the texts first. The others are left out.
    fn game_files<'p>(
        &mut self,
        part: &'p Part,
        mut original: Option<&mut Original>,
    ) -> Result<Vec<&'p ModFile>, Error> {
        let mut files: Vec<_> = part.files.iter().collect();
        for (file, spare) in &part.spare {
            // A name such as `<hash>.png` is an export of the entry, and not the entry itself.
            let is_by_path = PathHash::from_file_name(&file.path).is_none();
            match original
                .as_mut()
                .filter(|_| is_by_path)
                .map(|original| original.has(file.hash))
                .transpose()?
            {
                Some(true) => files.push(file),
                _ => self.leave_out(&file.name, Reason::of(*spare)),
            }
        }
        files.sort_by_key(|file| file.compiled_path().is_none());
        Ok(files)
    }

    /// Whether no earlier file of the folder stands for the same entry. One that does must have the same bytes.
    fn is_first_of_its_entry(
        &mut self,
        file: &ModFile,
        entries: &mut HashMap<PathHash, Origin>,
    ) -> Result<bool, Error> {
        let Some(first @ (Origin::File(other) | Origin::Text(other))) = entries.get(&file.target()) else {
            entries.insert(file.target(), origin_of(file));
            return Ok(true);
        };
        let origin = origin_of(file);
        let is_same = same_content(self.open_origin(first)?, self.open_origin(&origin)?);
        if !is_same.map_err(|cause| mapwright_source::Error::io(&file.name, cause))? {
            let (first, second) = (quote(other), quote(&file.name));
            return Err(Error::Refused(format!(
                "{first} and {second} differ, but stand for the same game file; remove one"
            )));
        }
        self.leave_out(&file.name, Reason::Duplicate);
        Ok(false)
    }
}

fn origin_of(file: &ModFile) -> Origin {
    let name = file.name.clone();
    if file.compiled_path().is_some() { Origin::Text(name) } else { Origin::File(name) }
}

fn folder_of(layer: &Layer, part: &Part) -> Result<String, Error> {
    let refused = |why: &str| Err(Error::Refused(format!("{} cannot be packed: {why}", quote(&part.name))));
    match part.archive.as_deref().map(archive_folder) {
        None if layer.is_base() => Ok("RAW".to_owned()),
        None => refused(
            "only the base of a .fantome has raw files; rename the folder after an archive, such as Map11.wad.client",
        ),
        Some(archive) if layer.is_base() => Ok(format!("WAD/{archive}")),
        Some(archive) if ModName::is_layer(&layer.name) => Ok(format!("WAD_{}/{archive}", layer.name)),
        Some(_) => refused("a layer's name may have only ASCII letters, digits, - and _"),
    }
}
