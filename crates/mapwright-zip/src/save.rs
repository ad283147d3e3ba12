//! Packing to a path.

use std::io::Seek;
use std::path::Path;

use mapwright_diagnostic::Checked;
use mapwright_source::{Source, write};

use crate::{Error, Limits, Packed, Plan};

/// Writes the zip of [`Plan::new`] to `output`. Missing parent folders are made, and `output` is replaced only by a
/// whole zip.
pub fn pack(
    source: &dyn Source,
    names: impl IntoIterator<Item: AsRef<str>>,
    folder: &str,
    output: impl AsRef<Path>,
) -> Result<Packed, Error> {
    save(Plan::new(names, folder)?, source, output.as_ref())
}

/// As [`pack`], with the zip of [`Plan::for_map`]. If there are findings, nothing is written.
pub fn pack_map(
    source: &dyn Source,
    names: impl IntoIterator<Item: AsRef<str>>,
    output: impl AsRef<Path>,
    limits: &Limits,
) -> Result<Checked<Packed>, Error> {
    let output = output.as_ref();
    let zip = output.file_name().unwrap_or_default().to_string_lossy();
    let Checked { value, findings } = Plan::for_map(source, names, &zip, limits)?;
    Ok(Checked { value: value.map(|plan| save(plan, source, output)).transpose()?, findings })
}

fn save(plan: Plan, source: &dyn Source, output: &Path) -> Result<Packed, Error> {
    let mut scratch = write::scratch(output)?;
    let packed = plan.write(source, &mut scratch)?;
    scratch.rewind().map_err(Error::Output)?;
    write::file(output, scratch)?;
    Ok(packed)
}
