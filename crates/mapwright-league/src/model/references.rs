//! The files that a bin names.

use std::collections::HashSet;

use mapwright_container::prop::{Bin, Data, Kind, Struct};
use mapwright_container::{NameHash, PathHash};

use super::{AssetPath, walk};

/// A path in a bin.
pub(crate) struct Reference<'a> {
    pub(crate) path: AssetPath,
    /// Where the value starts.
    pub(crate) offset: u64,
    pub(crate) field: NameHash,
    /// The structure that has the field.
    pub(crate) owner: Struct<'a>,
    /// The path of the object that it lies in.
    pub(crate) object: NameHash,
}

/// Calls `visit` with each `file` value, and with each string that reads like a file's name.
pub(crate) fn each<'a>(bin: &Bin<'a>, mut visit: impl FnMut(Reference<'a>)) {
    walk::each_field(bin, |object, owner, field| {
        walk::each_item(field.value, &[Kind::String, Kind::File], &mut |value| {
            let path = match value.decode() {
                Data::String(text) if text.as_bytes().contains(&b'.') => {
                    AssetPath::Text(text.to_str().into_owned())
                }
                Data::File(hash) => match AssetPath::of_file(hash) {
                    Some(path) => path,
                    None => return,
                },
                _ => return,
            };
            visit(Reference { path, offset: value.offset(), field: field.name, owner, object: object.path });
        });
    });
}

/// The keys of all the files that a bin names.
pub(crate) fn hashes(bin: &Bin<'_>) -> HashSet<PathHash> {
    let mut hashes = HashSet::new();
    each(bin, |reference| _ = hashes.insert(reference.path.path_hash()));
    hashes
}
