use std::io::{self, Read, Write};

use mapwright_source::File;

use crate::Error;

/// What deflate writes depends on how its input is cut, so every source's files are cut alike.
const CHUNK_BYTES: usize = 1 << 16;

/// Copies the file called `name` to `out`. Unlike `io::copy`, it tells which side failed.
pub(crate) fn copy(
    mut file: File<'_>,
    name: &str,
    out: &mut impl Write,
    failed: impl Fn(io::Error) -> Error,
) -> Result<u64, Error> {
    let (mut chunk, mut copied) = (Vec::with_capacity(CHUNK_BYTES), 0);
    loop {
        chunk.clear();
        if file.by_ref().take(CHUNK_BYTES as u64).read_to_end(&mut chunk).map_err(Error::read(name))? == 0 {
            return Ok(copied);
        }
        out.write_all(&chunk).map_err(&failed)?;
        copied += chunk.len() as u64;
    }
}
