//! Which changes on disk could change a job's result.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecursiveMode};

/// Paths are held without links, as events give them.
#[derive(Default)]
pub(super) struct Relevance {
    folders: Vec<(PathBuf, RecursiveMode)>,
    inputs: HashSet<PathBuf>,
    output: Option<PathBuf>,
    /// Whether each other file was there at its last event, in this round or an earlier one.
    existed: HashMap<PathBuf, bool>,
}

impl Relevance {
    pub(super) fn begin(
        &mut self,
        folders: &[(PathBuf, RecursiveMode)],
        inputs: &[PathBuf],
        output: Option<&Path>,
    ) {
        self.folders = folders.to_vec();
        self.inputs = inputs.iter().flat_map(|input| input.canonicalize()).collect();
        self.output = output.and_then(|output| output.canonicalize().ok());
    }

    /// Whether a change to that file sends an event.
    pub(super) fn is_watched(&self, file: &Path) -> bool {
        let Ok(file) = file.canonicalize() else { return false };
        self.folders.iter().any(|(folder, mode)| match mode {
            RecursiveMode::Recursive => file.starts_with(folder),
            RecursiveMode::NonRecursive => file.parent() == Some(folder),
        })
    }

    /// The paths of an event that count. If events were lost, any folder may have changed.
    pub(super) fn changed(&mut self, event: &Event) -> Vec<PathBuf> {
        if event.need_rescan() {
            return self.folders.iter().map(|(folder, _)| folder.clone()).collect();
        }
        event.paths.iter().filter(|path| self.counts(path, event.kind)).cloned().collect()
    }

    /// The bytes of a file that was not read cannot matter, be it a log of this very job. Its name can.
    fn counts(&mut self, path: &Path, kind: EventKind) -> bool {
        if self.inputs.contains(path) {
            return true;
        }
        if self.is_hidden(path) || self.output.as_deref() == Some(path) {
            return false;
        }
        let is_rename = matches!(kind, EventKind::Modify(ModifyKind::Name(_)));
        if path.is_dir() {
            return !kind.is_modify()
                || is_rename
                || matches!(kind, EventKind::Modify(ModifyKind::Metadata(_)));
        }
        // Some systems repeat a file's creation with each later write. A link may lead elsewhere now.
        let exists = path.exists();
        (!kind.is_modify() || is_rename)
            && (self.existed.insert(path.to_owned(), exists) != Some(exists) || path.is_symlink())
    }

    /// Editors' swap files, version control and our own half-written output.
    fn is_hidden(&self, path: &Path) -> bool {
        let mut below = self.folders.iter().filter_map(|(folder, _)| path.strip_prefix(folder).ok());
        below.all(|rest| rest.iter().any(|step| step.as_encoded_bytes().starts_with(b".")))
    }
}
