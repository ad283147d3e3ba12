/// How much a reader may spend on one file.
///
/// Counts in a file need no limit: none is believed unless the bytes that remain can back it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// How deep the structures of a property bin may nest. The default is 64.
    pub max_depth: usize,
    /// How many entries an archive may list. The default is 1,000,000.
    pub max_entries: usize,
    /// The size of one archive entry once unpacked. The default is 256 MiB.
    pub max_entry_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_depth: 64, max_entries: 1_000_000, max_entry_bytes: 256 << 20 }
    }
}
