//! Finding and reading the files that a map names, within the limits.

use std::borrow::Cow;
use std::collections::BTreeSet;

use mapwright_diagnostic::{Checked, Code, Finding, Place, quote};
use mapwright_gltf::{Json, read_json};
use mapwright_source::Source;

use super::Cache;
use super::lookalikes::{Lookalikes, Miss};
use crate::limits::admit;
use crate::{Error, Limits};

/// A map's folder, which remembers the files that were asked for.
pub(crate) struct Folder<'a> {
    pub(crate) source: &'a dyn Source,
    pub(crate) limits: &'a Limits,
    pub(crate) cache: Option<&'a Cache>,
    /// The bytes of `map.json` once it is read, for the fixes that keep its layout.
    pub(crate) manifest: Cow<'a, [u8]>,
    needed: BTreeSet<String>,
    bytes_read: u64,
    bytes_repeated: u64,
    /// Built when the first file is missed.
    lookalikes: Option<Lookalikes<'a>>,
}

impl<'a> Folder<'a> {
    pub(crate) fn new(source: &'a dyn Source, limits: &'a Limits, cache: Option<&'a Cache>) -> Self {
        let (manifest, needed) = Default::default();
        Self { source, limits, cache, manifest, needed, bytes_read: 0, bytes_repeated: 0, lookalikes: None }
    }

    /// Whether the file is there. If so, the map needs it.
    pub(crate) fn find(&mut self, name: &str) -> bool {
        self.needed.contains(name) || self.source.contains(name) && self.needed.insert(name.to_owned())
    }

    pub(crate) fn into_needed(self) -> Vec<String> {
        self.needed.into_iter().collect()
    }

    /// A whole file of at most `most` bytes, which is the value of the limit of that name.
    pub(crate) fn read(
        &mut self,
        name: &str,
        most: u64,
        limit: &'static str,
    ) -> Result<Cow<'a, [u8]>, Error> {
        let bytes = self.source.read(name, most).map_err(|cause| cause.limit_named(limit))?;
        self.count(bytes.len(), name)?;
        Ok(bytes)
    }

    /// A model's JSON, or why it has none.
    pub(crate) fn read_model(&mut self, name: &str) -> Result<Checked<Json>, Error> {
        let read = read_json(self.source, name, self.limits.max_file_bytes)
            .map_err(|cause| cause.limit_named("max_file_bytes"))?;
        self.count(read.value.as_ref().map_or(0, |json| json.bytes.len()), name)?;
        Ok(read)
    }

    fn count(&mut self, bytes: usize, name: &str) -> Result<(), Error> {
        self.bytes_read += bytes as u64;
        Ok(admit(self.bytes_read, self.limits.max_total_bytes, "bytes in all", "max_total_bytes", name)?)
    }

    pub(crate) fn read_json(&mut self, name: &str) -> Result<Cow<'a, [u8]>, Error> {
        self.read(name, self.limits.manifest.max_bytes as u64, "manifest.max_bytes")
    }

    /// Counts bytes from `file` that the resolved map holds once more.
    pub(crate) fn repeat(&mut self, bytes: u64, file: &str) -> Result<(), Error> {
        self.bytes_repeated += bytes;
        Ok(admit(
            self.bytes_repeated,
            self.limits.max_repeated_bytes,
            "repeated bytes",
            "max_repeated_bytes",
            file,
        )?)
    }

    /// The finding for a name in `map.json`, at `place`, that matches no file. `what` is the file's role.
    pub(crate) fn missing(&mut self, code: &Code, place: Place, what: &str, name: &str) -> Finding {
        let message = format!("{what} {} is not in the map's folder", quote(name));
        let miss = self.explain(name);
        let mut finding =
            miss.advise(name, Finding::new(code, place, message).with_cause(name)).with_data("file", name);
        match miss {
            Miss::Spelling(found) => {
                finding.fixes.iter_mut().for_each(|fix| fix.certain = true);
                finding.with_data("found", found)
            }
            _ => finding,
        }
    }

    pub(crate) fn explain(&mut self, name: &str) -> Miss<'a> {
        if self.source.is_link(name) {
            return Miss::Link;
        }
        self.lookalikes.get_or_insert_with(|| Lookalikes::new(self.source.names())).explain(name)
    }
}
