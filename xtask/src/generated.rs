//! The files under `docs` that a program makes: samples, pictures and the reference of codes.

use std::fs;

use mapwright_source::{Folder, Memory, Source};

use crate::shell::root;
use crate::{Result, samples};

/// A folder of `docs` that holds nothing but generated files.
const SAMPLES: &str = "samples/";

/// Writes files by their paths below `docs`.
pub(crate) fn write(files: &Memory) -> Result {
    for (name, bytes) in files.iter() {
        let path = root().join("docs").join(name);
        fs::create_dir_all(path.parent().unwrap_or(root()))?;
        fs::write(path, bytes)?;
        eprintln!("wrote docs/{name}");
    }
    Ok(())
}

/// Fails unless `docs` holds what the generators make today.
pub(crate) fn verify() -> Result {
    let docs = Folder::new(root().join("docs"))?;
    for (task, files) in [("samples", samples::files()?)] {
        let differs =
            |&(name, bytes): &(&str, &[u8])| !docs.read(name, u64::MAX).is_ok_and(|held| *held == *bytes);
        if let Some((name, _)) = files.iter().find(differs) {
            return Err(format!("docs/{name} is out of date; run `cargo xtask {task}`").into());
        }
        let stray = |name: &&String| task == "samples" && name.starts_with(SAMPLES) && !files.contains(name);
        if let Some(name) = docs.names().iter().find(stray) {
            return Err(format!("docs/{name} is no part of a sample; remove it").into());
        }
    }
    Ok(())
}
