use crate::Error;
use crate::cursor::Cursor;
use crate::error::Fault;

/// How much a reader may spend on one file.
///
/// Whatever the limits, no count is believed unless the bytes that remain can back it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// How deep the structures of a property bin may nest. The default is 64.
    pub max_depth: usize,
    /// The length of one table: an archive's entries; a bin's objects, linked files or patch records; or the
    /// meshes, buffers and so on of map geometry. The default is 1,000,000.
    pub max_entries: usize,
    /// The size of one archive entry once unpacked. The default is 256 MiB.
    pub max_entry_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_depth: 64, max_entries: 1_000_000, max_entry_bytes: 256 << 20 }
    }
}

impl Limits {
    /// The count of a table whose records take at least `least` bytes in the file, and more in memory.
    pub(crate) fn count(
        &self,
        cursor: &mut Cursor<'_>,
        least: usize,
        what: &'static str,
    ) -> Result<usize, Fault> {
        let count = cursor.count(least, what)?;
        if count > self.max_entries {
            return Err(Error::limit("max_entries", self.max_entries as u64, "entries in one table").into());
        }
        Ok(count)
    }
}
