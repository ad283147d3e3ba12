//! The `uri`s of a `.gltf` file, read as `JSON.parse` would read them and with nothing else kept.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::Deserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// Visits the string `uri` of each entry of `buffers` and then of `images`, with its bytes in `text`.
///
/// Text that is not a JSON object has none.
pub(super) fn each_uri(text: &str, mut visit: impl FnMut(&str, Range<usize>)) {
    for list in members(text, ["buffers", "images"]).into_iter().flatten() {
        let entry = |entry: &RawValue| {
            if let [Some(raw)] = members(entry.get(), ["uri"])
                && let Some(uri) = string(raw)
            {
                let start = raw.get().as_ptr().addr() - text.as_ptr().addr();
                visit(&uri, start..start + raw.get().len());
            }
        };
        // The only failure left is a value that is not a list, which the game passes over.
        let _ = list.deserialize_seq(Entries(entry));
    }
}

/// The last value at each of those keys.
fn members<'a, const N: usize>(object: &'a str, keys: [&str; N]) -> [Option<&'a RawValue>; N] {
    let mut json = serde_json::Deserializer::from_str(object);
    json.deserialize_map(Members(keys)).and_then(|values| json.end().map(|()| values)).unwrap_or([None; N])
}

/// Read as bytes, since JavaScript takes half a surrogate pair and `str` does not.
fn string(raw: &RawValue) -> Option<Cow<'_, str>> {
    raw.deserialize_bytes(Lossy).ok()
}

struct Members<'k, const N: usize>([&'k str; N]);

impl<'a, const N: usize> Visitor<'a> for Members<'_, N> {
    type Value = [Option<&'a RawValue>; N];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut values = [None; N];
        while let Some((key, value)) = object.next_entry()? {
            if let Some(place) = string(key).and_then(|key| self.0.iter().position(|wanted| *wanted == key)) {
                values[place] = Some(value);
            }
        }
        Ok(values)
    }
}

struct Entries<F>(F);

impl<'a, F: FnMut(&RawValue)> Visitor<'a> for Entries<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut list: A) -> Result<(), A::Error> {
        while let Some(entry) = list.next_element::<&RawValue>()? {
            if entry.get().starts_with('{') {
                self.0(entry);
            }
        }
        Ok(())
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
