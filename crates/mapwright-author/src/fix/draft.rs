//! Copies of the files that fixes touch, edited in memory.

use std::collections::{BTreeMap, BTreeSet};

use mapwright_diagnostic::{Edit, Fix, apply_edits};
use mapwright_source::{Error, Overlay, Source};

use super::{Applied, Fixed};

/// More than any reader takes by default.
const MOST_BYTES: u64 = 1 << 30;

pub(super) struct Draft<'a> {
    source: &'a dyn Source,
    loaded: BTreeSet<String>,
    fixed: Fixed,
}

impl<'a> Draft<'a> {
    pub(super) fn new(source: &'a dyn Source) -> Self {
        Self { source, loaded: BTreeSet::new(), fixed: Fixed::default() }
    }

    /// Copies the files that `fixes` edit, and says whether any was new to the draft.
    pub(super) fn load(&mut self, fixes: &[&Fix]) -> Result<bool, Error> {
        let before = self.loaded.len();
        for Edit { file, .. } in fixes.iter().flat_map(|fix| &fix.edits) {
            if self.loaded.insert(file.clone()) && self.source.contains(file) {
                self.fixed.originals.insert(file, self.source.read(file, MOST_BYTES)?);
            }
        }
        Ok(self.loaded.len() > before)
    }

    /// Applies all of the loaded `fixes`, or none. The error is the file that they do not fit.
    pub(super) fn apply<'f>(&mut self, fixes: &[&'f Fix]) -> Result<(), &'f str> {
        let mut by_file: BTreeMap<&str, Vec<&Edit>> = BTreeMap::new();
        for edit in fixes.iter().flat_map(|fix| &fix.edits) {
            by_file.entry(&edit.file).or_default().push(edit);
        }
        let Fixed { fixes: applied, files, originals } = &mut self.fixed;
        let edited = by_file.into_iter().map(|(file, edits)| {
            let bytes = files.get(file).or(originals.get(file)).unwrap_or_default();
            apply_edits(bytes, edits)
                .filter(|_| !self.source.is_link(file))
                .map(|bytes| (file, bytes))
                .ok_or(file)
        });
        for (file, bytes) in edited.collect::<Result<Vec<_>, _>>()? {
            files.insert(file, bytes);
        }
        for fix in fixes {
            let names: BTreeSet<&String> = fix.edits.iter().map(|edit| &edit.file).collect();
            applied.extend(
                names.into_iter().map(|file| Applied { file: file.clone(), change: past(&fix.title) }),
            );
        }
        Ok(())
    }

    pub(super) fn source(&self) -> impl Source {
        Overlay::new(Overlay::new(self.source, &self.fixed.originals), &self.fixed.files)
    }

    pub(super) fn is_changed(&self) -> bool {
        !self.fixed.fixes.is_empty()
    }

    pub(super) fn finish(mut self) -> Fixed {
        for name in self.loaded.iter().filter(|name| !self.fixed.files.contains(name)) {
            self.fixed.originals.remove(name);
        }
        self.fixed
    }
}

/// Each fix whose edits neither overlap nor touch those of an earlier one. Two that touch could each count on a
/// comma that the other removes.
pub(super) fn apart<'a>(fixes: impl Iterator<Item = &'a Fix>) -> Vec<&'a Fix> {
    let mut ends: BTreeMap<(&str, usize), usize> = BTreeMap::new();
    let mut chosen = Vec::new();
    for fix in fixes.filter(|fix| !fix.edits.is_empty()) {
        let is_free = |Edit { file, bytes, .. }: &'a Edit| {
            let last_before = ends.range((&**file, 0)..=(&**file, bytes.end)).next_back();
            last_before.is_none_or(|(_, &end)| end < bytes.start)
        };
        if fix.edits.iter().all(is_free) {
            for Edit { file, bytes, .. } in &fix.edits {
                let end = ends.entry((file, bytes.start)).or_default();
                *end = bytes.end.max(*end);
            }
            chosen.push(fix);
        }
    }
    chosen
}

/// A title starts with a regular verb.
fn past(title: &str) -> String {
    let (verb, rest) = title.split_at(title.find(' ').unwrap_or(title.len()));
    format!("{}ed{rest}", verb.strip_suffix('e').unwrap_or(verb))
}
