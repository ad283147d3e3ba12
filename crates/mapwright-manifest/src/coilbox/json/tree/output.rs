//! From the changed tree to edits of the file.

use std::borrow::Cow;
use std::ops::Range;

use mapwright_diagnostic::Edit;

use super::{JsonNode, JsonTree, slice};

impl JsonTree<'_> {
    /// The edits that make all the changes so far to the text that was parsed, in order. None overlap.
    pub fn edits(&self, file: &str) -> Vec<Edit> {
        let mut output =
            Output { file, text: self.text, kept: self.span.start, new: String::new(), edits: vec![] };
        self.write(self.root(), &mut output);
        output.keep(self.span.end..self.span.end);
        output.edits
    }

    fn write(&self, node: JsonNode, output: &mut Output<'_>) {
        let slot = &self.slots[node.0];
        [&slot.gap, &slot.key, &slot.colon].into_iter().for_each(|text| output.push(text));
        match slot.entries.as_ref().filter(|_| self.is_list(node) || self.is_object(node)) {
            None => output.push(&slot.value),
            Some(entries) => {
                output.push(&slice(&slot.value, 0..1));
                for entry in std::iter::successors(entries.first, |entry| self.slots[entry.0].next) {
                    self.write(entry, output);
                }
                output.push(&entries.tail);
                output.push(&slice(&slot.value, slot.value.len() - 1..slot.value.len()));
            }
        }
    }
}

struct Output<'a> {
    file: &'a str,
    text: &'a str,
    /// The end of the last bytes that stay.
    kept: usize,
    /// What has been written since.
    new: String,
    edits: Vec<Edit>,
}

impl Output<'_> {
    #[allow(clippy::ptr_arg, reason = "only borrowed text is still in the file")]
    fn push(&mut self, piece: &Cow<'_, str>) {
        let start = piece.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr());
        match piece {
            Cow::Borrowed(piece) if !piece.is_empty() && (self.kept..self.text.len()).contains(&start) => {
                self.keep(start..start + piece.len())
            }
            _ => self.new.push_str(piece),
        }
    }

    fn keep(&mut self, bytes: Range<usize>) {
        let (old, new) = (self.kept..bytes.start, std::mem::take(&mut self.new));
        // Nearly always both are empty, and `memcmp` is very slow on a string that has no memory.
        let differs = if new.is_empty() { !old.is_empty() } else { self.text[old.clone()] != new };
        if differs {
            self.edits.push(Edit::replace(self.file, old, new));
        }
        self.kept = bytes.end;
    }
}
