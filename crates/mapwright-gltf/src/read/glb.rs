//! The framing of a GLB file.

use std::ops::Range;

use mapwright_diagnostic::Place;

use super::container::{COPY_AGAIN, EXPORT_AGAIN, Refusal, refusal};

pub(super) const MAGIC: &[u8] = b"glTF";
const HEADER: usize = 12;
pub(super) const CHUNK_HEADER: usize = 8;
pub(super) const JSON_START: usize = HEADER + CHUNK_HEADER;

/// Where the two chunks lie in the file.
pub(super) struct Chunks {
    pub(super) json: Range<usize>,
    pub(super) binary: Option<Range<usize>>,
}

/// The chunks of a file of `len` bytes. `start` need not reach past the header of the second.
pub(super) fn chunks(file: &str, start: &[u8], len: usize) -> Result<Chunks, Refusal> {
    let refuse =
        |offset: usize, message: &str, help| refusal(Place::offset(file, offset as u64), message, help);
    let Some(&[_, version, length]) = start.as_chunks::<4>().0.first_chunk() else {
        return Err(refuse(start.len(), "the file ends inside its GLB header", COPY_AGAIN));
    };
    let (version, length) = (u32::from_le_bytes(version), u32::from_le_bytes(length) as usize);
    if version != 2 {
        return Err(refuse(4, &format!("the file is GLB version {version}, not 2"), EXPORT_AGAIN));
    }
    if len < length {
        let message = format!("the file ends after {len} of the {length} bytes in its header");
        return Err(refuse(len, &message, COPY_AGAIN));
    }
    let within = |offset: usize| {
        (chunk_at(start, offset).filter(|(_, data)| data.end <= length))
            .ok_or_else(|| refuse(offset, "a GLB chunk runs past the end of the file", EXPORT_AGAIN))
    };
    within(HEADER)?;
    let json =
        json_chunk(start).ok_or_else(|| refuse(HEADER, "the first GLB chunk is not JSON", EXPORT_AGAIN))?;
    let second = (json.end < length).then(|| within(json.end)).transpose()?;
    Ok(Chunks { json, binary: second.filter(|(kind, _)| kind == b"BIN\0").map(|(_, data)| data) })
}

/// Where the first chunk says that its JSON lies.
pub(super) fn json_chunk(start: &[u8]) -> Option<Range<usize>> {
    chunk_at(start, HEADER).filter(|(kind, _)| kind == b"JSON").map(|(_, data)| data)
}

fn chunk_at(bytes: &[u8], offset: usize) -> Option<([u8; 4], Range<usize>)> {
    let &[length, kind] = bytes.get(offset..)?.as_chunks::<4>().0.first_chunk()?;
    let start = offset + CHUNK_HEADER;
    Some((kind, start..start.checked_add(u32::from_le_bytes(length) as usize)?))
}
