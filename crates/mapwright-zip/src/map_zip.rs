use std::collections::{HashMap, HashSet};
use std::path::Path;

use mapwright_diagnostic::{Checked, Finding, Group, Place, quote};
use mapwright_source::{self as source, File, Source, Zip, ZipEntry, ZipOptions};

use crate::layout::{self, Taken};
use crate::manifest::{self, MANIFEST};
use crate::names::REPACK;
use crate::verdict::Stop;
use crate::{Error, LeftOut, Limits, Reason, codes, entry};

/// A zip that has passed the rules of Coilbox's import, as a [`Source`] of the files that it would install.
///
/// Every kept file has been unpacked once, to nowhere, so its length is true and its checksum is good.
/// Whether those files make a map is for a map reader to say.
#[derive(Debug)]
pub struct MapZip {
    zip: Zip,
    names: Vec<String>,
    entries: HashMap<String, ZipEntry>,
    left_out: Vec<LeftOut>,
    id: Option<String>,
}

impl MapZip {
    /// Checks the zip at `path`. A refused zip has no value and one finding, its first fault.
    pub fn open(path: impl AsRef<Path>, limits: &Limits) -> Result<Checked<Self>, Error> {
        let path = path.as_ref();
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy();
        Self::new(&name, Zip::new(path), limits)
    }

    /// As [`open`](Self::open), for a zip in memory. Findings call it `name`.
    pub fn from_bytes(
        name: &str,
        bytes: impl Into<Vec<u8>>,
        limits: &Limits,
    ) -> Result<Checked<Self>, Error> {
        Self::new(name, Zip::from_bytes(name, bytes, &ZipOptions::default()), limits)
    }

    /// As [`open`](Self::open), for what an attempt to open a zip gave. Findings call it `name`.
    pub fn new(name: &str, zip: Result<Zip, source::Error>, limits: &Limits) -> Result<Checked<Self>, Error> {
        Self::check(name, zip, limits).or_else(Stop::verdict)
    }

    /// The id in `map.json`, unless that is not JSON.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// The files that the import leaves out, in the zip's order.
    pub fn left_out(&self) -> &[LeftOut] {
        &self.left_out
    }

    fn check(name: &str, zip: Result<Zip, source::Error>, limits: &Limits) -> Result<Checked<Self>, Stop> {
        let zip = zip.map_err(|error| unopened(name, error, limits))?;
        let (mut kept, mut left_out) = match zip.entries().len() {
            entries if entries > limits.max_entries => {
                Err(limits.too_many_entries(name, Some(entries)).into())
            }
            _ => sort_entries(&zip),
        }
        .map_err(|stop| unless_no_map(stop, &zip))?;
        let paths: Vec<&str> = kept.iter().map(|(path, _)| path.as_str()).collect();
        let root =
            layout::root(&paths).ok_or_else(|| layout::no_manifest(name, &paths, &left_out))?.to_owned();
        for path in
            kept.iter_mut().map(|(path, _)| path).chain(left_out.iter_mut().map(|file| &mut file.name))
        {
            if path.starts_with(&root) {
                path.drain(..root.len());
            }
        }
        measure(&zip, &mut kept, limits)?;

        let findings = misread_names(&kept).into_iter().collect();
        let names = kept.iter().map(|(path, _)| path.clone()).collect();
        let mut map = Self { zip, names, entries: kept.into_iter().collect(), left_out, id: None };
        let id = manifest::id(&map.read(MANIFEST, limits.max_unpacked_bytes)?)?;
        map.id = id;
        Ok(Checked { value: Some(map), findings })
    }
}

impl Source for MapZip {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn contains(&self, name: &str) -> bool {
        self.entries.contains_key(name)
    }

    fn open(&self, name: &str) -> Result<File<'_>, source::Error> {
        self.zip.open_entry(self.entries.get(name).ok_or_else(|| source::Error::not_found(name))?)
    }
}

/// A kept file's path, and its entry.
type Kept = (String, ZipEntry);

fn unopened(name: &str, error: source::Error, limits: &Limits) -> Stop {
    match error {
        source::Error::Limit(limit) if limit.value >= limits.max_entries as u64 => {
            limits.too_many_entries(name, None).into()
        }
        source::Error::BadArchive { cause, .. } => {
            let message = format!("{} is not a zip, or not a whole one: {cause}", quote(name));
            let help = format!("download or copy it again; if it is a renamed .7z, .rar or .tar, {REPACK}");
            Finding::new(&codes::ZIP_UNREADABLE, Place::file(name), message).with_help(help).into()
        }
        error => error.into(),
    }
}

/// Fixing a mistake is no help if there is no map in the zip.
fn unless_no_map(stop: Stop, zip: &Zip) -> Stop {
    let is_like_manifest = |entry: &ZipEntry| entry.name.to_ascii_lowercase().contains(MANIFEST);
    match stop {
        Stop::Refused(finding) if !zip.entries().iter().any(is_like_manifest) => {
            finding.with_help(layout::NOT_A_MAP).into()
        }
        stop => stop,
    }
}

fn sort_entries(zip: &Zip) -> Result<(Vec<Kept>, Vec<LeftOut>), Stop> {
    let (mut kept, mut left_out, mut counted) = (Vec::new(), Vec::new(), HashSet::new());
    for entry in zip.entries() {
        let path = entry::path_of(zip, entry)?;
        match Reason::of(&path) {
            _ if entry.is_folder() => {}
            None => kept.push((path, entry.clone())),
            Some(reason) if counted.insert(&entry.name) => left_out.push(LeftOut { name: path, reason }),
            Some(_) => {}
        }
    }
    Ok((kept, left_out))
}

/// Goes through the files as unpacking them would, and puts true lengths in place of the declared ones.
fn measure(zip: &Zip, kept: &mut [Kept], limits: &Limits) -> Result<(), Stop> {
    let (mut taken, mut sizes, mut left) = (Taken::default(), Vec::new(), limits.max_unpacked_bytes);
    for (path, entry) in &*kept {
        taken.take(path, &entry.name)?;
        let size = entry::measure(zip, entry, left)?;
        sizes.push((path.as_str(), size));
        match left.checked_sub(size) {
            Some(rest) => left = rest,
            None => return Err(limits.too_large(sizes).into()),
        }
    }
    let sizes: Vec<u64> = sizes.into_iter().map(|(_, size)| size).collect();
    for ((_, entry), size) in kept.iter_mut().zip(sizes) {
        entry.declared_len = size;
    }
    Ok(())
}

/// One warning for the files whose UTF-8 names Coilbox reads as code page 437.
fn misread_names(kept: &[Kept]) -> Option<Finding> {
    let misread = kept
        .iter()
        .filter(|(path, _)| !path.is_ascii())
        .filter_map(|(path, entry)| Some((path, entry.unflagged_name.as_ref()?)));
    let group = Group::of(misread, |(path, meant)| {
        let message =
            format!("{} is not marked as UTF-8, so Coilbox unpacks it as {}", quote(meant), quote(path));
        Finding::new(&codes::ZIP_NAME_ENCODING, Place::file(path), message)
    });
    Some(group.finish("name")?.with_help(format!("{REPACK}, or keep file names to ASCII")))
}
