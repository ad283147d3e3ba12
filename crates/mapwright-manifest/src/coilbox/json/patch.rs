//! A fix in the making, whose offsets still count in the decoded text.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

/// Bytes of the text, and what takes their place.
pub(crate) type Splice = (Range<usize>, String);

/// [`Input::fix`](super::Input::fix) turns it into a fix of the file as stored.
#[derive(Clone)]
pub(crate) struct Patch {
    pub(super) title: String,
    pub(super) is_certain: bool,
    pub(super) splices: Vec<Splice>,
    /// The start of the object that gains a key, and that key.
    new_key: Option<(usize, String)>,
}

impl Patch {
    /// A suggestion.
    pub(crate) fn new(title: impl Into<String>, splices: impl IntoIterator<Item = Splice>) -> Self {
        Self { title: title.into(), is_certain: false, splices: splices.into_iter().collect(), new_key: None }
    }

    pub(crate) fn certain(self) -> Self {
        self.certain_if(true)
    }

    pub(crate) fn certain_if(self, is_certain: bool) -> Self {
        Self { is_certain, ..self }
    }

    pub(super) fn adding(self, object: usize, key: &str) -> Self {
        Self { new_key: Some((object, key.into())), ..self }
    }

    /// One suggestion that makes all these changes. One that overlaps an earlier one, or would add the same
    /// key, is left for the next check to offer.
    pub(super) fn combine(mut patches: Vec<Self>) -> Option<Self> {
        patches.sort_by_key(|patch| patch.splices.first().map(|(bytes, _)| bytes.start));
        let mut all = Self::new(&patches.first()?.title, []);
        let (mut taken, mut new_keys, mut titles) = (BTreeSet::new(), HashSet::new(), HashSet::new());
        for patch in patches {
            let overlaps = patch.splices.iter().any(|(bytes, _)| {
                taken.range(..(bytes.end, 0)).next_back().is_some_and(|&(_, end)| end > bytes.start)
            });
            if !overlaps && patch.new_key.is_none_or(|key| new_keys.insert(key)) {
                taken.extend(patch.splices.iter().map(|(bytes, _)| (bytes.start, bytes.end)));
                all.splices.extend(patch.splices);
                titles.insert(patch.title);
            }
        }
        if titles.len() > 1 {
            all.title = format!("{} (and {} more)", all.title, titles.len() - 1);
        }
        Some(all)
    }
}
