use std::io::{self, BufRead, Write};

use mapwright_source::File;

use crate::Error;

/// Copies the file called `name` to `out`. Unlike `io::copy`, it tells whose fault a
/// failure is.
pub(crate) fn copy(
    mut file: File<'_>,
    name: &str,
    out: &mut impl Write,
    failed: impl Fn(io::Error) -> Error,
) -> Result<u64, Error> {
    let mut copied = 0;
    loop {
        let chunk = file.fill_buf().map_err(Error::read(name))?;
        if chunk.is_empty() {
            return Ok(copied);
        }
        out.write_all(chunk).map_err(&failed)?;
        let len = chunk.len();
        file.consume(len);
        copied += len as u64;
    }
}
