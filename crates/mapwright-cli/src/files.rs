//! The single files that commands read and write.

use std::fs;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use mapwright::source::File;
use mapwright::{Limits, Opened};

/// Opens a regular file. Anything else is refused, since a pipe could keep the reader waiting for ever.
pub(crate) fn open(path: &Path) -> Result<File<'static>> {
    let attempt = || -> io::Result<File<'static>> {
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        Ok(File::new(BufReader::with_capacity(1 << 16, fs::File::open(path)?), metadata.len()))
    };
    attempt().with_context(|| format!("cannot read {}", path.display()))
}

/// Makes the file and any missing folders. An older file of that name stays whole until the new one is.
pub(crate) fn write(path: &Path, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let attempt = || -> io::Result<()> {
        let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // Made by `File`, so that it has the permissions of any other new file.
        let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        let mut out = BufWriter::new(&mut draft);
        content(&mut out)?;
        out.flush()?;
        drop(out);
        draft.persist(path)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// The file's extension in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether both paths lead to one file that exists.
pub(crate) fn are_same(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Refuses an output that would take the place of a file that a Coilbox map or an Ironlark mod is made of.
pub(crate) fn spare(map: &Opened, output: &Path) -> Result<()> {
    let is_own = map.is_made_of(output, &Limits::default());
    ensure!(!is_own, "{} is one of the map's own files; write to another", output.display());
    Ok(())
}
