use std::io::{BufRead, Write};
use std::path::Path;

use mapwright_source::File;

use crate::Error;

/// Copies the file called `name` to `out`, which is at `path`. Unlike `io::copy`, it tells whose fault a
/// failure is.
pub(crate) fn copy(mut file: File<'_>, name: &str, out: &mut impl Write, path: &Path) -> Result<u64, Error> {
    let mut copied = 0;
    loop {
        let chunk = file.fill_buf().map_err(Error::read(name))?;
        if chunk.is_empty() {
            return Ok(copied);
        }
        out.write_all(chunk).map_err(Error::write(path))?;
        let len = chunk.len();
        file.consume(len);
        copied += len as u64;
    }
}
