//! The text in which Coilbox's players pass scenarios and challenges around.
//!
//! ```
//! use mapwright_manifest::coilbox::{Json, Limits, share_code};
//!
//! let code = share_code::encode(&Json::Object(vec![("seed".into(), Json::Number(7.0))]));
//! assert!(code.starts_with("cbz1."));
//! let value = share_code::decode(&code, &Limits::default())?.expect("it was just made");
//! assert_eq!(value.get("seed"), Some(&Json::Number(7.0)));
//! # Ok::<(), mapwright_manifest::coilbox::Error>(())
//! ```

use std::io::Read;

use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder};
use mapwright_diagnostic::Text;

use super::json::{Input, encoding};
use super::{Error, Json, Limits, trim};

/// What a compressed code starts with.
pub(super) const PREFIX: &str = "cbz1.";
/// The most bytes of JSON that Coilbox unpacks from a compressed code.
const MAX_INFLATED: usize = 524_288;

/// As lenient as a browser's `atob`.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// The compressed code for a value. Other compressors give other codes for it: compare values, not codes.
pub fn encode(value: &Json) -> String {
    let json = serde_json::to_vec(value).expect("every key is text");
    let mut packed = Vec::new();
    DeflateEncoder::new(&json[..], Compression::best()).read_to_end(&mut packed).expect("memory can be read");
    format!("{PREFIX}{}", BASE64.encode(packed))
}

/// The value in a compressed code, in plain JSON, or in an old code, which is base64 of the JSON.
/// White space around it is ignored. `None` when the text is none of the three.
pub fn decode(text: &str, limits: &Limits) -> Result<Option<Json>, Error> {
    const NAME: &str = "the code";
    limits.admit(NAME, text.as_bytes())?;
    let read = |json: &str| {
        let text = Text::new(NAME, json);
        let input = Input::unpacked(&text, limits);
        Ok(input.finish(input.root().ok().map(|root| root.to_json()))?.value)
    };
    match read(trim(text))? {
        None => unpack(trim(text)).map_or(Ok(None), |json| read(&json)),
        value => Ok(value),
    }
}

/// The text inside a compressed or old code, or what is wrong with the code.
pub(super) fn unpack(code: &str) -> Result<String, &'static str> {
    let packed = code.strip_prefix(PREFIX);
    let letters = packed.unwrap_or(code).replace('+', "-").replace('/', "_");
    let mut bytes = BASE64.decode(&letters).map_err(|_| {
        if letters.contains(char::is_whitespace) {
            "has a space or line break in it"
        } else {
            "is not base64"
        }
    })?;
    if packed.is_some() {
        let mut inflated = Vec::new();
        let mut decoder = DeflateDecoder::new(&bytes[..]).take(MAX_INFLATED as u64 + 1);
        decoder.read_to_end(&mut inflated).map_err(|_| "is cut short or damaged")?;
        if inflated.len() > MAX_INFLATED {
            return Err("unpacks to more than the 524,288 bytes that Coilbox takes");
        }
        bytes = inflated;
    }
    Ok(encoding::lossy(&bytes).into_owned())
}
