use mapwright_diagnostic::{Finding, Place, list, quote};

use crate::codes;

const MEBIBYTE: u64 = 1 << 20;

/// How much a map's zip may hold. The defaults are Coilbox's, so passing one is a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The most entries, folders and left-out files included. 1024 by default.
    pub max_entries: usize,
    /// The most bytes that the kept files really unpack to. 256 MiB by default.
    pub max_unpacked_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_entries: 1024, max_unpacked_bytes: 256 * MEBIBYTE }
    }
}

impl Limits {
    /// `entries` is unknown for a zip with more of them than can be listed.
    pub(crate) fn too_many_entries(&self, zip: &str, entries: Option<usize>) -> Finding {
        let limit = self.max_entries;
        let held = entries.map_or_else(|| "too many".to_owned(), |entries| entries.to_string());
        let message = format!("the zip has {held} entries, and Coilbox takes at most {limit}");
        let finding = Finding::new(&codes::ZIP_TOO_MANY_ENTRIES, Place::file(zip), message)
            .with_help(
                "folders and left-out files count too, and `mapwright pack` writes neither; if the map \
                 itself needs this many files, merge its models into .glb files",
            )
            .with_data("limit", limit);
        entries.into_iter().fold(finding, |finding, entries| finding.with_data("entries", entries))
    }

    /// `sizes` are the files measured so far, the last of which passed the limit.
    pub(crate) fn too_large(&self, mut sizes: Vec<(&str, u64)>) -> Finding {
        let limit = self.max_unpacked_bytes;
        let last = sizes.last().map_or("", |(name, _)| name);
        let shown = match limit % MEBIBYTE {
            0 => format!("{} MiB", limit / MEBIBYTE),
            _ => format!("{limit} bytes"),
        };
        let message =
            format!("with {}, the map unpacks to more than the {shown} that Coilbox takes", quote(last));
        let finding = Finding::new(&codes::ZIP_TOO_LARGE, Place::file(last), message);
        sizes.sort_by_key(|&(_, size)| std::cmp::Reverse(size));
        let largest = list(sizes.iter().take(3).map(|(name, _)| quote(name)));
        finding
            .with_help(format!("shrink or drop the largest files, starting with {largest}"))
            .with_data("limit", limit)
    }
}
