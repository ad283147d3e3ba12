use mapwright_container::prop::{Data, Object, Struct};

use crate::Error;

/// How much reading may spend. Past a limit the answer is an [`Error`] that names it, never a finding.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The size of all the files of one map together, which are held in memory at once. 512 MiB by default.
    pub max_map_bytes: u64,
    /// The size of all the bins that are unpacked to find the maps of one archive. 1 GiB by default.
    pub max_search_bytes: u64,
    /// The objects, list items and map entries that are taken from one bin. 1,000,000 by default.
    pub max_bin_entries: usize,
    /// The limits of the readers beneath.
    pub container: mapwright_container::Limits,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_map_bytes: 512 << 20,
            max_search_bytes: 1 << 30,
            max_bin_entries: 1_000_000,
            container: mapwright_container::Limits::default(),
        }
    }
}

impl Limits {
    /// Refuses objects whose resolved form, several times their size, could exhaust the memory.
    pub(crate) fn admit<'a>(
        &self,
        name: &str,
        bin_len: usize,
        objects: impl Iterator<Item = Object<'a>>,
    ) -> Result<(), Error> {
        // Every entry that is kept takes 4 bytes or more, so a bin of ordinary size need not be counted.
        let limit = self.max_bin_entries;
        if bin_len / 4 <= limit || objects.map(|object| 1 + entries_in(object.body)).sum::<usize>() <= limit {
            return Ok(());
        }
        Err(Error::Limit { name: name.to_owned(), limit_name: "max_bin_entries", limit: limit as u64 })
    }
}

/// The recursion is bounded by the depth limit under which the bin was verified.
fn entries_in(body: Struct<'_>) -> usize {
    let within = |value: Option<Struct<'_>>| 1 + value.map_or(0, entries_in);
    let counts = body.fields().map(|field| match field.value.decode() {
        Data::List(list) => list.iter().map(|item| within(item.as_struct())).sum(),
        Data::Map(map) => map.iter().map(|(_, value)| within(value.as_struct())).sum(),
        Data::Struct(inner) => entries_in(inner),
        _ => 0,
    });
    counts.sum()
}

/// What is left of one limit on bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    limit_name: &'static str,
    limit: u64,
    pub(crate) left: u64,
}

impl Budget {
    pub(crate) fn for_map(limits: &Limits) -> Self {
        Self { limit_name: "max_map_bytes", limit: limits.max_map_bytes, left: limits.max_map_bytes }
    }

    pub(crate) fn for_search(limits: &Limits) -> Self {
        Self { limit_name: "max_search_bytes", limit: limits.max_search_bytes, left: limits.max_search_bytes }
    }

    pub(crate) fn spend(&mut self, name: &str, bytes: u64) -> Result<(), Error> {
        self.left = self.left.checked_sub(bytes).ok_or_else(|| self.exceeded_by(name))?;
        Ok(())
    }

    pub(crate) fn exceeded_by(self, name: &str) -> Error {
        Error::Limit { name: name.to_owned(), limit_name: self.limit_name, limit: self.limit }
    }
}
