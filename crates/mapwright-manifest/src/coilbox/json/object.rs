use std::borrow::Cow;

use mapwright_core::json::Raw;
use mapwright_diagnostic::quote;

use super::{Input, Node, Note, Path};
use crate::coilbox::codes;

/// Keys of one object among which a mistyped one is sought.
const SEARCHED: usize = 64;

/// An object's members in the order of the file. A repeated key has its first place and its last value.
pub(crate) struct Object<'a> {
    pub(crate) node: Node<'a>,
    members: Vec<Member<'a>>,
}

struct Member<'a> {
    name: Cow<'a, str>,
    key: Raw<'a>,
    value: Raw<'a>,
}

impl<'a> Object<'a> {
    /// The node must start with `{`.
    pub(super) fn open(node: Node<'a>) -> Self {
        let mut members = Vec::with_capacity(8);
        let is_whole = node.raw.each_member(|key, value| {
            // With half a surrogate pair it is not a known key, and may be ignored like any other.
            members.push(Member { name: key.text().unwrap_or(key.as_str().into()), key, value });
            node.input.step()
        });
        if !is_whole {
            return Self::empty(node);
        }
        members.sort_by(|a, b| a.name.cmp(&b.name));
        members.dedup_by(|later, kept| {
            let repeats = later.name == kept.name;
            if repeats {
                warn_of_repeat(node.input, later, kept);
                kept.value = later.value;
            }
            repeats
        });
        members.sort_unstable_by_key(|member| member.key.as_str().as_ptr());
        Self { node, members }
    }

    /// An object with no members, that stands where `node` does.
    pub(crate) fn empty(node: Node<'a>) -> Self {
        Self { node, members: Vec::new() }
    }

    pub(crate) fn get(&self, key: &str) -> Option<Node<'a>> {
        let member = self.members.iter().find(|member| member.name == key)?;
        Some(Node { raw: member.value, ..self.node })
    }

    /// The value at `key`, or the object itself as the place where it is missed.
    pub(crate) fn at(&self, key: &str) -> Node<'a> {
        self.get(key).unwrap_or(self.node)
    }

    /// Every member, for an object whose keys are the author's own.
    pub(crate) fn entries(&self) -> impl Iterator<Item = (Cow<'a, str>, Node<'a>)> {
        let node = |raw| Node { raw, ..self.node };
        self.members.iter().filter_map(move |member| Some((node(member.key).text()?, node(member.value))))
    }

    /// The key that was most likely meant for the absent `key`.
    pub(crate) fn stand_in_for(&self, key: &'static str) -> Option<&str> {
        let mut names = self.members.iter().take(SEARCHED).map(|member| &*member.name);
        names.find(|name| self.node.input.suggest(name, [key]).is_some())
    }

    /// Warns of each key that `table` lacks and that `misplaced` has a cure for, or that is like one it has.
    pub(crate) fn warn_of_mistyped_keys<T>(
        &self,
        path: &Path<'_>,
        table: &'static [T],
        key: impl Fn(&T) -> &'static str,
        misplaced: impl Fn(&str) -> Option<&'static str>,
    ) {
        let input = self.node.input;
        let unknown = self.members.iter().filter(|member| table.iter().all(|row| member.name != key(row)));
        for member in unknown.take(SEARCHED) {
            let note = |help| Note {
                span: input.span_of(member.key.as_str()),
                subject: member.name.to_string(),
                message: format!("the key {} in {path} is ignored", quote(&member.name)),
                help,
            };
            if let Some(cure) = misplaced(&member.name) {
                input.warn(&codes::MISTYPED_KEY, || note(cure.into()));
            } else if let Some(meant) = input.suggest_key(&member.name, table, &key)
                // Beside a `name`, a `game` is another word and no slip.
                && (self.get(meant).is_none() || member.name.get(..1).is_some_and(|first| first.eq_ignore_ascii_case(&meant[..1])))
            {
                input.warn(&codes::MISTYPED_KEY, || note(format!("did you mean \"{meant}\"?")));
            }
        }
    }
}

fn warn_of_repeat(input: &Input<'_>, later: &Member<'_>, earlier: &Member<'_>) {
    input.warn(&codes::REPEATED_KEY, || {
        let lost = input.place(input.span_of(earlier.value.as_str()));
        let line = lost.span().map(|span| format!(" on line {}", span.line)).unwrap_or_default();
        Note {
            span: input.span_of(later.key.as_str()),
            subject: later.name.to_string(),
            message: format!(
                "the key {} is repeated, so its earlier value{line} is lost",
                quote(&later.name)
            ),
            help: "merge the two values, or remove one of the keys".into(),
        }
    });
}
