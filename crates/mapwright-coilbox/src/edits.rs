//! Edits of JSON values.

use mapwright_diagnostic::{Edit, Fix, Place, quote};

/// Puts the string `text` where the value at `place` is. `None` unless the place is a span of text.
pub(crate) fn set_string(place: &Place, text: &str) -> Option<Edit> {
    Some(Edit::replace(&place.file, place.span()?.bytes.clone(), serde_json::Value::from(text).to_string()))
}

/// The title of a fix that puts one string in the place of another.
pub(crate) fn change(old: &str, new: &str) -> String {
    format!("change {} to {}", quote(old), quote(new))
}

/// The guess that the string `old` at `place` should be `new`.
pub(crate) fn suggest(place: &Place, old: &str, new: &str) -> Option<Fix> {
    Some(Fix::suggested(change(old, new), [set_string(place, new)?]))
}
