use serde::{Serialize, Serializer};

use super::{Dump, Seq, record};
use crate::wad::Wad;

impl<R> Serialize for Dump<'_, Wad<R>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (major, minor) = self.file.version();
        let entries = self.file.entries().iter().map(|entry| {
            record! {
                path: self.path(entry.path),
                path_hash: entry.path,
                kind: entry.storage.number(),
                offset: entry.offset,
                stored_size: entry.stored_size,
                size: entry.size,
                checksum: format!("{:016x}", entry.checksum),
            }
        });
        record! { kind: "wad", version: format!("{major}.{minor}"), entries: Seq(entries) }
            .serialize(serializer)
    }
}
