use mapwright_container::prop::{Bin, Data, Object, Struct, Value};
use mapwright_core::LimitError;

use crate::Error;

/// A text counts as one item for each so many bytes.
const TEXT_PER_ITEM: usize = 32;

/// How much reading may spend. Past a limit the answer is an [`Error`] that names it, never a finding.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The size of all the files of one map together, which are held in memory at once. 512 MiB by default.
    pub max_map_bytes: u64,
    /// The size of all the bins that are read to find the maps of one archive. 1 GiB by default.
    pub max_search_bytes: u64,
    /// How many times its own size a WAD may unpack to, on top of `max_map_bytes`, to have all its maps found
    /// and read. 100 by default.
    pub max_unpack_ratio: u64,
    /// What is taken from one file: a bin's objects, list items and map entries, or the material names of
    /// geometry. Each 32 bytes of text count as one more. 1,000,000 by default.
    pub max_items: usize,
    /// The size of a bin's text, read or printed. 256 MiB by default.
    pub max_text_bytes: usize,
    /// The values in a bin's text. 4,000,000 by default.
    pub max_text_values: usize,
    /// The layers of one mod, each of which has the maps that it changes read again. 64 by default.
    pub max_layers: usize,
    /// The limits of the readers beneath.
    pub container: mapwright_container::Limits,
}

impl Default for Limits {
    fn default() -> Self {
        let text = mapwright_bintext::Limits::default();
        Self {
            max_map_bytes: 512 << 20,
            max_search_bytes: 1 << 30,
            max_unpack_ratio: 100,
            max_items: 1_000_000,
            max_text_bytes: text.max_text_bytes,
            max_text_values: text.max_text_values,
            max_layers: 64,
            container: mapwright_container::Limits::default(),
        }
    }
}

impl Limits {
    pub(crate) fn of_text(&self) -> mapwright_bintext::Limits {
        let mut limits = mapwright_bintext::Limits::default();
        (limits.max_text_bytes, limits.max_text_values) = (self.max_text_bytes, self.max_text_values);
        limits.container = self.container.clone();
        limits
    }

    /// Refuses a bin whose `wanted` objects could exhaust the memory once resolved, at several times their size.
    pub(crate) fn admit(
        &self,
        name: &str,
        bin_len: usize,
        bin: &Bin<'_>,
        wanted: impl Fn(&Object<'_>) -> bool,
    ) -> Result<(), Error> {
        // Every item that is kept takes 2 bytes or more, so a bin of ordinary size need not be counted.
        if bin_len / 2 <= self.max_items {
            return Ok(());
        }
        let linked = bin.linked().map(|path| items_of_text(path.as_bytes()));
        let objects = bin.objects().filter(wanted).map(|object| 1 + items_of_struct(object.body));
        Budget::for_items(self).spend(name, linked.chain(objects).sum::<usize>() as u64)
    }
}

/// What a text costs that is an item of its own.
pub(crate) fn items_of_text(text: &[u8]) -> usize {
    1 + text.len() / TEXT_PER_ITEM
}

/// The recursion is bounded by the depth limit under which the bin was verified.
fn items_of_struct(body: Struct<'_>) -> usize {
    body.fields().map(|field| items_within(field.value)).sum()
}

fn items_within(value: Value<'_>) -> usize {
    match value.decode() {
        Data::String(text) => text.as_bytes().len() / TEXT_PER_ITEM,
        Data::Struct(body) => items_of_struct(body),
        // Lists of plain numbers, which fill particle systems, are never kept.
        Data::List(list) => list.iter().take_while(is_kept).map(|item| 1 + items_within(item)).sum(),
        Data::Map(map) => map.iter().map(|(key, value)| 1 + items_within(key) + items_within(value)).sum(),
        _ => 0,
    }
}

fn is_kept(item: &Value<'_>) -> bool {
    matches!(item.decode(), Data::Struct(_) | Data::Null | Data::Link(_))
}

/// What is left of one limit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    limit_name: &'static str,
    limit: u64,
    unit: &'static str,
    pub(crate) left: u64,
}

impl Budget {
    fn new(limit_name: &'static str, limit: u64, unit: &'static str) -> Self {
        Self { limit_name, limit, unit, left: limit }
    }

    pub(crate) fn for_map(limits: &Limits) -> Self {
        Self::new("max_map_bytes", limits.max_map_bytes, "bytes")
    }

    pub(crate) fn for_search(limits: &Limits) -> Self {
        Self::new("max_search_bytes", limits.max_search_bytes, "bytes")
    }

    pub(crate) fn for_items(limits: &Limits) -> Self {
        Self::new("max_items", limits.max_items as u64, "items")
    }

    /// For all that is unpacked from the WADs of one package.
    pub(crate) fn for_unpacking(limits: &Limits) -> Self {
        let unit = "unpacked bytes for each packed one";
        Self { left: limits.max_map_bytes, ..Self::new("max_unpack_ratio", limits.max_unpack_ratio, unit) }
    }

    /// Adds what WADs of `len` bytes may unpack to.
    pub(crate) fn allow_for(&mut self, len: u64) {
        self.left = self.left.saturating_add(len.saturating_mul(self.limit));
    }

    pub(crate) fn spend(&mut self, name: &str, amount: u64) -> Result<(), Error> {
        self.left = self.left.checked_sub(amount).ok_or_else(|| self.exceeded_by(name))?;
        Ok(())
    }

    /// Whether it is this limit that the error is about.
    pub(crate) fn raised(&self, error: &Error) -> bool {
        matches!(error, Error::Limit(limit) if limit.name == Some(self.limit_name))
    }

    pub(crate) fn exceeded_by(self, name: &str) -> Error {
        LimitError::new(self.limit, self.unit).named(self.limit_name).in_file(name).into()
    }
}
