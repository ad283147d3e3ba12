//! The single files that commands read and write.

use std::fs;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use mapwright::Options;
use mapwright::league::Names;
use mapwright::source::{File, Slashed, write};

use crate::interrupt;
use crate::terminal::Screen;

/// Where `-o` leads.
#[derive(Clone, Copy)]
pub(crate) struct Output<'a> {
    path: &'a Path,
    is_stdout: bool,
}

impl<'a> Output<'a> {
    /// If `path` is standard output, the screen gives way to it.
    pub(crate) fn new(path: &'a Path, screen: &mut Screen) -> Self {
        let is_stdout = is_stdout(path).unwrap_or(false);
        if is_stdout {
            *screen = Screen::stderr();
        }
        Self { path, is_stdout }
    }

    pub(crate) fn write(self, mut content: impl Read) -> Result<()> {
        if self.is_stdout {
            let copied = io::copy(&mut content, &mut io::stdout().lock());
            return copied.map(drop).with_context(|| format!("cannot write {}", self.path.slashed()));
        }
        // A pipe may wait for its reader for ever, and leaves nothing behind.
        let _deferred = (!write::is_stream(self.path)).then(interrupt::defer);
        Ok(write::file(self.path, content)?)
    }

    /// A file without a name, for content that is too large for memory. Give it to [`save`](Self::save).
    pub(crate) fn scratch(self) -> Result<fs::File> {
        Ok(write::scratch(self.path)?)
    }

    pub(crate) fn save(self, mut scratch: fs::File) -> Result<()> {
        scratch.rewind()?;
        self.write(scratch)
    }
}

#[cfg(unix)]
fn is_stdout(path: &Path) -> io::Result<bool> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;
    let (named, own) =
        (fs::metadata(path)?, fs::File::from(io::stdout().as_fd().try_clone_to_owned()?).metadata()?);
    Ok((named.dev(), named.ino()) == (own.dev(), own.ino()))
}

#[cfg(not(unix))]
fn is_stdout(_: &Path) -> io::Result<bool> {
    Ok(false)
}

/// A whole input, which is no larger than a map may be.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let (most, mut bytes) = (Options::default().limits.coilbox.max_total_bytes, Vec::new());
    let mut file = File::open(path)?;
    ensure!(file.len() <= most, "{} is past the limit of {most} bytes", path.slashed());
    file.read_to_end(&mut bytes).with_context(|| format!("cannot read {}", path.slashed()))?;

    Ok(bytes)
}

/// The lists that `--hashes` names.
pub(crate) fn names(lists: &[PathBuf]) -> Result<Names> {
    let mut names = Names::new();
    for path in lists {
        let cannot = || format!("cannot read {}", path.slashed());
        names
            .add_list(&String::from_utf8_lossy(&fs::read(path).with_context(cannot)?))
            .with_context(cannot)?;
    }
    Ok(names)
}

/// The file's extension in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
