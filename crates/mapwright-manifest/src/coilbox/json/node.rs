use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use mapwright_diagnostic::{Place, count, quote};
use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Input, Json, Note, Path};
use crate::coilbox::codes;

/// Keys of one object among which a mistyped one is sought.
const SEARCHED: usize = 64;

/// One value of a text that is known to be JSON.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    raw: &'a str,
    pub(crate) input: &'a Input<'a>,
}

impl<'a> Node<'a> {
    pub(super) fn new(raw: &'a str, input: &'a Input<'a>) -> Self {
        Self { raw, input }
    }

    pub(crate) fn span(self) -> Range<usize> {
        self.input.span_of(self.raw)
    }

    pub(crate) fn place(self) -> Place {
        self.input.place(self.span())
    }

    pub(crate) fn is_null(self) -> bool {
        self.raw == "null"
    }

    pub(crate) fn is_text(self) -> bool {
        self.raw.starts_with('"')
    }

    pub(crate) fn is_container(self) -> bool {
        self.raw.starts_with(['[', '{'])
    }

    pub(crate) fn boolean(self) -> Option<bool> {
        self.raw.parse().ok()
    }

    /// A finite number.
    pub(crate) fn number(self) -> Option<f64> {
        self.raw.parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// A string. One with half a surrogate pair stops the reading.
    pub(crate) fn text(self) -> Option<Cow<'a, str>> {
        self.is_text().then(|| {
            unescape(self.raw).unwrap_or_else(|| {
                self.input.stop_at_surrogate(self.span());
                self.raw.into()
            })
        })
    }

    /// A string other than `""`.
    pub(crate) fn name(self) -> Option<Cow<'a, str>> {
        self.text().filter(|text| !text.is_empty())
    }

    pub(crate) fn list(self) -> Option<impl Iterator<Item = Self>> {
        let members = self.raw.starts_with('[').then(|| {
            serde_json::Deserializer::from_str(self.raw)
                .deserialize_seq(Items(self.input))
                .unwrap_or_default()
        })?;
        let members = members.into_iter().take_while(move |_| !self.input.is_stopped());
        Some(members.map(move |raw| Self { raw, ..self }))
    }

    /// A list of exactly two.
    pub(crate) fn pair(self) -> Option<[Self; 2]> {
        let mut members = self.list()?;
        let pair = [members.next()?, members.next()?];
        members.next().is_none().then_some(pair)
    }

    /// An object. Each time it is opened, its repeated keys are warned of.
    pub(crate) fn object(self) -> Option<Object<'a>> {
        let mut members = self.raw.starts_with('{').then(|| {
            serde_json::Deserializer::from_str(self.raw)
                .deserialize_map(Members(self.input))
                .unwrap_or_default()
        })?;
        members.sort_by(|a, b| a.name.cmp(&b.name));
        members.dedup_by(|later, kept| {
            let repeats = later.name == kept.name;
            if repeats {
                self.warn_of_repeat(later, kept);
                kept.value = later.value;
            }
            repeats
        });
        members.sort_unstable_by_key(|member| member.key.as_ptr());
        Some(Object { node: self, members })
    }

    fn warn_of_repeat(self, later: &Member<'_>, earlier: &Member<'_>) {
        self.input.warn(&codes::REPEATED_KEY, || {
            let lost = self.input.place(self.input.span_of(earlier.value));
            let line = lost.span().map(|span| format!(" on line {}", span.line)).unwrap_or_default();
            Note {
                span: self.input.span_of(later.key),
                subject: later.name.to_string(),
                message: format!(
                    "the key {} is repeated, so its earlier value{line} is lost",
                    quote(&later.name)
                ),
                help: "merge the two values, or remove one of the keys".into(),
            }
        });
    }

    /// The whole value, down to the limit on nesting.
    pub(crate) fn to_json(self) -> Json {
        self.copy(1)
    }

    fn copy(self, depth: usize) -> Json {
        if self.is_container() && !self.input.admit_depth(depth) {
            Json::Null
        } else if let Some(members) = self.list() {
            Json::List(members.map(|member| member.copy(depth + 1)).collect())
        } else if let Some(object) = self.object() {
            Json::Object(object.entries().map(|(key, value)| (key.into(), value.copy(depth + 1))).collect())
        } else if let Some(text) = self.text() {
            Json::Text(text.into())
        } else if let Some(flag) = self.boolean() {
            Json::Bool(flag)
        } else {
            self.raw.parse().map_or(Json::Null, Json::Number)
        }
    }

    /// What the value is, to follow "but is" in a message.
    pub(crate) fn describe(self) -> String {
        if self.is_text() {
            match unescape(self.raw).unwrap_or(self.raw.into()) {
                text if text.is_empty() => "empty".into(),
                text => format!("the text {}", quote(&text)),
            }
        } else if self.raw.parse().is_ok_and(f64::is_infinite) {
            "too large to be a number".into()
        } else if !self.is_container() || (self.raw.len() <= 40 && !self.raw.contains('\n')) {
            format!("{:.40}", self.raw)
        } else if let Some(members) = self.list() {
            format!("a list of {}", count(members.count(), "value"))
        } else {
            "an object".into()
        }
    }
}

/// The text of a quoted string, unless it holds half a surrogate pair.
fn unescape(raw: &str) -> Option<Cow<'_, str>> {
    if raw.contains('\\') {
        serde_json::from_str(raw).ok().map(Cow::Owned)
    } else {
        raw.get(1..raw.len() - 1).map(Cow::Borrowed)
    }
}

/// An object's members in the order of the file. A repeated key has its first place and its last value.
pub(crate) struct Object<'a> {
    pub(crate) node: Node<'a>,
    members: Vec<Member<'a>>,
}

struct Member<'a> {
    name: Cow<'a, str>,
    key: &'a str,
    value: &'a str,
}

impl<'a> Object<'a> {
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
        for member in self.members.iter().filter(|member| table.iter().all(|row| member.name != key(row))) {
            let note = |help| Note {
                span: input.span_of(member.key),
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

// Both visitors give up early at a limit. serde_json then reports the unread rest, which reads as empty.

struct Items<'a>(&'a Input<'a>);

impl<'a> Visitor<'a> for Items<'_> {
    type Value = Vec<&'a str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut access: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = access.next_element::<&RawValue>()?
            && self.0.admit_value()
        {
            items.push(item.get());
        }
        Ok(items)
    }
}

struct Members<'a>(&'a Input<'a>);

impl<'a> Visitor<'a> for Members<'_> {
    type Value = Vec<Member<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut access: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::with_capacity(8);
        while let Some((key, value)) = access.next_entry::<&RawValue, &RawValue>()?
            && self.0.admit_value()
        {
            let (key, value) = (key.get(), value.get());
            // With half a surrogate pair it is no known key, and may be ignored like any other.
            members.push(Member { name: unescape(key).unwrap_or(key.into()), key, value });
        }
        Ok(members)
    }
}
