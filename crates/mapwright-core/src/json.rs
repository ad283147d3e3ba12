//! Walks JSON text one level at a time, as `JSON.parse` reads it, without copying it.
//!
//! ```
//! use mapwright_core::json::Raw;
//!
//! let text = r#"{ "size": [1, 2], "size": [400, 2e2] }"#;
//! let height = Raw::parse(text)?.object().get("size").items()[1];
//! assert_eq!((height.number(), height.span_in(text)), (Some(200.0), 32..35));
//! # Ok::<(), mapwright_core::json::SyntaxError>(())
//! ```
//!
//! The last of a repeated key counts. `1e999`, half a surrogate pair and any depth of nesting are valid.
//! Opening a list or an object scans all of its text, so bound the depth that you descend to.

use std::borrow::Cow;
use std::fmt;
use std::ops::{ControlFlow, Range};

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{Error, Serialize, Serializer};
use serde_json::value::RawValue;

/// What JSON counts as white space.
pub const SPACE: [char; 4] = [' ', '\t', '\r', '\n'];

/// The text of one JSON value. The default is an absent value, which is of no type.
#[derive(Clone, Copy, Debug, Default)]
pub struct Raw<'a>(&'a str);

impl<'a> Raw<'a> {
    /// The one value that the text holds. A byte order mark is refused.
    pub fn parse(text: &'a str) -> Result<Self, SyntaxError> {
        serde_json::from_str(text).map_err(|error| SyntaxError::new(text, &error))
    }

    /// Saves the pass that [`parse`](Self::parse) makes. A list or an object is checked when it is opened,
    /// and has no members if it is not JSON.
    #[inline]
    pub fn unchecked(text: &'a str) -> Self {
        Self(text.trim_matches(SPACE))
    }

    /// The value as it is written.
    #[inline]
    pub fn as_str(self) -> &'a str {
        self.0
    }

    /// Its bytes in the text that it came from. Meaningless for any other text, or if it is absent.
    #[inline]
    pub fn span_in(self, text: impl AsRef<[u8]>) -> Range<usize> {
        let start = self.0.as_ptr().addr().saturating_sub(text.as_ref().as_ptr().addr());
        start..start + self.0.len()
    }

    /// Whether it stands for a key that is not there.
    #[inline]
    pub fn is_absent(self) -> bool {
        self.0.is_empty()
    }

    /// Whether it is `null`.
    #[inline]
    pub fn is_null(self) -> bool {
        self.0 == "null"
    }

    /// Whether it is a string.
    #[inline]
    pub fn is_text(self) -> bool {
        self.0.starts_with('"')
    }

    /// Whether it is a list.
    #[inline]
    pub fn is_list(self) -> bool {
        self.0.starts_with('[')
    }

    /// Whether it is an object.
    #[inline]
    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    /// `true` or `false`.
    #[inline]
    pub fn boolean(self) -> Option<bool> {
        self.0.parse().ok()
    }

    /// A number, which is infinite if it is too large.
    #[inline]
    pub fn number(self) -> Option<f64> {
        self.0.parse().ok()
    }

    /// A string, unless it holds half a surrogate pair, as a `str` cannot.
    #[inline]
    pub fn text(self) -> Option<Cow<'a, str>> {
        let inside = self.0.strip_prefix('"')?.strip_suffix('"')?;
        if inside.contains('\\') {
            serde_json::from_str(self.0).ok().map(Cow::Owned)
        } else {
            Some(Cow::Borrowed(inside))
        }
    }

    /// A string, with replacement characters for half a surrogate pair.
    pub fn text_lossy(self) -> Option<Cow<'a, str>> {
        self.is_text().then(|| serde_json::Deserializer::from_str(self.0).deserialize_bytes(Lossy).ok())?
    }

    /// Whether it is that string. A long one is not unescaped to find out.
    #[inline]
    pub fn is(self, text: &str) -> bool {
        self.0.len() <= 2 + text.len() * r"\u0000".len() && self.text().is_some_and(|own| own == text)
    }

    /// Visits a list's members in order. Returns whether it is a list and was read to its end.
    pub fn each_item(self, visit: impl FnMut(Self) -> ControlFlow<()>) -> bool {
        // The type is tested first, because serde_json would copy a whole string into its error.
        let mut json = serde_json::Deserializer::from_str(self.0);
        self.is_list() && json.deserialize_seq(Items(visit)).unwrap_or(false) && json.end().is_ok()
    }

    /// Visits an object's keys and values in order, repeats included. Returns whether it is an object and
    /// was read to its end.
    pub fn each_member(self, visit: impl FnMut(Self, Self) -> ControlFlow<()>) -> bool {
        let mut json = serde_json::Deserializer::from_str(self.0);
        self.is_object() && json.deserialize_map(Members(visit)).unwrap_or(false) && json.end().is_ok()
    }

    /// A list's members. Anything else has none.
    pub fn items(self) -> Vec<Self> {
        let mut items = Vec::new();
        let is_list = self.each_item(|item| {
            items.push(item);
            ControlFlow::Continue(())
        });
        if is_list { items } else { Vec::new() }
    }

    /// An object's members. Anything else has none.
    pub fn object(self) -> Object<'a> {
        let mut members = Vec::new();
        let is_object = self.each_member(|key, value| {
            members.push((key, value));
            ControlFlow::Continue(())
        });
        Object(if is_object { members } else { Vec::new() })
    }

    /// The values at those keys, in one pass that keeps nothing else.
    pub fn pick<const N: usize>(self, keys: [&str; N]) -> [Self; N] {
        let mut values = [Self::default(); N];
        let is_object = self.each_member(|key, value| {
            if let Some(index) = keys.iter().position(|wanted| key.is(wanted)) {
                values[index] = value;
            }
            ControlFlow::Continue(())
        });
        if is_object { values } else { [Self::default(); N] }
    }
}

/// Leaves a field of a derived type unparsed. It needs `serde_json::from_str` or `from_slice`.
impl<'de: 'a, 'a> Deserialize<'de> for Raw<'a> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        <&RawValue>::deserialize(json).map(|raw| Self(raw.get()))
    }
}

/// Writes the text as it is, with a serializer of serde_json.
impl Serialize for Raw<'_> {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        serde_json::from_str::<&RawValue>(self.0).map_err(S::Error::custom)?.serialize(json)
    }
}

/// An object that was opened once, to be asked for a few keys.
#[derive(Clone, Debug, Default)]
pub struct Object<'a>(Vec<(Raw<'a>, Raw<'a>)>);

impl<'a> Object<'a> {
    /// The last value at that key, which may be absent.
    pub fn get(&self, key: &str) -> Raw<'a> {
        self.0.iter().rfind(|(name, _)| name.is(key)).map(|&(_, value)| value).unwrap_or_default()
    }
}

/// Why a text is not JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SyntaxError {
    /// The first byte of the character at which reading stopped.
    pub offset: usize,
    /// Whether the text ends too early.
    pub is_eof: bool,
    /// What serde_json says is wrong.
    pub reason: String,
}

impl SyntaxError {
    fn new(text: &str, error: &serde_json::Error) -> Self {
        // serde_json counts columns in bytes, and has mostly consumed the byte that it stopped at.
        let line_start: usize =
            text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        Self {
            offset: text.floor_char_boundary((line_start + error.column()).saturating_sub(1)),
            is_eof: error.is_eof(),
            reason: error.to_string().split(" at line ").next().unwrap_or_default().into(),
        }
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at byte {}", self.reason, self.offset)
    }
}

impl std::error::Error for SyntaxError {}

/// The text as a JSON string, in quotes and escaped.
pub fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

struct Items<F>(F);

impl<'a, F: FnMut(Raw<'a>) -> ControlFlow<()>> Visitor<'a> for Items<F> {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut list: A) -> Result<bool, A::Error> {
        while let Some(item) = list.next_element()? {
            if self.0(item).is_break() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

struct Members<F>(F);

impl<'a, F: FnMut(Raw<'a>, Raw<'a>) -> ControlFlow<()>> Visitor<'a> for Members<F> {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut object: A) -> Result<bool, A::Error> {
        while let Some((key, value)) = object.next_entry()? {
            if self.0(key, value).is_break() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

struct Lossy;

impl<'a> Visitor<'a> for Lossy {
    type Value = Cow<'a, str>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_borrowed_bytes<E>(self, bytes: &'a [u8]) -> Result<Self::Value, E> {
        Ok(String::from_utf8_lossy(bytes))
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        Ok(String::from_utf8_lossy(bytes).into_owned().into())
    }
}
