//! The two ways to store a glTF document: as JSON text, or framed with its binary data as GLB.

use std::ops::Range;

use mapwright_core::is_utf16;
use mapwright_core::json::{self, Raw};
use mapwright_diagnostic::{Edit, Finding, Place, Text, quote};

use super::document::Document;
use super::{glb, whole};
use crate::codes::GLTF_INVALID;

pub(super) const EXPORT_AGAIN: &str = "export the file again as glTF 2.0 (.glb or .gltf)";
pub(super) const COPY_AGAIN: &str =
    "copy or export the file again; it was probably cut short on its way here";

pub(super) struct Container<'a> {
    pub(super) json: Text<'a>,
    /// Where the JSON starts in a GLB file, whose places are byte offsets and not lines.
    json_offset: Option<usize>,
    /// The bytes of a byte order mark, which `json` lacks.
    mark: usize,
    pub(super) binary: Option<&'a [u8]>,
}

pub(super) struct Lengths {
    /// All but the data URIs that parsing borrows.
    pub(super) copied: usize,
    /// Of those that are not data URIs. serde_json's errors repeat a misplaced one at several times its size.
    pub(super) longest_string: usize,
}

pub(super) type Refusal = Box<Finding>;

pub(super) fn refusal(place: Place, message: impl Into<String>, help: &str) -> Refusal {
    Box::new(Finding::new(&GLTF_INVALID, place, message).with_help(help))
}

impl<'a> Container<'a> {
    pub(super) fn parse(file: &str, bytes: &'a [u8]) -> Result<Self, Refusal> {
        let is_glb = bytes.starts_with(glb::MAGIC);
        let (json, binary) = match is_glb.then(|| glb::chunks(file, bytes, bytes.len())).transpose()? {
            Some(chunks) => (&bytes[chunks.json], chunks.binary.map(|binary| &bytes[binary])),
            None => (bytes, None),
        };
        let unmarked = without_mark(json);
        let start = if is_glb { glb::JSON_START } else { 0 } + json.len() - unmarked.len();
        if let Some(refusal) = not_json(file, unmarked) {
            return Err(refusal);
        }
        let text = str::from_utf8(unmarked).map_err(|error| {
            let place = Place::offset(file, (start + error.valid_up_to()) as u64);
            refusal(
                place,
                "the glTF document is not UTF-8 text",
                "save the file as UTF-8, or export it again",
            )
        })?;
        Ok(Self {
            json: Text::new(file, text),
            json_offset: is_glb.then_some(start),
            mark: json.len() - unmarked.len(),
            binary,
        })
    }

    pub(super) fn has_mark(&self) -> bool {
        self.mark > 0
    }

    /// No fewer than the objects and arrays of the JSON, found without parsing it.
    pub(super) fn brackets(&self) -> usize {
        b"{[".iter().map(|&bracket| memchr::memchr_iter(bracket, self.json.as_str().as_bytes()).count()).sum()
    }

    /// Measures the JSON without parsing it.
    pub(super) fn lengths(&self) -> Lengths {
        let json = self.json.as_str();
        let mut lengths = Lengths { copied: json.len(), longest_string: 0 };
        let is_escaped =
            |at: usize| json[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1;
        let mut quotes = memchr::memchr_iter(b'"', json.as_bytes()).filter(|&at| !is_escaped(at));
        while let (Some(start), Some(end)) = (quotes.next(), quotes.next()) {
            let text = &json[start + 1..end];
            let key = || json[..start].trim_end().strip_suffix(':').map(str::trim_end);
            if !text.starts_with("data:") || !key().is_some_and(|key| key.ends_with("\"uri\"")) {
                lengths.longest_string = lengths.longest_string.max(text.len());
            } else if !text.contains('\\') {
                lengths.copied -= text.len();
            }
        }
        lengths
    }

    pub(super) fn document(&self) -> Result<Document<'_>, Refusal> {
        let document: Document =
            whole::from_str(self.json.as_str()).map_err(|error| self.malformed(&error))?;
        let message = match &document.asset {
            Some(asset) if asset.version.starts_with("2.") => return Ok(document),
            Some(asset) => format!("the file is glTF version {}, not 2.0", quote(&asset.version)),
            None => "the file is JSON, but has no \"asset\" to say that it is glTF".to_owned(),
        };
        Err(refusal(Place::file(self.json.file()), message, EXPORT_AGAIN))
    }

    /// The stretch of the JSON that each member of a top-level array takes.
    pub(super) fn spans(&self, key: &str) -> Vec<Range<usize>> {
        let json = self.json.as_str();
        let [array] = Raw::unchecked(json).pick([key]);
        array.items().iter().map(|member| member.span_in(json)).collect()
    }

    /// Gives the object in that stretch another `uri`. A GLB's header would have to change too, so it gets no edit.
    pub(super) fn set_uri(&self, object: Range<usize>, uri: &str) -> Option<Edit> {
        let old = self.uri_span(object).filter(|_| self.json_offset.is_none())?;
        Some(Edit::replace(self.json.file(), self.mark + old.start..self.mark + old.end, json::string(uri)))
    }

    /// The bytes of an object's `uri` in the JSON.
    pub(super) fn uri_span(&self, object: Range<usize>) -> Option<Range<usize>> {
        let text = self.json.as_str();
        let [uri] = Raw::unchecked(&text[object]).pick(["uri"]);
        uri.is_text().then(|| uri.span_in(text))
    }

    /// The place of a stretch of the JSON.
    pub(super) fn place(&self, bytes: Range<usize>) -> Place {
        match self.json_offset {
            Some(start) => Place::offset(self.json.file(), (start + bytes.start) as u64),
            None => self.json.place(bytes),
        }
    }

    fn malformed(&self, error: &serde_json::Error) -> Refusal {
        let lines = self.json.as_str().split_inclusive('\n').take(error.line().saturating_sub(1));
        let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let message = format!("the glTF document cannot be read: {}", cause(error));
        refusal(
            self.place(offset..offset + 1),
            message,
            if error.is_eof() { COPY_AGAIN } else { EXPORT_AGAIN },
        )
    }
}

/// What serde_json says is wrong, without its position, and cut short since it may quote the file.
pub(super) fn cause(error: &serde_json::Error) -> String {
    let text = error.to_string();
    text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause).chars().take(200).collect()
}

pub(super) fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// What the bytes are, unless they start as a JSON object does.
pub(super) fn not_json(file: &str, bytes: &[u8]) -> Option<Refusal> {
    let (message, help) = match bytes.trim_ascii_start() {
        [b'{', ..] => return None,
        [] => ("the file is empty", COPY_AGAIN),
        _ if is_utf16(bytes) => ("the file is UTF-16 text, and glTF must be UTF-8", "save the file as UTF-8"),
        _ if bytes.starts_with(b"BLENDER") => (
            "the file is a Blender project, not glTF",
            "in Blender, use File > Export > glTF 2.0, and name that file",
        ),
        _ if mapwright_core::is_lfs_pointer(bytes) => {
            ("the file is a Git LFS pointer, not the model itself", "fetch the model with `git lfs pull`")
        }
        _ => ("the file is neither GLB nor glTF text", EXPORT_AGAIN),
    };
    Some(refusal(Place::file(file), message, help))
}
