//! The name that each file of a package has in a project.

use std::collections::BTreeMap;

use super::table::{Chunk, Table, limit};
use crate::error::Fault;
use crate::{ModName, PathHash};

/// Any number of files can share one long path.
const MAX_NAME_BYTES: usize = 128 << 20;

/// The files by name, and the metadata.
pub(super) fn of(table: &Table) -> Result<(BTreeMap<String, Chunk>, Option<Chunk>), Fault> {
    let (mut named, mut metadata, mut bytes) = (BTreeMap::new(), None, 0);
    for chunk in &table.chunks {
        let path = &table.paths[chunk.path];
        let name = match path.strip_prefix("_meta_/") {
            Some("info.msgpack") => {
                metadata = Some(*chunk);
                continue;
            }
            Some("readme.md") => "README.md".to_owned(),
            Some("license") => "LICENSE".to_owned(),
            Some(own) if own == "thumbnail.webp" || own.starts_with("hashes/") => own.to_owned(),
            Some(_) => path.clone(),
            None => game_file(table, chunk),
        };
        bytes += name.len().max(path.len());
        if bytes > MAX_NAME_BYTES {
            return Err(limit(MAX_NAME_BYTES as u64, "bytes of names"));
        }
        let content = |chunk: &Chunk| (chunk.size, chunk.checksum);
        if named.insert(name, *chunk).is_some_and(|other| content(&other) != content(chunk)) {
            let problem = format_args!("one layer has \"{path}\" twice, with different content");
            return Err(Fault::invalid(chunk.row, "the table of files", problem));
        }
    }
    Ok((named, metadata))
}

fn game_file(table: &Table, chunk: &Chunk) -> String {
    let path = &table.paths[chunk.path];
    let layer = chunk.layer.map(|layer| &*table.layers[layer].0).filter(|name| !name.is_empty());
    let part = match chunk.archive.map(|archive| &*table.archives[archive]).unwrap_or_default() {
        // The patches that a layer's edits name lie beside its archives.
        "" if path.ends_with(".ptch") => String::new(),
        "" => "raw/".to_owned(),
        archive if ModName::is_archive(archive) => format!("{archive}/"),
        archive => format!("{archive}.wad.client/"),
    };
    let folder = format!("content/{}/{part}", layer.unwrap_or(ModName::BASE));
    if ModName::hash(path) == chunk.hash && path.split('/').all(|step| !matches!(step, "" | ".")) {
        return folder + path;
    }
    folder + &by_hash(chunk.hash, path)
}

fn by_hash(hash: PathHash, path: &str) -> String {
    let ending =
        path.rsplit_once('.').filter(|(_, end)| end.bytes().all(|byte| byte.is_ascii_alphanumeric()));
    ending.map_or(hash.to_string(), |(_, ending)| format!("{hash}.{ending}"))
}
