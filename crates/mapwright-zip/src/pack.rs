//! Writing zips whose bytes depend on nothing but the files' names and contents.

use std::collections::BTreeSet;
use std::io::{self, Read};
use std::path::Path;

use mapwright_diagnostic::{Checked, Finding, Place, quote};
use mapwright_source::Source;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::copy::copy;
use crate::draft::Draft;
use crate::layout::{self, Taken};
use crate::manifest::{self, MANIFEST};
use crate::verdict::Stop;
use crate::{Error, LeftOut, Limits, Reason, codes, names};

/// Types that deflate cannot shrink.
const COMPRESSED: [&str; 4] = ["png", "jpg", "jpeg", "webp"];
/// From this size on an entry gets 64-bit lengths, with room for data that deflate makes longer.
const LARGE_FILE: u64 = 4_000_000_000;

/// What went into a zip, and what did not.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub struct Packed {
    /// The packed files, sorted, without the zip's folder.
    pub files: Vec<String>,
    /// The source's other files.
    pub left_out: Vec<LeftOut>,
    /// The packed files' bytes together.
    pub unpacked_bytes: u64,
    /// The zip's length.
    pub zip_bytes: u64,
}

/// Writes the files `names` of `source` to a zip at `output`, inside `folder`, which may be `""`.
///
/// The order of `names` and repeats among them make no difference. Missing parent folders are made, and
/// `output` is replaced only by a whole zip.
pub fn pack(
    source: &dyn Source,
    names: impl IntoIterator<Item: AsRef<str>>,
    folder: &str,
    output: impl AsRef<Path>,
) -> Result<Packed, Error> {
    let (names, output) = (sorted(names), output.as_ref());
    let prefix = if folder.is_empty() { String::new() } else { format!("{}/", folder.trim_end_matches('/')) };
    for name in &names {
        names::ensure_portable(&[&prefix, name.as_str()].concat())?;
    }
    let mut draft = Draft::beside(output).map_err(Error::write(output))?;
    let unpacked_bytes = write_entries(source, &names, &prefix, &mut draft, output)?;
    let zip_bytes = draft.finish(output).map_err(Error::write(output))?;

    let others = source.names().iter().filter(|name| !names.contains(*name));
    let left_out = others.map(|name| LeftOut { name: name.clone(), reason: Reason::Unused }).collect();
    Ok(Packed { files: names.into_iter().collect(), left_out, unpacked_bytes, zip_bytes })
}

/// As [`pack`], into a folder named after the map's id, but only if Coilbox's import would take the zip
/// and keep every file of it. Otherwise nothing is written, and the findings say why.
pub fn pack_map(
    source: &dyn Source,
    names: impl IntoIterator<Item: AsRef<str>>,
    output: impl AsRef<Path>,
    limits: &Limits,
) -> Result<Checked<Packed>, Error> {
    let (names, output) = (sorted(names), output.as_ref());
    let findings = name_faults(&names);
    if !findings.is_empty() {
        return Ok(Checked { value: None, findings });
    }
    let zip = output.file_name().unwrap_or_default().to_string_lossy();
    match judge_contents(source, &names, &zip, limits) {
        Ok(id) => {
            Ok(Checked { value: Some(pack(source, names, &id.unwrap_or_default(), output)?), findings })
        }
        Err(stop) => stop.verdict(),
    }
}

fn sorted(names: impl IntoIterator<Item: AsRef<str>>) -> BTreeSet<String> {
    names.into_iter().map(|name| name.as_ref().to_owned()).collect()
}

fn name_faults(names: &BTreeSet<String>) -> Vec<Finding> {
    let mut taken = Taken::default();
    let faults = names.iter().filter_map(|name| match (names::path_of(name), Reason::of(name)) {
        (Err(finding), _) => Some(*finding),
        (Ok(_), Some(reason)) => {
            let message = format!("Coilbox's import would leave out {}, because {reason}", quote(name));
            let finding = Finding::new(&codes::ZIP_NEEDED_FILE_LEFT_OUT, Place::file(name), message);
            Some(finding.with_help(reason.cure()).with_data("file", name))
        }
        (Ok(path), None) => taken.take(&path, name).err().map(|finding| *finding),
    });
    faults.collect()
}

/// The map's id, if the files are few and small enough and `map.json` is among them.
fn judge_contents(
    source: &dyn Source,
    names: &BTreeSet<String>,
    zip: &str,
    limits: &Limits,
) -> Result<Option<String>, Stop> {
    if names.len() > limits.max_entries {
        return Err(limits.too_many_entries(zip, Some(names.len())).into());
    }
    if !names.contains(MANIFEST) {
        return Err(layout::no_manifest(zip, &[], &[]).into());
    }
    let (mut sizes, mut total) = (Vec::new(), 0u64);
    for name in names {
        let most = (limits.max_unpacked_bytes - total).saturating_add(1);
        let size = io::copy(&mut source.open(name)?.take(most), &mut io::sink())
            .map_err(|cause| mapwright_source::Error::io(name, cause))?;
        sizes.push((name.as_str(), size));
        total += size;
        if total > limits.max_unpacked_bytes {
            return Err(limits.too_large(sizes).into());
        }
    }
    Ok(manifest::id(&source.read(MANIFEST, limits.max_unpacked_bytes)?)?)
}

fn write_entries(
    source: &dyn Source,
    names: &BTreeSet<String>,
    prefix: &str,
    draft: &mut Draft,
    output: &Path,
) -> Result<u64, Error> {
    let failed = |error: zip::result::ZipError| Error::write(output)(error.into());
    let fixed = SimpleFileOptions::DEFAULT
        .last_modified_time(DateTime::DEFAULT)
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(draft.writer());
    let mut total = 0;
    for name in names {
        let file = source.open(name)?;
        let options = fixed.compression_method(method(name)).large_file(file.len() >= LARGE_FILE);
        zip.start_file([prefix, name].concat(), options).map_err(failed)?;
        total += copy(file, name, &mut zip, output)?;
    }
    zip.finish().map_err(failed)?;
    Ok(total)
}

fn method(name: &str) -> CompressionMethod {
    let extension = name.rsplit('.').next().unwrap_or_default();
    match COMPRESSED.iter().any(|known| known.eq_ignore_ascii_case(extension)) {
        true => CompressionMethod::Stored,
        false => CompressionMethod::Deflated,
    }
}
