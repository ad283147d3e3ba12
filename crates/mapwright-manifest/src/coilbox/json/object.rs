use std::borrow::Cow;

use mapwright_core::json::Raw;
use mapwright_diagnostic::quote;

use super::{Member, Node, Note, Patch, Path};
use crate::coilbox::codes;

/// Keys of one object among which a mistyped one is sought.
const SEARCHED: usize = 64;

/// An object's members in the order of the file. A repeated key has its first place and its last value.
pub(crate) struct Object<'a> {
    pub(crate) node: Node<'a>,
    slots: Vec<Slot<'a>>,
}

struct Slot<'a> {
    name: Cow<'a, str>,
    key: Raw<'a>,
    /// The key of `value`.
    last_key: Raw<'a>,
    value: Raw<'a>,
}

impl<'a> Slot<'a> {
    fn member(&self, object: Node<'a>) -> Member<'a> {
        Member { object, key: object.with(self.last_key), value: object.with(self.value) }
    }
}

impl<'a> Object<'a> {
    /// `None`, with no warning raised, unless the node is an object that can be read to its end.
    pub(super) fn open(node: Node<'a>) -> Option<Self> {
        let mut slots = Vec::with_capacity(8);
        let is_whole = node.raw.each_member(|key, value| {
            // With half a surrogate pair it is not a known key, and may be ignored like any other.
            slots.push(Slot { name: key.text().unwrap_or(key.as_str().into()), key, last_key: key, value });
            node.input.step()
        });
        if !is_whole {
            return None;
        }
        slots.sort_by(|a, b| a.name.cmp(&b.name));
        slots.dedup_by(|later, kept| {
            let repeats = later.name == kept.name;
            if repeats {
                warn_of_repeat(&later.name, later.member(node), kept.member(node));
                (kept.last_key, kept.value) = (later.key, later.value);
            }
            repeats
        });
        slots.sort_unstable_by_key(|slot| slot.key.as_str().as_ptr());
        Some(Self { node, slots })
    }

    /// An object with no members, that stands where `node` does.
    pub(crate) fn empty(node: Node<'a>) -> Self {
        Self { node, slots: Vec::new() }
    }

    fn slot(&self, key: &str) -> Option<&Slot<'a>> {
        self.slots.iter().find(|slot| slot.name == key)
    }

    pub(crate) fn get(&self, key: &str) -> Option<Node<'a>> {
        self.slot(key).map(|slot| self.node.with(slot.value))
    }

    /// The value at `key`, or the object itself as the place where it is missed.
    pub(crate) fn at(&self, key: &str) -> Node<'a> {
        self.get(key).unwrap_or(self.node)
    }

    /// Every member, for an object whose keys are the author's own.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (Cow<'a, str>, Node<'a>)> {
        self.slots
            .iter()
            .filter_map(|slot| Some((self.node.with(slot.key).text()?, self.node.with(slot.value))))
    }

    /// The members whose keys are not among `known`.
    pub(crate) fn unknown(&self, known: &[&str]) -> impl Iterator<Item = (&str, Node<'a>)> {
        let slots = self.slots.iter().filter(|slot| !known.contains(&&*slot.name));
        slots.map(|slot| (&*slot.name, self.node.with(slot.value)))
    }

    /// Removes a key, unless an earlier value would then take its place.
    pub(crate) fn remove(&self, key: &str) -> Option<Patch> {
        let slot =
            self.slot(key).filter(|slot| slot.key.as_str().as_ptr() == slot.last_key.as_str().as_ptr())?;
        Some(slot.member(self.node).remove())
    }

    /// Renames a member of this object, unless the key `new` is taken.
    pub(crate) fn rename(&self, member: Member<'_>, new: &str) -> Option<Patch> {
        self.get(new).is_none().then(|| member.rename(new))
    }

    /// The help and the patch for a key that was most likely meant for the absent `key`.
    pub(crate) fn typo_of(&self, key: &'static str) -> Option<(String, Patch)> {
        let mut slots = self.slots.iter().take(SEARCHED);
        let slot = slots.find(|slot| self.node.input.suggest(&slot.name, [key]).is_some())?;
        let help = format!("did you mean \"{key}\" where it says {}?", quote(&slot.name));
        Some((help, slot.member(self.node).rename(key)))
    }

    /// Warns of each key that `table` lacks and that `misplaced` has help for, or that is like one it has.
    /// Returns whether the table lacks any key.
    pub(crate) fn warn_of_mistyped_keys<T>(
        &self,
        path: &Path<'_>,
        table: &'static [T],
        key: impl Fn(&T) -> &'static str,
        misplaced: impl Fn(&str, Member<'a>) -> Option<(&'static str, Option<Patch>)>,
    ) -> bool {
        let input = self.node.input;
        let unknown = self.slots.iter().filter(|slot| table.iter().all(|row| slot.name != key(row)));
        let mut has_unknown = false;
        for slot in unknown.take(SEARCHED) {
            has_unknown = true;
            let note = |help| Note {
                span: input.span_of(slot.key.as_str()),
                subject: slot.name.to_string(),
                message: match path {
                    Path::Root => format!("the top-level key {} is ignored", quote(&slot.name)),
                    _ => format!("the key {} in {path} is ignored", quote(&slot.name)),
                },
                help,
            };
            if let Some((help, patch)) = misplaced(&slot.name, slot.member(self.node)) {
                input.warn(&codes::MISTYPED_KEY, patch, || note(help.into()));
            } else if let Some(meant) = input.suggest_key(&slot.name, table, &key)
                // Beside a `name`, a `game` is another word and not a typo.
                && (self.get(meant).is_none() || slot.name.get(..1).is_some_and(|first| first.eq_ignore_ascii_case(&meant[..1])))
            {
                let patch = self.rename(slot.member(self.node), meant);
                input.warn(&codes::MISTYPED_KEY, patch, || note(format!("did you mean \"{meant}\"?")));
            }
        }
        has_unknown
    }
}

fn warn_of_repeat(name: &str, later: Member<'_>, earlier: Member<'_>) {
    later.key.input.warn(&codes::REPEATED_KEY, Some(earlier.merge_into(later.value)), || {
        let lost = earlier.value.place();
        let line = lost.span().map(|span| format!(" on line {}", span.line)).unwrap_or_default();
        Note {
            span: later.key.span(),
            subject: name.into(),
            message: format!("the key {} is repeated, so its earlier value{line} is lost", quote(name)),
            help: "merge the two values, or remove one of the keys".into(),
        }
    });
}
