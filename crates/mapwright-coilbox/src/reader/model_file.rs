//! A model's JSON as a browser decodes it, and whether that is a glTF document.

use std::ops::Range;

use mapwright_core::json::Raw;
use mapwright_diagnostic::{Finding, Place, Text, quote};
use mapwright_gltf::Json;

use crate::limits::admit;
use crate::{BYTE_ORDER_MARK, Error, Limits, codes};

pub(super) const COPY_AGAIN: &str = "copy or export the model again, together with its side files";
const EXPORT_AGAIN: &str = "export the model again as glTF 2.0 (.glb or .gltf)";

pub(super) struct ModelFile<'a> {
    pub(super) name: &'a str,
    pub(super) json: &'a Json,
    text: Text<'a>,
    /// Where the text lies in the stored file, if it can be edited there. It cannot in a GLB, whose header would have
    /// to change too, or where bytes that are not UTF-8 have shifted it.
    pub(super) editable_from: Option<usize>,
}

/// What a model's JSON says. The default is for a model that has none.
#[derive(Default)]
pub(super) struct Parsed<'a> {
    /// `buffers` and `images`, which are absent unless the text is JSON.
    pub(super) lists: [Raw<'a>; 2],
    /// Whether those lists tell all its side files.
    pub(super) names_side_files: bool,
    /// Why it is not glTF 2.0.
    pub(super) fault: Option<Finding>,
}

impl<'a> ModelFile<'a> {
    /// Each byte that is not UTF-8 grows to three, and counts so.
    pub(super) fn new(name: &'a str, json: &'a Json, limits: &Limits) -> Result<Self, Error> {
        let bytes = json.bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&json.bytes);
        if let Ok(text) = str::from_utf8(bytes) {
            let editable_from = json.glb_offset.is_none().then_some(json.bytes.len() - bytes.len());
            return Ok(Self { name, json, text: Text::new(name, text), editable_from });
        }
        let grown: usize =
            bytes.utf8_chunks().map(|chunk| chunk.valid().len() + 3 * chunk.invalid().len()).sum();
        admit(grown as u64, limits.max_file_bytes, "bytes", "max_file_bytes", name)?;
        Ok(Self { name, json, text: Text::new(name, String::from_utf8_lossy(bytes)), editable_from: None })
    }

    pub(super) fn parse(&self) -> Parsed<'_> {
        let [asset, buffers, images] =
            Raw::unchecked(self.text.as_str()).pick(["asset", "buffers", "images"]);
        let fault = self.fault(asset);
        let names_side_files = fault.is_none() || buffers.is_list() || images.is_list();
        Parsed { lists: [buffers, images], names_side_files, fault }
    }

    fn fault(&self, asset: Raw) -> Option<Finding> {
        let (place, cause, help) = match asset.pick(["version"])[0].text() {
            Some(version) if version.starts_with('2') => return None,
            Some(version) => {
                (self.place(asset), format!("it is glTF {}, not 2.0", quote(&version)), EXPORT_AGAIN)
            }
            None => match Raw::parse(self.text.as_str()) {
                Ok(_) => (Place::file(self.name), "it is JSON, but not glTF".to_owned(), EXPORT_AGAIN),
                Err(error) if error.is_eof => {
                    (self.place_of(error.offset..error.offset + 1), "it is cut short".to_owned(), COPY_AGAIN)
                }
                Err(error) => {
                    let cause = format!("its JSON is damaged ({})", error.reason);
                    (self.place_of(error.offset..error.offset + 1), cause, EXPORT_AGAIN)
                }
            },
        };
        Some(unreadable(self.name, place, &cause, help))
    }

    /// A value's bytes in the text.
    pub(super) fn span(&self, value: Raw) -> Range<usize> {
        value.span_in(self.text.as_str())
    }

    pub(super) fn place(&self, value: Raw) -> Place {
        self.place_of(self.span(value))
    }

    fn place_of(&self, bytes: Range<usize>) -> Place {
        match self.json.glb_offset {
            Some(start) => Place::offset(self.name, (start + bytes.start) as u64),
            None => self.text.place(bytes),
        }
    }
}

pub(super) fn unreadable(model: &str, place: Place, cause: &str, help: &str) -> Finding {
    let message = format!("the model {} cannot be drawn: {cause}", quote(model));
    Finding::new(&codes::MODEL_UNREADABLE, place, message).with_help(help).with_data("file", model)
}
