//! The little that the import asks of `map.json` before the map reader sees it.

use std::fmt;

use mapwright_diagnostic::{Finding, Place, Text, quote};
use serde_core::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::codes;

pub(crate) const MANIFEST: &str = "map.json";

pub(crate) fn is_id(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

/// The manifest's id. Text that is not JSON has none here: the map reader says what is wrong with it.
pub(crate) fn id(bytes: &[u8]) -> Result<Option<String>, Box<Finding>> {
    let text = str::from_utf8(bytes).map_err(|error| not_utf8(bytes, error.valid_up_to()))?;
    if serde_json::from_str::<IgnoredAny>(text).is_err() {
        return Ok(None);
    }
    let bad_id = |place, message: String| {
        let help = "give it an id of ASCII letters, digits and \"-\", such as \"id\": \"two-shores\"";
        Box::new(Finding::new(&codes::ZIP_BAD_ID, place, message).with_help(help))
    };
    let Ok(Some(written)) = serde_json::Deserializer::from_str(text).deserialize_map(LastId) else {
        return Err(bad_id(Place::file(MANIFEST), "map.json has no \"id\" to install the map under".into()));
    };
    let written = written.get();
    let message = match serde_json::from_str::<String>(written) {
        Ok(id) if is_id(&id) => return Ok(Some(id)),
        Ok(id) => format!("the id {} cannot name the folder of an installed map", quote(&id)),
        Err(_) => "the id is not text".to_owned(),
    };
    let start = written.as_ptr().addr() - text.as_ptr().addr();
    Err(bad_id(Text::new(MANIFEST, text).place(start..start + written.len()), message))
}

fn not_utf8(bytes: &[u8], offset: usize) -> Finding {
    let message = match bytes {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => "map.json is saved as UTF-16, and Coilbox reads only UTF-8",
        _ => "map.json is not UTF-8, the only encoding that Coilbox reads",
    };
    Finding::new(&codes::ZIP_UNREADABLE, Place::offset(MANIFEST, offset as u64), message)
        .with_help("save it as UTF-8 without a byte order mark, and zip the map again")
}

/// Finds an object's last `id` without building the rest, which may be hundreds of megabytes.
struct LastId;

impl<'de> Visitor<'de> for LastId {
    type Value = Option<&'de RawValue>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        let mut id = None;
        while let Some((key, value)) = object.next_entry::<&RawValue, &RawValue>()? {
            if serde_json::from_str::<String>(key.get()).is_ok_and(|key| key == "id") {
                id = Some(value);
            }
        }
        Ok(id)
    }
}
