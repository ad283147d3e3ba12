//! Any number of changes to one JSON file, which end as one list of byte edits.
//!
//! A [`Patch`](super::Patch) is one change to the text as it was read. Here each change sees the earlier ones, and
//! costs no more than the entry that it touches.

mod change;
mod layout;
mod output;

use std::borrow::Cow;
use std::ops::{ControlFlow, Range};

use mapwright_core::json::{Raw, SyntaxError};

/// A JSON file that can be changed without losing its layout.
///
/// The last of a repeated key counts, as in JavaScript. A [`JsonNode`] is only for the tree that gave it.
///
/// ```
/// use mapwright_manifest::coilbox::JsonTree;
///
/// let mut tree = JsonTree::parse("{\r\n\t\"title\": \"Isle\"\r\n}")?;
/// tree.set(tree.root(), "towns", &true.into());
/// assert_eq!(tree.edits("map.json")[0].text, ",\r\n\t\"towns\": true");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct JsonTree<'a> {
    text: &'a str,
    /// The bytes of the top value.
    span: Range<usize>,
    slots: Vec<Slot<'a>>,
}

/// One value of a [`JsonTree`]. It stays the same value whatever is added, removed or moved around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct JsonNode(usize);

/// A value with what leads up to it. Text that is borrowed is still in its place in the file.
#[derive(Debug, Default)]
struct Slot<'a> {
    /// What follows the entry before, comma included, or else the opening bracket.
    gap: Cow<'a, str>,
    /// The key in its quotes. Empty in a list.
    key: Cow<'a, str>,
    /// What stands between the key and the value.
    colon: Cow<'a, str>,
    /// The value as written. Once it has `entries`, only its brackets count.
    value: Cow<'a, str>,
    entries: Option<Entries<'a>>,
    /// `None` for the top value, and for one that was removed.
    parent: Option<JsonNode>,
    previous: Option<JsonNode>,
    next: Option<JsonNode>,
}

/// The inside of a list or object that has been opened.
#[derive(Debug, Default)]
struct Entries<'a> {
    first: Option<JsonNode>,
    last: Option<JsonNode>,
    /// What stands before the closing bracket.
    tail: Cow<'a, str>,
}

impl<'a> JsonTree<'a> {
    /// Takes the text of a file, with or without a byte order mark.
    pub fn parse(text: &'a str) -> Result<Self, SyntaxError> {
        let root = Raw::parse(text.strip_prefix('\u{feff}').unwrap_or(text))?;
        let slots = vec![Slot { value: root.as_str().into(), ..Slot::default() }];
        let mut tree = Self { text, span: root.span_in(text), slots };
        tree.open(tree.root());
        Ok(tree)
    }

    /// The top value.
    pub fn root(&self) -> JsonNode {
        JsonNode(0)
    }

    /// Whether the value is an object.
    pub fn is_object(&self, node: JsonNode) -> bool {
        self.slots[node.0].value.starts_with('{')
    }

    /// Whether the value is a list.
    pub fn is_list(&self, node: JsonNode) -> bool {
        self.slots[node.0].value.starts_with('[')
    }

    /// The list or object that holds the value. `None` for the top value, and for one that was removed.
    pub fn parent(&self, node: JsonNode) -> Option<JsonNode> {
        self.slots[node.0].parent
    }

    /// The value, if it is a string.
    pub fn text(&self, node: JsonNode) -> Option<Cow<'_, str>> {
        Raw::unchecked(&self.slots[node.0].value).text()
    }

    /// The value, if it is `true` or `false`.
    pub fn boolean(&self, node: JsonNode) -> Option<bool> {
        Raw::unchecked(&self.slots[node.0].value).boolean()
    }

    /// The values of a list or an object, in order. Anything else has none.
    pub fn entries(&mut self, node: JsonNode) -> Vec<JsonNode> {
        let first = self.open(node).first;
        std::iter::successors(first, |entry| self.slots[entry.0].next).collect()
    }

    /// The value at a key of an object.
    pub fn get(&mut self, object: JsonNode, key: &str) -> Option<JsonNode> {
        let last = self.is_object(object).then(|| self.open(object).last)?;
        std::iter::successors(last, |entry| self.slots[entry.0].previous)
            .find(|&entry| self.has_key(entry, key))
    }

    /// The strings at some keys of an object. Unlike [`get`](Self::get), it does not split the object to find them.
    pub fn texts_at<const N: usize>(
        &mut self,
        object: JsonNode,
        keys: [&str; N],
    ) -> [Option<Cow<'_, str>>; N] {
        if self.slots[object.0].entries.is_none() {
            return Raw::unchecked(&self.slots[object.0].value).pick(keys).map(Raw::text);
        }
        keys.map(|key| self.get(object, key)).map(|node| self.text(node?))
    }

    fn has_key(&self, entry: JsonNode, key: &str) -> bool {
        Raw::unchecked(&self.slots[entry.0].key).is(key)
    }

    /// Splits a value into its entries, the first time that they are wanted.
    fn open(&mut self, node: JsonNode) -> &mut Entries<'a> {
        if self.slots[node.0].entries.is_none() {
            let text = self.slots[node.0].value.clone();
            let (raw, mut spans) = (Raw::unchecked(&text), Vec::new());
            let mut note = |key: Option<Raw<'_>>, value: Raw<'_>| {
                let value = value.span_in(&*text);
                spans.push((key.map_or(value.start..value.start, |key| key.span_in(&*text)), value));
                ControlFlow::Continue(())
            };
            let is_container = raw.each_item(|item| note(None, item))
                || raw.each_member(|key, value| note(Some(key), value));
            self.slots[node.0].entries = Some(Entries::default());
            let mut end = 1;
            for (key, value) in spans {
                let (gap, colon) = (slice(&text, end..key.start), slice(&text, key.end..value.start));
                end = value.end;
                let (key, value) = (slice(&text, key), slice(&text, value));
                let entry = self.make(Slot { gap, key, colon, value, ..Slot::default() });
                self.link(node, entry, None);
            }
            if is_container {
                self.open(node).tail = slice(&text, end..text.len() - 1);
            }
        }
        self.slots[node.0].entries.get_or_insert_default()
    }

    fn make(&mut self, slot: Slot<'a>) -> JsonNode {
        self.slots.push(slot);
        JsonNode(self.slots.len() - 1)
    }

    /// Chains `entry` in before `next`, or last. No text changes.
    fn link(&mut self, parent: JsonNode, entry: JsonNode, next: Option<JsonNode>) {
        let previous = match next {
            Some(next) => self.slots[next.0].previous,
            None => self.open(parent).last,
        };
        self.slots[entry.0].parent = Some(parent);
        self.join(parent, previous, Some(entry));
        self.join(parent, Some(entry), next);
    }

    /// Makes two entries follow each other. `None` is that end of their parent.
    fn join(&mut self, parent: JsonNode, previous: Option<JsonNode>, next: Option<JsonNode>) {
        match previous {
            Some(previous) => self.slots[previous.0].next = next,
            None => self.open(parent).first = next,
        }
        match next {
            Some(next) => self.slots[next.0].previous = previous,
            None => self.open(parent).last = previous,
        }
    }
}

fn slice<'a>(text: &Cow<'a, str>, bytes: Range<usize>) -> Cow<'a, str> {
    match text {
        Cow::Borrowed(text) => text[bytes].into(),
        Cow::Owned(text) => text[bytes].to_owned().into(),
    }
}
