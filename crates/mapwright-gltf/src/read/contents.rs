//! All that a file holds or names, gathered so that it can be written again as one.

use std::collections::HashMap;
use std::ops::Range;

use mapwright_diagnostic::quote;

use super::files::{Files, Target};
use super::log::Kind;
use super::{Memo, Reader, Step, skipped};
use crate::material::media_type;
use crate::{Error, SideFileKind};

/// A file's JSON, and the bytes of its buffers and images in one run.
#[derive(Default)]
pub(crate) struct Contents {
    pub(crate) json: String,
    pub(crate) binary: Vec<u8>,
    /// Where each buffer starts. `None` for one without data, as meshopt has.
    pub(crate) buffers: Vec<Option<usize>>,
    /// For each image with a URI, its bytes and its media type.
    pub(crate) images: Vec<Option<(Range<usize>, &'static str)>>,
}

/// Adds bytes at a multiple of 4, which suits every accessor.
pub(crate) fn append(binary: &mut Vec<u8>, bytes: &[u8]) -> Range<usize> {
    let start = binary.len().next_multiple_of(4);
    binary.resize(start, 0);
    binary.extend_from_slice(bytes);
    start..binary.len()
}

impl Reader<'_> {
    pub(super) fn contents(&self, json: &str, files: &mut Files) -> Result<Contents, Error> {
        let mut contents = Contents { json: json.to_owned(), ..Contents::default() };
        // Buffers that name one file share its bytes.
        let mut starts = HashMap::new();
        for bytes in self.buffers.all() {
            let start = |bytes: &[u8]| {
                *starts.entry(bytes.as_ptr()).or_insert_with(|| append(&mut contents.binary, bytes).start)
            };
            contents.buffers.push(bytes.map(start));
        }
        let stored = Memo::default();
        for (index, image) in (0..).zip(&self.document.images) {
            let item = Kind::Image.at(index);
            let store = |uri: &str| -> Step<_> {
                let target = files.locate(item, uri, SideFileKind::Image, self.log)?;
                let mut load = || {
                    let bytes = files.load(item, &target, self.log)?;
                    let kind = image_type(&bytes).ok_or_else(|| {
                        let name = if let Target::File(name) = &target { name } else { "data:" };
                        let fault = format!("is {}, which is not an image that glTF allows", quote(name));
                        self.log.invalid_with(item, fault, "save it as PNG or JPEG, and export again")
                    })?;
                    Ok((append(&mut contents.binary, &bytes), kind))
                };
                if let Target::File(name) = &target { stored.get(name.clone(), load) } else { load() }
            };
            let place = skipped(image.uri.as_ref().map(|uri| &*uri.0).map(store).transpose())?;
            contents.images.push(place.flatten());
        }
        Ok(contents)
    }
}

/// The media type of an image of glTF itself or of one of its texture extensions.
fn image_type(bytes: &[u8]) -> Option<&'static str> {
    const OTHERS: [(usize, &[u8], &str); 4] = [
        (8, b"WEBP", "image/webp"),
        (0, b"\xabKTX 20", "image/ktx2"),
        (4, b"ftypavi", "image/avif"),
        (0, b"DDS ", "image/vnd-ms.dds"),
    ];
    let has = |at: usize, magic| bytes.get(at..).is_some_and(|rest| rest.starts_with(magic));
    media_type(bytes).or_else(|| OTHERS.iter().find(|(at, magic, _)| has(*at, magic)).map(|other| other.2))
}
