//! The `uri`s of a `.gltf` file, read as `JSON.parse` would read them and with nothing else kept.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use mapwright_manifest::coilbox::opens_like_url;
use serde::Deserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// The bytes of the longest way to write a key that is looked for, with every letter escaped.
const LONGEST_KEY: usize = r#""""#.len() + "buffers".len() * r"\u0000".len();

/// A string that is not yet unescaped, since it may be of any length.
pub(super) struct Uri<'a> {
    raw: &'a RawValue,
    /// Its bytes in the file.
    pub(super) span: Range<usize>,
}

impl<'a> Uri<'a> {
    /// Its text, unless escapes hid that it opens like a URL.
    pub(super) fn unless_url(&self) -> Option<Cow<'a, str>> {
        string(self.raw).filter(|uri| !opens_like_url(uri))
    }
}

/// Visits the string `uri` of each entry of `buffers` and then of `images`, up to the first failure.
/// Those that plainly open like a URL, as embedded data does, are passed over.
///
/// Text that is not a JSON object has none.
pub(super) fn each_uri<'a, E>(
    text: &'a str,
    mut visit: impl FnMut(Uri<'a>) -> Result<(), E>,
) -> Result<(), E> {
    let mut outcome = Ok(());
    for list in members(text, ["buffers", "images"]).into_iter().flatten() {
        let entry = |entry: &'a RawValue| {
            if outcome.is_ok()
                && let [Some(raw)] = members(entry.get(), ["uri"])
                && raw.get().strip_prefix('"').is_some_and(|written| !opens_like_url(written))
            {
                let start = raw.get().as_ptr().addr() - text.as_ptr().addr();
                outcome = visit(Uri { raw, span: start..start + raw.get().len() });
            }
        };
        // Reading a list cannot fail, as the whole text was read once already.
        if list.get().starts_with('[') {
            let _ = list.deserialize_seq(Entries(entry));
        }
    }
    outcome
}

/// The last value at each of those keys.
fn members<'a, const N: usize>(object: &'a str, keys: [&str; N]) -> [Option<&'a RawValue>; N] {
    // serde_json would copy a whole string into its complaint that it is no object.
    if !object.trim_start().starts_with('{') {
        return [None; N];
    }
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
        while let Some((key, value)) = object.next_entry::<&RawValue, _>()? {
            if key.get().len() <= LONGEST_KEY
                && let Some(place) =
                    string(key).and_then(|key| self.0.iter().position(|wanted| *wanted == key))
            {
                values[place] = Some(value);
            }
        }
        Ok(values)
    }
}

struct Entries<F>(F);

impl<'a, F: FnMut(&'a RawValue)> Visitor<'a> for Entries<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut list: A) -> Result<(), A::Error> {
        while let Some(entry) = list.next_element::<&RawValue>()? {
            self.0(entry);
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
