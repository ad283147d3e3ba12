//! The map as its files have it, and all that writes to them.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use mapwright::author::fix::Fixed;
use mapwright::diagnostic::{Report, count};
use mapwright::source::{Memory, write};
use mapwright::{Error, Inputs, Limits, Opened, Options, Origin, with_causes};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_128;

use crate::history::{History, Way};
use crate::refusal::Refusal;
use crate::version::Version;

/// More than any reader takes of one file.
const MOST_BYTES: u64 = 1 << 30;

pub(crate) struct Session {
    origin: Origin,
    options: Options,
    /// The last map that was read from the disk. Changes are laid over it, and saved through it.
    on_disk: Arc<Opened>,
    version: Arc<Version>,
    history: History,
    /// What was last saved, unless the map has been read again since.
    written: Memory,
}

impl Session {
    pub(crate) fn open(mut origin: Origin, options: Options) -> Result<Self, Error> {
        let options = options.with_cache();
        let map = Arc::new(origin.open(&options)?);
        let version = Arc::new(Version::new(None, base_of(&map).unwrap_or_default(), Ok(map.clone())));
        Ok(Self {
            origin,
            options,
            on_disk: map,
            version,
            history: History::default(),
            written: Memory::new(),
        })
    }

    pub(crate) fn version(&self) -> Arc<Version> {
        self.version.clone()
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    pub(crate) fn inputs(&self) -> &Inputs {
        &self.options.inputs
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.options.limits
    }

    pub(crate) fn reload(&mut self) {
        // Taken first, so that a save during the check makes the next change stale and not blind.
        let before = base_of(&self.on_disk);
        let map = self.origin.open(&self.options).map(Arc::new);
        if let Ok(map) = &map {
            self.on_disk = map.clone();
        }
        let base = before.or_else(|| base_of(&self.on_disk)).unwrap_or_default();
        self.written = Memory::new();
        self.publish(base, map.map_err(|cause| with_causes(&cause).to_string()));
    }

    fn publish(&mut self, base: String, map: Result<Arc<Opened>, String>) {
        self.version = Arc::new(Version::new(Some(&self.version), base, map));
    }

    /// Whether the last change accounts for all those files.
    pub(crate) fn has_written(&self, changed: &[PathBuf]) -> bool {
        let path_of = |name| self.on_disk.root().join(name).canonicalize().ok();
        let is_intact = |(name, bytes): &(&str, &[u8])| self.read(name).as_deref() == Some(*bytes);
        let own = Vec::from_iter(self.written.iter().filter(is_intact).map(|(name, _)| path_of(name)));
        changed.iter().all(|path| own.contains(&path.canonicalize().ok()))
    }

    fn read(&self, name: &str) -> Option<Vec<u8>> {
        Some(self.on_disk.source().read(name, MOST_BYTES).ok()?.into_owned())
    }

    pub(crate) fn has_manifest(&self) -> bool {
        self.on_disk.manifest_name().is_some()
    }

    pub(crate) fn takes_fixes(&self) -> bool {
        self.on_disk.is_on_disk()
    }

    /// Gives the map if it takes changes. One that is broken still takes fixes.
    pub(crate) fn ensure_editable(&self) -> Result<Arc<Opened>, Refusal> {
        self.on_disk.manifest_name().ok_or(Refusal::OnlyShown)?;
        if !self.takes_fixes() {
            return Err(Error::NotOnDisk(self.on_disk.path().to_owned()).into());
        }
        self.version.map.clone().ok().filter(|map| map.is_readable()).ok_or(Refusal::Broken)
    }

    pub(crate) fn change(
        &mut self,
        tab: u64,
        base: &str,
        changes: &Value,
    ) -> Result<Option<String>, Refusal> {
        let map = self.ensure_editable()?;
        if base != self.version.base {
            return Err(Refusal::Stale);
        }
        let (name, fixed) = (map.manifest_name().unwrap_or_default(), map.edit(changes, self.limits()));
        // The reading may be behind the disk, and the change then rests on something that the user has not seen.
        let before = fixed.as_ref().ok().and_then(|fixed| fixed.originals.get(name).map(hash));
        if before.is_some_and(|before| before != base) || base_of(&self.on_disk).as_deref() != Some(base) {
            self.reload();
            return Err(Refusal::Stale);
        }
        let fixed = fixed?;
        let Some(after) = fixed.files.get(name).map(hash) else { return Ok(None) };
        let changed = self.on_disk.with_files(fixed.files.clone(), &self.options)?;
        if !changed.is_readable() {
            return Err(Refusal::WouldBreak(first_error(changed.report())));
        }
        let label = self.save(tab, &fixed)?;
        self.publish(after, Ok(Arc::new(changed)));
        self.written = fixed.files;
        Ok(Some(label))
    }

    /// Applies a fix of the findings that the page had at that `revision`.
    pub(crate) fn fix(
        &mut self,
        tab: u64,
        revision: u64,
        finding: usize,
        fix: usize,
    ) -> Result<Option<String>, Refusal> {
        let seen = self.version();
        let chosen =
            seen.findings.fix(finding, fix).filter(|_| revision == seen.revision).ok_or(Refusal::Stale)?;
        // Its offsets hold only for the bytes that were checked. These are read before the check, and compared in saving.
        let fixed = self.on_disk.apply([chosen]);
        self.reload();
        if self.version.base != seen.base || self.version.findings.fix(finding, fix) != Some(chosen) {
            return Err(Refusal::Stale);
        }
        let fixed = fixed?;
        let label = self.save(tab, &fixed)?;
        self.reload();
        self.written = fixed.files;
        Ok(Some(label))
    }

    fn write(&self, fixed: &Fixed) -> Result<(), Refusal> {
        // The writer follows links, and one may have taken a file's place since the folder was listed.
        let is_link = |name: &str| {
            Path::new(name).ancestors().any(|step| step != "" && self.on_disk.root().join(step).is_symlink())
        };
        if fixed.originals.iter().any(|(name, _)| is_link(name)) {
            return Err(Refusal::Stale);
        }
        match self.on_disk.save(fixed) {
            Err(Error::Write(write::Error::Changed(_))) => Err(Refusal::Stale),
            saved => Ok(saved?),
        }
    }

    fn save(&mut self, tab: u64, fixed: &Fixed) -> Result<String, Refusal> {
        self.write(fixed)?;
        let label = match &fixed.fixes[..] {
            [first, rest @ ..] if rest.iter().any(|other| other.change != first.change) => {
                format!("{}, and made {}", first.change, count(rest.len(), "more change"))
            }
            [first, ..] => first.change.clone(),
            [] => String::new(),
        };
        self.history.push(tab, label.clone(), fixed);
        Ok(label)
    }

    /// Undoes or redoes a tab's last change.
    pub(crate) fn travel(&mut self, tab: u64, way: Way) -> Result<Option<String>, Refusal> {
        let Some(step) = self.history.next(tab, way) else { return Ok(None) };
        self.version.map.as_ref().map_err(|_| Refusal::Broken)?;
        let (mut fixed, mut gone) = (Fixed::default(), Vec::new());
        for patch in &step.patches {
            let held = self.read(&patch.file);
            if !patch.fits(held.as_deref(), way) {
                return Err(Refusal::Overtaken(patch.file.clone()));
            }
            match patch.apply(held.as_deref().unwrap_or_default(), way) {
                Some(bytes) => fixed.files.insert(&patch.file, bytes),
                None => gone.push(self.on_disk.root().join(&patch.file)),
            }
            if let Some(held) = held {
                fixed.originals.insert(&patch.file, held);
            }
        }
        let label = format!("{} this: {}", if way == Way::Back { "undid" } else { "redid" }, step.label);
        self.write(&fixed)?;
        self.history.advance(tab, way);
        let removed = gone.iter().try_for_each(|path| fs::remove_file(path).map_err(write::Error::at(path)));
        self.reload();
        self.written = fixed.files;
        removed.map_err(Error::from)?;
        Ok(Some(label))
    }

    /// The zip, and a sentence on it. The browser saves it, so that nothing is written outside the map.
    pub(crate) fn pack(&mut self) -> Result<(Vec<u8>, String), Refusal> {
        let map = self.origin.open(&self.options)?;
        let mut zip = Cursor::new(Vec::new());
        let packing = map.pack("map.zip", &mut zip)?;
        let packed = packing.packed.ok_or_else(|| Refusal::NotPacked(first_error(&packing.map.report)))?;
        let about_zip = packing.map.report.findings.get(map.report().findings.len());
        let warning =
            about_zip.map(|finding| format!("; {}; {}", finding.message, finding.help)).unwrap_or_default();
        Ok((zip.into_inner(), format!("packed {}{warning}", count(packed.files.len(), "file"))))
    }
}

fn hash(bytes: &[u8]) -> String {
    format!("{:032x}", xxh3_128(bytes))
}

/// The hash of the manifest as it is on disk now.
fn base_of(map: &Opened) -> Option<String> {
    Some(hash(&map.source().read(map.manifest_name()?, MOST_BYTES).ok()?))
}

/// Without its help, which tells what to type.
fn first_error(report: &Report) -> String {
    report.errors().next().map(|error| error.message.clone()).unwrap_or_default()
}
