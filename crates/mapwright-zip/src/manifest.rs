//! The little that the import asks of `map.json` before the map reader sees it.

use mapwright_core::is_utf16;
use mapwright_core::json::Raw;
use mapwright_diagnostic::{Finding, Place, Text, quote};

use crate::codes;

pub(crate) const MANIFEST: &str = "map.json";

pub(crate) fn is_id(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// The manifest's id. Text that is not JSON has none here: the map reader says what is wrong with it.
pub(crate) fn id(bytes: &[u8]) -> Result<Option<String>, Box<Finding>> {
    let text = str::from_utf8(bytes).map_err(|error| not_utf8(bytes, error.valid_up_to()))?;
    let Ok(root) = Raw::parse(text) else { return Ok(None) };
    let bad_id = |place, message: String| {
        let help = "give it an id of ASCII letters, digits and \"-\", such as \"id\": \"two-shores\"";
        Box::new(Finding::new(&codes::ZIP_BAD_ID, place, message).with_help(help))
    };
    let [written] = root.pick(["id"]);
    if written.is_absent() {
        return Err(bad_id(Place::file(MANIFEST), "map.json has no \"id\" to install the map under".into()));
    }
    let message = match written.text() {
        Some(id) if is_id(&id) => return Ok(Some(id.into())),
        Some(id) => format!("the id {} cannot name the folder of an installed map", quote(&id)),
        None => "the id is not text".to_owned(),
    };
    Err(bad_id(Text::new(MANIFEST, text).place(written.span_in(text)), message))
}

fn not_utf8(bytes: &[u8], offset: usize) -> Finding {
    let message = match is_utf16(bytes) {
        true => "map.json is saved as UTF-16, and Coilbox reads only UTF-8",
        false => "map.json is not UTF-8, the only encoding that Coilbox reads",
    };
    Finding::new(&codes::ZIP_UNREADABLE, Place::offset(MANIFEST, offset as u64), message)
        .with_help("save it as UTF-8 without a byte order mark, and zip the map again")
}
