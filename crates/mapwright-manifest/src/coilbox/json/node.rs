use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use mapwright_diagnostic::{Place, count, quote};
use serde::de::{Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Input, Json, Object};

/// One value of a text that is known to be JSON.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub(super) raw: &'a str,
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
        self.raw.starts_with('{').then(|| Object::open(self))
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
pub(super) fn unescape(raw: &str) -> Option<Cow<'_, str>> {
    if raw.contains('\\') {
        serde_json::from_str(raw).ok().map(Cow::Owned)
    } else {
        raw.get(1..raw.len() - 1).map(Cow::Borrowed)
    }
}

/// Gives up early at a limit. serde_json then reports the unread rest, which reads as empty.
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
