//! A digest inside a level's file, by which an update knows that nobody has changed the file since.

use std::ops::Range;

use mapwright_fingerprint::Digest;
use mapwright_gltf::{Editor, WriteError};

const LABEL: &str = "mapwright ";
const DIGITS: usize = 32;

/// The bytes of a level that is to be called `name`.
pub(super) fn write(mut editor: Editor, name: &str) -> Result<Vec<u8>, WriteError> {
    editor.name_buffer(&[LABEL, &"0".repeat(DIGITS)].concat());
    let mut bytes =
        if name.to_lowercase().ends_with(".gltf") { editor.into_gltf() } else { editor.into_glb()? };
    if let Some(digits) = find(&bytes) {
        let digest = digest(&bytes, &digits);
        bytes.splice(digits, digest.into_bytes());
    }
    Ok(bytes)
}

pub(super) fn is_as_written(bytes: &[u8]) -> bool {
    find(bytes).is_some_and(|digits| digest(bytes, &digits).as_bytes() == &bytes[digits])
}

fn find(bytes: &[u8]) -> Option<Range<usize>> {
    let before = format!("\"name\":\"{LABEL}");
    let is_stamp = |text: &[u8]| match text.strip_prefix(before.as_bytes()) {
        Some([digits @ .., b'"']) => digits.iter().all(u8::is_ascii_hexdigit),
        _ => false,
    };
    let start = bytes.windows(before.len() + DIGITS + 1).position(is_stamp)? + before.len();
    Some(start..start + DIGITS)
}

fn digest(bytes: &[u8], digits: &Range<usize>) -> String {
    Digest::of_files([("before", &bytes[..digits.start]), ("after", &bytes[digits.end..])]).to_string()
}
