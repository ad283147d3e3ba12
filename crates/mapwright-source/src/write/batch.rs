//! Files that are written in full before any takes its place.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::Error;

/// Unless it is committed, it removes all that it made.
#[derive(Default)]
pub(super) struct Batch {
    staged: Vec<Staged>,
    /// The new folders and files, in the order made.
    made: Vec<PathBuf>,
}

struct Staged {
    content: TempPath,
    target: PathBuf,
    is_new: bool,
}

impl Batch {
    pub(super) fn add(&mut self, path: &Path, content: impl Read) -> Result<(), Error> {
        let target = super::target(path)?;
        super::ensure_creatable(&target)?;
        self.make_folders(parent(&target)).map_err(Error::at(path))?;
        let old = fs::metadata(&target).ok();
        if old.as_ref().is_some_and(|old| old.is_file() && old.permissions().readonly()) {
            return Err(Error::ReadOnly(path.to_owned()));
        }
        let content =
            stage(&without_length_limit(&target), old.as_ref(), content).map_err(Error::at(path))?;
        self.staged.push(Staged { content, target, is_new: old.is_none() });
        Ok(())
    }

    /// New files go first, since only they can be taken back.
    pub(super) fn commit(mut self) -> Result<(), Error> {
        self.staged.sort_by_key(|file| file.is_new);
        while let Some(Staged { content, target, is_new }) = self.staged.pop() {
            content
                .persist(without_length_limit(&target))
                .map_err(|failure| Error::at(&target)(failure.error))?;
            self.made.extend(is_new.then_some(target));
        }
        self.made.clear();
        Ok(())
    }

    fn make_folders(&mut self, folder: &Path) -> io::Result<()> {
        let is_missing = |folder: &&Path| *folder != Path::new("") && !folder.exists();
        let missing: Vec<&Path> = folder.ancestors().take_while(is_missing).collect();
        for folder in missing.into_iter().rev() {
            fs::create_dir_all(folder)?;
            self.made.push(folder.to_owned());
        }
        Ok(())
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.staged.clear();
        for path in self.made.iter().rev() {
            // The failure that led here is the one to report.
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}

/// `tempfile` hands a path to Windows as it is, where only one that starts with `\\?\` may pass 260 characters.
fn without_length_limit(path: &Path) -> PathBuf {
    let whole = || Some(parent(path).canonicalize().ok()?.join(path.file_name()?));
    cfg!(windows).then(whole).flatten().unwrap_or_else(|| path.to_owned())
}

fn stage(target: &Path, old: Option<&fs::Metadata>, mut content: impl Read) -> io::Result<TempPath> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(".mapwright-");
    let staged = match old {
        Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        // Private until it has the old file's permissions.
        Some(_) => builder.tempfile_in(parent(target)),
        None => builder.make_in(parent(target), |path| fs::File::create_new(path)),
    };
    // The error's own text has the temporary name, which would mean nothing to the user.
    let mut staged = staged.map_err(|error| error.kind())?;
    let file = staged.as_file_mut();
    io::copy(&mut content, file)?;
    if let Some(old) = old {
        keep_owner(file, old);
        file.set_permissions(old.permissions())?;
        // A power cut must not swap the old bytes for none.
        file.sync_all()?;
    }
    Ok(staged.into_temp_path())
}

/// As far as the user may: only root gives a file away.
#[cfg(unix)]
fn keep_owner(file: &fs::File, old: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(file, None, Some(old.gid())));
}

#[cfg(not(unix))]
fn keep_owner(_: &fs::File, _: &fs::Metadata) {}

pub(super) fn parent(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}
