//! Many files in one input: each follows a line with its name, so a mutation may change any length.

use mapwright::source::Memory;

use crate::checksums;

const MARK: &[u8] = b"\n==> ";

pub(crate) fn join(files: &Memory) -> Vec<u8> {
    files.iter().flat_map(|(name, bytes)| [MARK, name.as_bytes(), b"\n", bytes].concat()).collect()
}

pub(crate) fn split(input: &[u8]) -> Memory {
    let starts: Vec<usize> = memchr::memmem::find_iter(input, MARK).chain([input.len()]).collect();
    let files = starts.windows(2).filter_map(|pair| {
        let part = &input[pair[0] + MARK.len()..pair[1]];
        let (name, bytes) = part.split_at(memchr::memchr(b'\n', part)?);
        Some((str::from_utf8(name).ok()?, checksums::correct_png(&bytes[1..])))
    });
    files.collect()
}
