//! The file of `--colors`.

use std::fs;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};
use mapwright::diagnostic::Checked;
use mapwright::manifest::colors::{self, ColorTable, Encoding};
use mapwright::source::Slashed;

pub(crate) fn read(path: &Path, encoding: Encoding) -> Result<Checked<ColorTable>> {
    let cannot = || format!("cannot read {}", path.slashed());
    let limits = colors::Limits::default();
    // One byte more lets the parser name its limit.
    let most = limits.max_bytes as u64 + 1;
    let file = fs::File::open(path).with_context(cannot)?;
    let mut bytes = Vec::with_capacity(file.metadata().map_or(0, |file| file.len().min(most)) as usize);
    file.take(most).read_to_end(&mut bytes).with_context(cannot)?;
    ColorTable::parse_as(&path.slashed(), &bytes, encoding, &limits).with_context(cannot)
}
