//! Edits of JSON values.

use mapwright_core::json;
use mapwright_diagnostic::{Edit, Fix, Place, quote};
use mapwright_manifest::coilbox::{Document, Entry};

/// Puts the string `text` where the value at `place` is. `None` unless the place is a span of text.
pub(crate) fn set_string(place: &Place, text: &str) -> Option<Edit> {
    Some(Edit::replace(&place.file, place.span()?.bytes.clone(), json::string(text)))
}

/// The title of a fix that puts one string in the place of another.
pub(crate) fn change(old: &str, new: &str) -> String {
    format!("change {} to {}", quote(old), quote(new))
}

/// The guess that the string `old` at `place` should be `new`.
pub(crate) fn suggest(place: &Place, old: &str, new: &str) -> Option<Fix> {
    Some(Fix::suggested(change(old, new), [set_string(place, new)?]))
}

/// Adds a member after `files` in the manifest, whose bytes are `file`. It is indented as the first member is.
pub(crate) fn add_member(file: &[u8], document: &Document, member: &str) -> Option<Fix> {
    let inside = file.trim_ascii_start().strip_prefix(b"{")?;
    let gap = str::from_utf8(&inside[..inside.len() - inside.trim_ascii_start().len()]).ok()?;
    let place = document.place(Entry::Root, "files");
    let edit = Edit::insert(&place.file, place.span()?.bytes.end, format!(",{gap}{member}"));
    Some(Fix::suggested(format!("add {member}"), [edit]))
}
