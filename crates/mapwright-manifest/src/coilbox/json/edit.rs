//! Changes to valid JSON that leave it valid and keep its layout.

use std::ops::{ControlFlow, Range};

use mapwright_core::json::{self, Raw, SPACE};
use mapwright_diagnostic::quote;

use super::Node;
use super::patch::{Patch, Splice};
use crate::coilbox::names::guess_color;

/// Bytes of the longest string or indent that a fix repeats, since there may be a fix for each of its uses.
const LONGEST_COPY: usize = 1024;

/// A key and its value. Of a repeated key, the last.
#[derive(Clone, Copy)]
pub(crate) struct Member<'a> {
    pub(super) object: Node<'a>,
    pub(super) key: Node<'a>,
    pub(crate) value: Node<'a>,
}

impl<'a> Node<'a> {
    /// An object's member, found without counting or warning of anything again.
    pub(crate) fn member(self, name: &str) -> Option<Member<'a>> {
        let mut found = None;
        self.raw.each_member(|key, value| {
            if key.is(name) {
                found = Some(Member { object: self, key: self.with(key), value: self.with(value) });
            }
            ControlFlow::Continue(())
        });
        found
    }

    /// Puts the string `new` in the place of this string.
    pub(crate) fn change_to(self, new: &str) -> Option<Patch> {
        let old = self.raw.text().filter(|_| new.len() <= LONGEST_COPY)?;
        let title = format!("change {} to {}", quote(&old), quote(new));
        Some(Patch::new(title, [(self.span(), json::string(new))]))
    }

    /// Puts the JSON `new` in the place of this value.
    pub(crate) fn replace_with(self, new: &str) -> Patch {
        Patch::new(format!("change {:.120} to {new:.120}", self.raw.as_str()), [(self.span(), new.into())])
    }

    /// Puts the colour that this string most likely stands for in its place.
    pub(crate) fn change_to_color(self) -> Option<Patch> {
        self.change_to(&guess_color(&self.raw.text()?)?.to_string())
    }

    /// The number or boolean that this string holds, and the patch that removes the quotes.
    pub(crate) fn unquote(self) -> Option<(Self, Patch)> {
        let inside = Raw::parse(self.raw.as_str().strip_prefix('"')?.strip_suffix('"')?).ok()?;
        (inside.number().is_some() || inside.boolean().is_some())
            .then(|| (self.with(inside), self.replace_with(inside.as_str())))
    }

    /// Adds a key that this object lacks.
    pub(crate) fn add_member(self, key: &str, value: &str) -> Patch {
        let member = format!("{}: {value}", json::string(key));
        Patch::new(format!("add {member}"), [self.append(&member)]).adding(self.span().start, key)
    }

    /// Takes this entry out of its list.
    pub(crate) fn removal(self) -> Splice {
        removal(self.input.text(), self.span())
    }

    /// Moves this entry to the end of another list.
    pub(crate) fn move_to_list(self, list: Self, title: String) -> Option<Patch> {
        let inside = list.raw.is_list().then(|| list.inside().as_bytes())?;
        // Many entries may go to one list, and each would scan the blanks at its ends again.
        let ends = [inside.first_chunk::<LONGEST_COPY>(), inside.last_chunk()];
        let is_padded = ends.into_iter().flatten().any(|end| end.trim_ascii().is_empty());
        (!is_padded).then(|| Patch::new(title, [self.removal(), list.append(self.raw.as_str())]))
    }

    /// What stands between the brackets of this list or object.
    fn inside(self) -> &'a str {
        let text = self.raw.as_str();
        &text[1..text.len() - 1]
    }

    /// Adds a last entry to this list or object, on a line of its own if the first one has one.
    fn append(self, entry: &str) -> Splice {
        let (bytes, [before, after]) = self.end();
        (bytes, [&before, entry, &after].concat())
    }

    /// The bytes that a new last entry replaces, and what stands before and after it.
    pub(crate) fn end(self) -> (Range<usize>, [String; 2]) {
        let (inside, span) = (self.inside(), self.span());
        let entries = inside.trim_matches(SPACE);
        if entries.is_empty() {
            // The brackets are replaced too, so that a second entry cannot join it without a comma.
            return (span, if self.raw.is_list() { ["[", "]"] } else { ["{ ", " }"] }.map(String::from));
        }
        let entries = self.input.span_of(entries);
        let lead = &inside[..entries.start - span.start - 1];
        let gap = last_line(lead).unwrap_or(" ");
        (entries.end..entries.end, [format!(",{gap}"), String::new()])
    }
}

impl Member<'_> {
    fn span(self) -> Range<usize> {
        self.key.span().start..self.value.span().end
    }

    fn written(&self) -> &str {
        &self.key.input.text()[self.span()]
    }

    fn name(self) -> String {
        self.key.raw.text_lossy().unwrap_or_default().into()
    }

    pub(crate) fn removal(self) -> Splice {
        removal(self.key.input.text(), self.span())
    }

    pub(crate) fn remove(self) -> Patch {
        Patch::new(format!("remove `{:.120}`", self.name()), [self.removal()])
    }

    /// The object must not have the key `new`.
    pub(super) fn rename(self, new: &str) -> Patch {
        let title = format!("rename `{:.120}` to `{new}`", self.name());
        Patch::new(title, [(self.key.span(), json::string(new))]).adding(self.object.span().start, new)
    }

    /// Moves it to another object, unless that has the key already. `destination` ends the title.
    pub(crate) fn move_to(self, target: Node<'_>, destination: &str) -> Option<Patch> {
        let name = self.name();
        (target.raw.is_object() && target.member(&name).is_none()).then(|| {
            Patch::new(
                format!("move `{name}` {destination}"),
                [self.removal(), target.append(self.written())],
            )
            .adding(target.span().start, &name)
        })
    }

    /// Puts it in a new object at the key `new`, which its own object must not have.
    pub(crate) fn wrap_in(self, new: &str) -> Patch {
        let wrapped = format!("{}: {{ {} }}", json::string(new), self.written());
        Patch::new(format!("move `{}` into `{new}`", self.name()), [(self.span(), wrapped)])
            .adding(self.object.span().start, new)
    }

    /// Removes this member in favour of a later one with the same key, which gets its entries if both are lists.
    pub(super) fn merge_into(self, later: Node<'_>) -> Patch {
        let entries = |list: Node<'_>| {
            let entries = list.raw.is_list().then(|| list.inside().trim_matches(SPACE))?;
            (!entries.is_empty()).then(|| list.input.span_of(entries))
        };
        let (name, text) = (self.name(), self.key.input.text());
        let splice = match (entries(self.value), entries(later)) {
            (Some(own), Some(Range { start, .. })) => (start..start, format!("{}, ", &text[own])),
            (Some(_), None) if later.raw.is_list() => (later.span(), self.value.raw.as_str().into()),
            _ => return Patch::new(format!("remove the earlier `{name:.120}`"), [self.removal()]),
        };
        Patch::new(format!("merge the lists at `{name:.120}`"), [self.removal(), splice])
    }
}

/// The last line break of a gap, with the indent after it.
pub(super) fn last_line(gap: &str) -> Option<&str> {
    let line = gap.rfind('\n').map(|at| &gap[at - usize::from(gap[..at].ends_with('\r'))..]);
    line.filter(|line| line.len() <= LONGEST_COPY)
}

/// Deletes an entry of a list or an object with one comma. Two removals that need the same comma overlap.
fn removal(text: &str, entry: Range<usize>) -> Splice {
    let (before, after) =
        (text[..entry.start].trim_end_matches(SPACE), text[entry.end..].trim_start_matches(SPACE));
    if let Some(rest) = after.strip_prefix(',') {
        (entry.start..text.len() - rest.trim_start_matches(SPACE).len(), String::new())
    } else if let Some(rest) = before.strip_suffix(',') {
        (rest.trim_end_matches(SPACE).len()..entry.end, String::new())
    } else {
        // The brackets are replaced too, so that this overlaps an entry that is appended with a comma.
        let empty = if after.starts_with(']') { "[]" } else { "{}" };
        (before.len() - 1..text.len() - after.len() + 1, empty.into())
    }
}
