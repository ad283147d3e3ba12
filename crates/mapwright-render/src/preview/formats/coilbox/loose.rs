//! JSON of any shape, read a level at a time. Whatever is not as expected is absent.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::value::RawValue;

/// The text of one value.
#[derive(Clone, Copy, Default)]
pub(super) struct Loose<'a>(&'a str);

#[derive(Default)]
pub(super) struct Object<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Loose<'a> {
    /// A whole file, unless it may hold more than `max_values`.
    pub(super) fn new(file: &'a [u8], max_values: usize) -> Self {
        let text = str::from_utf8(file).ok().filter(|text| text.matches(',').count() <= max_values);
        Self(text.unwrap_or_default().trim_start_matches('\u{feff}').trim_start())
    }

    /// Its place in the file that it came from.
    pub(super) fn bytes_in(self, file: &[u8]) -> Range<usize> {
        let start = self.0.as_ptr().addr() - file.as_ptr().addr();
        start..start + self.0.len()
    }

    pub(super) fn object(self) -> Object<'a> {
        Object(self.parse('{').unwrap_or_default())
    }

    pub(super) fn list(self) -> impl Iterator<Item = Self> {
        self.parse::<Vec<&RawValue>>('[').into_iter().flatten().map(|member| Self(member.get()))
    }

    pub(super) fn text(self) -> Option<String> {
        self.parse('"')
    }

    pub(super) fn number(self) -> Option<f64> {
        self.0.parse().ok()
    }

    /// The first character is looked at, since the parser's complaint would repeat a text of any length.
    fn parse<T: serde::Deserialize<'a>>(self, opening: char) -> Option<T> {
        self.0.starts_with(opening).then(|| serde_json::from_str(self.0).ok())?
    }
}

impl<'a> Object<'a> {
    pub(super) fn get(&self, key: &str) -> Loose<'a> {
        Loose(self.0.get(key).map_or("", |value| value.get()))
    }
}
