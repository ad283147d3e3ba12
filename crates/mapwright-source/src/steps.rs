//! The steps of a path as the disk spells them, which where letter case is ignored need not be as they were typed.

use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};

use mapwright_core::Slashed;

use crate::Error;

/// The names of the folders from the top of the disk down to `path`, which need not exist, [as on disk](as_on_disk).
///
/// A link keeps its own name, since that is the name by which a game knows it. Links are resolved only to settle `..`.
pub fn steps_to(path: impl AsRef<Path>) -> Result<Vec<String>, Error> {
    let path = path.as_ref();
    let absolute = std::path::absolute(path).map_err(|cause| Error::io(path.slashed(), cause))?;
    let mut whole = PathBuf::new();
    for step in absolute.components() {
        if step == Component::ParentDir {
            whole = whole.canonicalize().unwrap_or(whole);
            whole.pop();
        } else {
            whole.push(step);
            if let Some(name) = long_name(&whole) {
                whole.set_file_name(name);
            }
        }
    }
    Ok(as_on_disk(whole).iter().map(|step| step.to_string_lossy().into_owned()).collect())
}

/// The path with each step that exists in the letter case that its folder lists it in. Links are not resolved.
pub fn as_on_disk(path: impl AsRef<Path>) -> PathBuf {
    let (path, mut spelt) = (path.as_ref(), PathBuf::new());
    for step in path.components() {
        spelt.push(step);
        if let (Component::Normal(_), Some(name)) = (step, other_spelling(&spelt)) {
            spelt.set_file_name(name);
        }
    }
    // Taking a path apart drops a slash at its end.
    if spelt == path { path.to_owned() } else { spelt }
}

/// Whether `folder` holds something at the `/`-separated `name`, in exactly that letter case.
pub fn exists_exactly(folder: &Path, name: &str) -> bool {
    let path = folder.join(name);
    path.exists() && path.ancestors().take(name.split('/').count()).all(|step| other_spelling(step).is_none())
}

/// The name under which the last step is listed, if that is not the one in `path`.
fn other_spelling(path: &Path) -> Option<OsString> {
    let typed = path.file_name()?.to_str()?;
    let lower = typed.to_lowercase();
    // Listing a folder is slow, and needless unless it has the name in another case too.
    let other = if typed == lower { typed.to_ascii_uppercase() } else { lower.clone() };
    fs::symlink_metadata(path).and_then(|_| fs::symlink_metadata(path.with_file_name(other))).ok()?;
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    let mut found = None;
    for name in fs::read_dir(folder).ok()?.flatten().map(|entry| entry.file_name()) {
        if name == typed {
            return None;
        } else if name.to_str().is_some_and(|name| name.to_lowercase() == lower) {
            found = Some(name);
        }
    }
    found
}

/// The name that a short one of Windows, such as `LANTER~1`, stands for.
fn long_name(path: &Path) -> Option<OsString> {
    let is_short =
        cfg!(windows) && path.file_name()?.as_encoded_bytes().contains(&b'~') && !path.is_symlink();
    Some(is_short.then(|| path.canonicalize())?.ok()?.file_name()?.to_owned())
}
