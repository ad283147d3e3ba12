//! The JSON of a glTF file, without its binary chunk.

use std::io::Read;

use mapwright_core::LimitError;
use mapwright_diagnostic::Checked;
use mapwright_source::{Error, File, Source};

use super::container::{not_json, without_mark};
use super::glb;

/// The bytes that tell what kind of file it is.
const HEAD: usize = 1024;

/// The JSON of a glTF file as it is stored. Nothing in it has been parsed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Json {
    /// The whole of a `.gltf`, or the first chunk of a GLB.
    pub bytes: Vec<u8>,
    /// Where those bytes start, if the file is a GLB.
    pub glb_offset: Option<usize>,
    /// The length of a GLB's binary chunk. It is 0 without one.
    pub binary_len: usize,
}

/// Reads the JSON of the `.glb` or `.gltf` file of that name, if that has at most `limit` bytes.
///
/// The one finding says why the file cannot be glTF. A GLB that is cut short after its JSON gives both.
pub fn read_json(source: &dyn Source, name: &str, limit: u64) -> Result<Checked<Json>, Error> {
    let mut start = Start { file: source.open(name)?, name, bytes: Vec::new() };
    let len = usize::try_from(start.file.len()).unwrap_or(usize::MAX);
    let admit = |amount: usize| match amount as u64 <= limit {
        true => Ok(()),
        false => Err(Error::Limit(LimitError::new(limit, "bytes").in_file(name))),
    };
    start.grow_to(HEAD.min(len))?;

    if !start.bytes.starts_with(glb::MAGIC) {
        let head = without_mark(&start.bytes);
        if let Some(refusal) = not_json(name, head).filter(|_| len <= HEAD || !head.trim_ascii().is_empty()) {
            return Ok(Checked::refused(*refusal));
        }
        admit(len)?;
        start.grow_to(len)?;
        let json = Json { bytes: start.bytes, glb_offset: None, binary_len: 0 };
        return Ok(Checked { value: Some(json), findings: Vec::new() });
    }

    let json = glb::json_chunk(&start.bytes).filter(|json| json.end <= len);
    if let Some(json) = &json {
        admit(json.len())?;
        start.grow_to(json.end.saturating_add(glb::CHUNK_HEADER))?;
    }
    let mut bytes = start.bytes;
    let (binary_len, findings) = match glb::chunks(name, &bytes, len) {
        Ok(chunks) => (chunks.binary.map_or(0, |binary| binary.len()), Vec::new()),
        Err(refusal) => (0, vec![*refusal]),
    };
    let value = json.map(|json| {
        bytes.truncate(json.end);
        bytes.drain(..json.start);
        Json { bytes, glb_offset: Some(json.start), binary_len }
    });
    Ok(Checked { value, findings })
}

/// As much of a file as has been read.
struct Start<'a> {
    file: File<'a>,
    name: &'a str,
    bytes: Vec<u8>,
}

impl Start<'_> {
    fn grow_to(&mut self, len: usize) -> Result<(), Error> {
        let (name, more) = (self.name, len.saturating_sub(self.bytes.len()));
        let failed = |cause| Error::io(name, cause);
        self.bytes.try_reserve_exact(more).map_err(|cause| failed(cause.into()))?;
        self.file.by_ref().take(more as u64).read_to_end(&mut self.bytes).map_err(failed)?;
        Ok(())
    }
}
