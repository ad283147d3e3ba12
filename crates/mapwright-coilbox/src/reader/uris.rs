//! The `uri`s of a `.gltf` file, read as `JSON.parse` would read them and with nothing else kept.

use std::borrow::Cow;
use std::ops::{ControlFlow, Range};

use mapwright_core::json::Raw;
use mapwright_manifest::coilbox::opens_like_url;

/// A string that is not yet unescaped, since it may be of any length.
pub(super) struct Uri<'a> {
    raw: Raw<'a>,
    /// Its bytes in the file.
    pub(super) span: Range<usize>,
}

impl<'a> Uri<'a> {
    /// Its text, unless escapes hid that it opens like a URL.
    pub(super) fn unless_url(&self) -> Option<Cow<'a, str>> {
        self.raw.text_lossy().filter(|uri| !opens_like_url(uri))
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
    for list in Raw::unchecked(text).pick(["buffers", "images"]) {
        let mut outcome = Ok(());
        list.each_item(|entry| {
            let [raw] = entry.pick(["uri"]);
            if raw.as_str().strip_prefix('"').is_some_and(|written| !opens_like_url(written)) {
                outcome = visit(Uri { raw, span: raw.span_in(text) });
            }
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome?;
    }
    Ok(())
}
