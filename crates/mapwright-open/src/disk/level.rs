//! An Ironlark mod on disk, made or rebuilt from a glTF file.

use std::path::Path;

use mapwright_author::new;
use mapwright_ironlark::ModId;
use mapwright_source::{Memory, Source, as_on_disk, steps_to, write};

use super::beside::Beside;
use super::tree::DiskTree;
use crate::tree::Links;
use crate::{Error, Opened, Options};

/// A mod that has been made, and is still to be [written](Self::write).
pub struct Playable {
    /// The files that are new or replaced.
    pub files: Memory,
    /// What its author should know or do next, one sentence each.
    pub notes: Vec<String>,
    update: Option<new::Update>,
}

impl Playable {
    /// Refuses a folder in `workshop/<author>/` that gives no valid id. One elsewhere gives none, and will do.
    pub fn check_folder(folder: impl AsRef<Path>) -> Result<(), Error> {
        let steps = steps_to(&folder)?;
        let [.., top, author, name] = &steps[..] else { return Ok(()) };
        let Some(fault) = ModId::new(author, name).err().filter(|_| top == "workshop") else { return Ok(()) };
        let help = match ModId::nearest_name(author).zip(ModId::nearest_name(name)) {
            Some((author, name)) => format!("make it in workshop/{author}/{name}"),
            None => fault.help,
        };
        Err(Error::InvalidId { path: folder.as_ref().into(), problem: fault.problem, help })
    }

    /// A new mod for `folder`, of the glTF file at `level`. A folder that has a map already, or gives an invalid id, is refused.
    pub fn new(level: impl AsRef<Path>, folder: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        Self::check_folder(&folder)?;
        let mut wanted = wanted(folder.as_ref(), options)?;
        let existing = write::target(&folder)?;
        if existing.is_dir() {
            let held = DiskTree::shallow(existing).list("", Links::Followed)?;
            if held.contains("map.toml") {
                return Err(Error::Occupied { path: folder.as_ref().into(), manifest: "map.toml".into() });
            }
            wanted.present = held.names().iter().map(|name| (name, [])).collect();
        }
        let (source, file) = input(level.as_ref(), options)?;
        let made = new::ironlark_from(&source, &file, &wanted, &options.limits.ironlark)?;
        Ok(Self { files: made.files, notes: made.notes, update: None })
    }

    /// The mod in `folder`, with its level rebuilt from the glTF file at `level`. That file is never the one replaced.
    pub fn update(
        level: impl AsRef<Path>,
        folder: impl AsRef<Path>,
        options: &Options,
    ) -> Result<Self, Error> {
        let folder = folder.as_ref();
        let held: Box<dyn Source> = match folder.is_dir() {
            true => Box::new(DiskTree::new(folder).list("", Links::Followed)?),
            false => Box::new(Memory::new()),
        };
        let (source, file) = input(level.as_ref(), options)?;
        let update =
            new::ironlark_update(&source, &file, &held, &wanted(folder, options)?, &options.limits.ironlark)?;
        options.inputs.add(level.as_ref(), "both the export and the level that is made of it");
        options.inputs.protect(folder.join(&update.level))?;
        Ok(Self { files: update.files.clone(), notes: update.notes.clone(), update: Some(update) })
    }

    /// Writes all the files or none, and gives the map as it then lies in `folder`.
    pub fn write(&self, folder: impl AsRef<Path>, options: &Options) -> Result<Opened, Error> {
        let Some(update) = &self.update else { return super::create(&self.files, folder, options) };
        update.write(&folder)?;
        super::open(folder.as_ref().join("map.toml"), None, options)
    }
}

fn wanted(folder: &Path, options: &Options) -> Result<new::Options, Error> {
    let mut wanted = new::Options::new(steps_to(folder)?.pop().unwrap_or_default());
    wanted.body = options.body;
    Ok(wanted)
}

fn input(level: &Path, options: &Options) -> Result<(Beside, String), Error> {
    // For the system's own words on a file that is missing, or is a folder.
    mapwright_source::File::open(level)?;
    let level = &*as_on_disk(level);
    let file =
        level.file_name().and_then(|name| name.to_str()).ok_or_else(|| Error::NotUnicode(level.into()))?;
    Ok((Beside::new(level.parent().unwrap_or(level).into(), options.inputs.clone()), file.to_owned()))
}
