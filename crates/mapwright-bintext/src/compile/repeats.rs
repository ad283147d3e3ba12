//! Fields and objects that are given twice.

use std::ops::Range;

use mapwright_container::NameHash;

use super::fault::{Fault, Trust, shown};
use super::parser::Parser;
use crate::codes::TEXT_REPEATED;

/// A field or an object that has been read.
pub(super) struct Named {
    pub(super) name: NameHash,
    pub(super) name_at: Range<usize>,
    /// Where its value ends.
    pub(super) end: usize,
}

impl Parser<'_> {
    /// Takes the names from number `first` on off the stack, and tells of those that are repeated.
    #[inline]
    pub(super) fn close_names(&mut self, first: usize) {
        self.named[first..].sort_unstable_by_key(|named| (named.name, named.end));
        for index in first + 1..self.named.len() {
            if self.named[index - 1].name == self.named[index].name {
                self.tell(self.repeated(&self.named[index - 1], &self.named[index]));
            }
        }
        self.named.truncate(first);
    }

    #[cold]
    fn repeated(&self, earlier: &Named, later: &Named) -> Fault {
        let name = shown(&self.text[later.name_at.clone()]);
        let (message, help) = match self.depth {
            0 => (
                format!("there are two objects with the path {name}"),
                "give one a path of its own, or remove it",
            ),
            _ => (
                format!("the field {name} is given twice"),
                "keep the value that you want, and remove the other",
            ),
        };
        let fault = Fault::new(&TEXT_REPEATED, later.name_at.clone(), message, help);
        let [old, new] = [earlier, later].map(|named| named.name_at.start..named.end);
        // Repeats within these two have fixes of their own, which one of the whole would overlap.
        let is_same = self.text[old.clone()] == self.text[new] && !self.text[old.clone()].contains('\n');
        let trust = if is_same { Trust::Certain } else { Trust::Guess };
        let fault = fault.fix(trust, "remove the earlier one", [(with_line(self.text, old), "")]);
        fault.related(earlier.name_at.clone(), "the earlier one")
    }
}

/// What to delete to remove an item: also the comma after it, and its lines if it has them to itself.
pub(super) fn with_line(text: &str, item: Range<usize>) -> Range<usize> {
    const BLANKS: [char; 3] = [' ', '\t', '\r'];
    let before = text[..item.start].trim_end_matches(BLANKS);
    let after = text[item.end..].trim_start_matches(BLANKS);
    let after =
        after.strip_prefix(',').filter(|_| item.len() > 1).unwrap_or(after).trim_start_matches(BLANKS);
    match after.strip_prefix('\n') {
        Some(next) if before.ends_with('\n') => before.len()..text.len() - next.len(),
        Some(_) => item.start..text[..text.len() - after.len()].trim_end_matches(BLANKS).len(),
        None => item.start..text.len() - after.len(),
    }
}
