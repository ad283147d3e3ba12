//! The files under `docs` that a program makes: samples, pictures and the reference of codes.

use std::fs;
use std::path::Path;

use mapwright_source::{Folder, Memory, Source};

use crate::shell::root;
use crate::{Result, pictures, reference, samples};

/// A folder of `docs` that holds nothing but generated files.
const SAMPLES: &str = "samples/";

/// Writes files by their paths below `docs`.
pub(crate) fn write(files: &Memory) -> Result {
    write_to(&root().join("docs"), files)?;
    files.names().iter().for_each(|name| eprintln!("wrote docs/{name}"));
    Ok(())
}

pub(crate) fn write_to(folder: &Path, files: &Memory) -> Result {
    for (name, bytes) in files.iter() {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, bytes)?;
    }
    Ok(())
}

/// The pages and pictures that `cargo xtask docs` makes.
pub(crate) fn docs() -> Result<Memory> {
    let (page, pictures) = (reference::page()?, pictures::files()?);
    Ok(page.iter().chain(pictures.iter()).collect())
}

/// Fails unless `docs` holds what the generators make today.
pub(crate) fn verify() -> Result {
    let docs = Folder::new(root().join("docs"))?;
    for (task, files) in [("samples", samples::files()?), ("docs", self::docs()?)] {
        let differs =
            |&(name, bytes): &(&str, &[u8])| !docs.read(name, u64::MAX).is_ok_and(|held| *held == *bytes);
        if let Some((name, _)) = files.iter().find(differs) {
            return Err(format!("docs/{name} is out of date; run `cargo xtask {task}`").into());
        }
        let stray = |name: &&String| task == "samples" && name.starts_with(SAMPLES) && !files.contains(name);
        if let Some(name) = docs.names().iter().find(stray) {
            return Err(format!("docs/{name} is not part of a sample; remove it").into());
        }
    }
    Ok(())
}
