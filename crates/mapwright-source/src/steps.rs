use std::path::{Component, Path, PathBuf};

use crate::Error;

/// The names of the folders from the top of the disk down to `path`, which need not exist.
///
/// A link keeps its own name, since that is the name by which a game knows it. Links are resolved only to settle `..`.
pub fn steps_to(path: impl AsRef<Path>) -> Result<Vec<String>, Error> {
    let path = path.as_ref();
    let absolute = std::path::absolute(path).map_err(|cause| Error::io(path.to_string_lossy(), cause))?;
    let mut whole = PathBuf::new();
    for step in absolute.components() {
        if step == Component::ParentDir {
            whole = whole.canonicalize().unwrap_or(whole);
            whole.pop();
        } else {
            whole.push(step);
        }
    }
    Ok(whole.iter().map(|step| step.to_string_lossy().into_owned()).collect())
}
