use std::borrow::Cow;
use std::ops::Range;

use mapwright_core::json::Raw;
use mapwright_diagnostic::{Place, count, quote};

use super::{Input, Json, Object};

/// One value of a text that is known to be JSON.
#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    pub(super) raw: Raw<'a>,
    pub(crate) input: &'a Input<'a>,
}

impl<'a> Node<'a> {
    pub(super) fn new(raw: Raw<'a>, input: &'a Input<'a>) -> Self {
        Self { raw, input }
    }

    /// Another value of the same text.
    pub(super) fn with(self, raw: Raw<'a>) -> Self {
        Self { raw, ..self }
    }

    /// The value as it is written.
    pub(crate) fn as_json(self) -> &'a str {
        self.raw.as_str()
    }

    pub(crate) fn span(self) -> Range<usize> {
        self.input.span_of(self.raw.as_str())
    }

    pub(crate) fn place(self) -> Place {
        self.input.place(self.span())
    }

    pub(crate) fn is_null(self) -> bool {
        self.raw.is_null()
    }

    pub(crate) fn is_text(self) -> bool {
        self.raw.is_text()
    }

    pub(crate) fn is_container(self) -> bool {
        self.raw.is_list() || self.raw.is_object()
    }

    pub(crate) fn boolean(self) -> Option<bool> {
        self.raw.boolean()
    }

    /// A finite number.
    pub(crate) fn number(self) -> Option<f64> {
        self.raw.number().filter(|number| number.is_finite())
    }

    /// A string. One with half a surrogate pair stops the reading.
    pub(crate) fn text(self) -> Option<Cow<'a, str>> {
        self.is_text().then(|| {
            self.raw.text().unwrap_or_else(|| {
                self.input.stop_at_surrogate(self.span());
                self.raw.as_str().into()
            })
        })
    }

    /// A string other than `""`.
    pub(crate) fn name(self) -> Option<Cow<'a, str>> {
        self.text().filter(|text| !text.is_empty())
    }

    pub(crate) fn list(self) -> Option<impl Iterator<Item = Self>> {
        if !self.raw.is_list() {
            return None;
        }
        let mut members = Vec::new();
        self.raw.each_item(|item| {
            members.push(item);
            self.input.step()
        });

        let members = members.into_iter().take_while(move |_| !self.input.is_stopped());
        Some(members.map(move |raw| self.with(raw)))
    }

    /// A list of exactly two.
    pub(crate) fn pair(self) -> Option<[Self; 2]> {
        if !self.raw.is_list() {
            return None;
        }
        // Every position and link is one, so they are not gathered on the heap as a list's members are.
        let (mut pair, mut count) = ([self; 2], 0);
        self.raw.each_item(|item| {
            pair[count % 2] = self.with(item);
            count += 1;
            self.input.step()
        });
        (count == 2 && !self.input.is_stopped()).then_some(pair)
    }

    /// An object. Each time it is opened, its repeated keys are warned of.
    pub(crate) fn object(self) -> Option<Object<'a>> {
        self.raw.is_object().then(|| Object::open(self).unwrap_or_else(|| Object::empty(self)))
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
            self.raw.number().map_or(Json::Null, Json::Number)
        }
    }

    /// What the value is, to follow "but is" in a message.
    pub(crate) fn describe(self) -> String {
        if self.is_text() {
            match self.raw.text().unwrap_or(self.raw.as_str().into()) {
                text if text.is_empty() => "empty".into(),
                text => format!("the text {}", quote(&text)),
            }
        } else if self.raw.number().is_some_and(f64::is_infinite) {
            "too large to be a number".into()
        } else if !self.is_container() || (self.raw.as_str().len() <= 40 && !self.raw.as_str().contains('\n'))
        {
            format!("{:.40}", self.raw.as_str())
        } else if let Some(members) = self.list() {
            format!("a list of {}", count(members.count(), "value"))
        } else {
            "an object".into()
        }
    }
}
