//! Writing zips whose bytes depend on nothing but the files' names and contents.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Read, Seek, Write};

use mapwright_diagnostic::{Checked, Finding, Place, quote};
use mapwright_source::Source;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use crate::copy::copy;
use crate::deferring::Deferring;
use crate::layout::{self, Taken};
use crate::manifest::{self, MANIFEST};
use crate::verdict::Stop;
use crate::{Error, LeftOut, Limits, Reason, codes, names};

/// Types that deflate cannot shrink. Mod managers also seek in a `.wad.client`.
const COMPRESSED: [&str; 5] = ["png", "jpg", "jpeg", "webp", "client"];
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

/// The files that go into a zip, and the folder that they go in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    names: BTreeSet<String>,
    prefix: String,
}

impl Plan {
    /// The files `names`, inside `folder`, which may be `""`. Their order and repeats make no difference.
    pub fn new(names: impl IntoIterator<Item: AsRef<str>>, folder: &str) -> Result<Self, Error> {
        let prefix =
            if folder.is_empty() { String::new() } else { format!("{}/", folder.trim_end_matches('/')) };
        let names = sorted(names);
        for name in &names {
            names::ensure_portable(&[&prefix, name.as_str()].concat())?;
        }
        Ok(Self { names, prefix })
    }

    /// As [`new`](Self::new), inside a folder named after the map's id, but only if Coilbox's import would take
    /// the zip and keep every file of it. Otherwise the findings say why, and call the zip `zip`.
    pub fn for_map(
        source: &dyn Source,
        names: impl IntoIterator<Item: AsRef<str>>,
        zip: &str,
        limits: &Limits,
    ) -> Result<Checked<Self>, Error> {
        let names = sorted(names);
        let findings = name_faults(&names);
        if !findings.is_empty() {
            return Ok(Checked { value: None, findings });
        }
        match check_contents(source, &names, zip, limits) {
            Ok(id) => Ok(Checked { value: Some(Self::new(names, &id.unwrap_or_default())?), findings }),
            Err(stop) => stop.verdict(),
        }
    }

    /// Writes the zip of those files of `source` to `out`, which is empty.
    pub fn write(self, source: &dyn Source, out: impl Write + Seek) -> Result<Packed, Error> {
        let failed = |error: zip::result::ZipError| Error::Output(error.into());
        let fixed = SimpleFileOptions::DEFAULT
            .last_modified_time(DateTime::DEFAULT)
            .system(System::Unix)
            .unix_permissions(0o644);
        let mut out = Deferring::new(BufWriter::new(out));
        let mut zip = ZipWriter::new(&mut out);
        let mut unpacked_bytes = 0;
        for name in &self.names {
            let file = source.open(name)?;
            let options = fixed.compression_method(method(name)).large_file(file.len() >= LARGE_FILE);
            zip.start_file([&self.prefix, name.as_str()].concat(), options).map_err(failed)?;
            unpacked_bytes += copy(file, name, &mut zip, Error::Output)?;
        }
        zip.finish().map_err(failed)?.flush().map_err(Error::Output)?;
        let zip_bytes = out.finish().map_err(Error::Output)?;

        let others = source.names().iter().filter(|name| !self.names.contains(*name));
        let left_out = others.map(|name| LeftOut { name: name.clone(), reason: Reason::Unused }).collect();
        Ok(Packed { files: self.names.into_iter().collect(), left_out, unpacked_bytes, zip_bytes })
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
            Some(finding.with_help(reason.help()).with_data("file", name))
        }
        (Ok(path), None) => taken.take(&path, name).err().map(|finding| *finding),
    });
    faults.collect()
}

/// The map's id, if the files are few and small enough and `map.json` is among them.
fn check_contents(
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

fn method(name: &str) -> CompressionMethod {
    let extension = name.rsplit('.').next().unwrap_or_default();
    match COMPRESSED.iter().any(|known| known.eq_ignore_ascii_case(extension)) {
        true => CompressionMethod::Stored,
        false => CompressionMethod::Deflated,
    }
}
