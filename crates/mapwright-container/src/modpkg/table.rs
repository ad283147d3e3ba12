//! The tables at the start of a package.

use std::io::{Read, Seek};

use mapwright_source::File;

use super::Modpkg;
use crate::cursor::Cursor;
use crate::error::Fault;
use crate::{Error, Limits, PathHash};

const HEADER: &str = "the header of a .modpkg";
const CHUNKS: &str = "the table of files";
const CHUNK_SIZE: usize = 61;
/// Nothing gives the size of the tables, so ever longer starts of the file are tried.
const FIRST_TRY: u64 = 64 << 10;
const MAX_TABLE_BYTES: u64 = 64 << 20;
const MAX_LAYERS: usize = 1000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Chunk {
    /// Where its row of the table is.
    pub(super) row: usize,
    pub(super) hash: PathHash,
    pub(super) offset: u64,
    pub(super) is_zstd: bool,
    pub(super) stored_size: u64,
    pub(super) size: u64,
    pub(super) stored_checksum: u64,
    pub(super) checksum: u64,
    pub(super) path: usize,
    pub(super) layer: Option<usize>,
    pub(super) archive: Option<usize>,
}

/// Every index of a chunk is within its list, and every chunk within the file.
#[derive(Debug)]
pub(super) struct Table {
    pub(super) layers: Vec<(String, i32)>,
    pub(super) paths: Vec<String>,
    pub(super) archives: Vec<String>,
    pub(super) chunks: Vec<Chunk>,
}

impl Table {
    pub(super) fn read(file: &mut File<'_>, limits: &Limits) -> Result<Self, Error> {
        file.rewind()?;
        let (mut start, mut wanted) = (Vec::new(), FIRST_TRY);
        loop {
            file.by_ref().take(wanted - start.len() as u64).read_to_end(&mut start)?;
            let mut cursor = Cursor::new(&start);
            cursor.magic(Modpkg::MAGIC, HEADER)?;
            let version = cursor.u32(HEADER)?;
            if version != 1 {
                return Err(Error::version(8, ".modpkg", version, "1"));
            }
            match Lists::split(cursor, limits) {
                Ok(lists) => return Ok(lists.resolve(file.len())?),
                Err(fault) if fault.is_limit() || (start.len() as u64) < wanted => return Err(fault.into()),
                Err(_) if wanted == MAX_TABLE_BYTES => {
                    return Err(limit(MAX_TABLE_BYTES, "bytes of tables").into());
                }
                Err(_) => wanted *= 4,
            }
        }
    }
}

pub(super) fn limit(value: u64, unit: &'static str) -> Fault {
    Error::from(crate::LimitError::new(value, unit)).into()
}

/// A name and its offset.
type Name<'a> = (&'a [u8], usize);

/// The tables, before what they say is judged. All that can be wrong so far is that the bytes end too early.
struct Lists<'a> {
    layers: Vec<(Name<'a>, i32)>,
    paths: Vec<Name<'a>>,
    archives: Vec<Name<'a>>,
    chunks: Cursor<'a>,
}

impl<'a> Lists<'a> {
    fn split(mut cursor: Cursor<'a>, limits: &Limits) -> Result<Self, Fault> {
        let (signature, count) = (cursor.u32(HEADER)?, cursor.u32(HEADER)? as usize);
        cursor.bytes(signature as usize, "the signature")?;
        let mut layers = Vec::new();
        for _ in 0..cursor.count(8, "the list of layers")? {
            if layers.len() == MAX_LAYERS {
                return Err(limit(MAX_LAYERS as u64, "layers"));
            }
            let name = cursor.sized("a layer's name")?;
            layers.push(((name.rest(), name.offset()), cursor.u32("a layer's priority")?.cast_signed()));
        }
        let paths = names(&mut cursor, "the list of paths", limits)?;
        let archives = names(&mut cursor, "the list of archives", limits)?;
        cursor.bytes(cursor.offset().next_multiple_of(8) - cursor.offset(), CHUNKS)?;
        let chunks = cursor.region(count.saturating_mul(CHUNK_SIZE), CHUNKS)?;
        if count > limits.max_entries {
            return Err(Error::limit("max_entries", limits.max_entries as u64, "entries").into());
        }
        Ok(Self { layers, paths, archives, chunks })
    }

    fn resolve(mut self, file_len: u64) -> Result<Table, Fault> {
        let layer = |&(name, priority)| Ok((folder(name, "a layer's name")?, priority));
        let mut table = Table {
            layers: self.layers.iter().map(layer).collect::<Result<_, Fault>>()?,
            paths: self.paths.iter().map(|&name| path(name, "a path")).collect::<Result<_, _>>()?,
            archives: self
                .archives
                .iter()
                .map(|&name| folder(name, "an archive's name"))
                .collect::<Result<_, _>>()?,
            chunks: Vec::new(),
        };
        while !self.chunks.rest().is_empty() {
            let chunk = chunk(&mut self.chunks, &table)?;
            let end = u128::from(chunk.offset) + u128::from(chunk.stored_size);
            if end > file_len.into() {
                let (missing, name) = (end - u128::from(file_len), &table.paths[chunk.path]);
                let problem = format_args!("the package ends {missing} bytes before the end of \"{name}\"");
                return Err(Fault::invalid(chunk.row, CHUNKS, problem));
            }
            table.chunks.push(chunk);
        }
        Ok(table)
    }
}

fn names<'a>(cursor: &mut Cursor<'a>, what: &'static str, limits: &Limits) -> Result<Vec<Name<'a>>, Fault> {
    let count = limits.count(cursor, 1, what)?;
    let name = |_| {
        let (offset, rest) = (cursor.offset(), cursor.rest());
        let len = rest.iter().position(|byte| *byte == 0).unwrap_or(rest.len());
        Ok((&cursor.bytes(len + 1, what)?[..len], offset))
    };
    (0..count).map(name).collect()
}

fn path((bytes, offset): Name<'_>, what: &'static str) -> Result<String, Fault> {
    let text = str::from_utf8(bytes).map_err(|_| Fault::invalid(offset, what, "it is not UTF-8"))?;
    let path = text.replace('\\', "/");
    if path.starts_with('/') || path.contains(':') || path.split('/').any(|step| step == "..") {
        return Err(Fault::invalid(offset, what, format_args!("\"{text}\" leads outside the mod")));
    }
    Ok(path)
}

fn folder(name: Name<'_>, what: &'static str) -> Result<String, Fault> {
    let path = path(name, what)?;
    match path.contains('/') || path == "." {
        true => {
            Err(Fault::invalid(name.1, what, format_args!("\"{path}\" is a path, and must be a single name")))
        }
        false => Ok(path),
    }
}

fn chunk(cursor: &mut Cursor<'_>, table: &Table) -> Result<Chunk, Fault> {
    let row = cursor.offset();
    let u64 = |cursor: &mut Cursor<'_>| cursor.array(CHUNKS).map(|bytes| u64::from_le_bytes(*bytes));
    let invalid = |problem: String| Fault::invalid(row, CHUNKS, problem);
    let index = |cursor: &mut Cursor<'_>, noun: &str, len: usize| match cursor.u32(CHUNKS)? {
        u32::MAX => Ok(None),
        index if (index as usize) < len => Ok(Some(index as usize)),
        index => Err(invalid(format!("a file names {noun} {index}, but the package lists {len}"))),
    };
    Ok(Chunk {
        row,
        hash: PathHash(u64(cursor)?),
        offset: u64(cursor)?,
        is_zstd: match cursor.u8(CHUNKS)? {
            kind @ 2.. => {
                return Err(invalid(format!("compression {kind} is neither 0 (none) nor 1 (zstd)")));
            }
            kind => kind == 1,
        },
        stored_size: u64(cursor)?,
        size: u64(cursor)?,
        stored_checksum: u64(cursor)?,
        checksum: u64(cursor)?,
        path: index(cursor, "path", table.paths.len())?
            .ok_or_else(|| invalid("a file has no path".into()))?,
        layer: index(cursor, "layer", table.layers.len())?,
        archive: index(cursor, "archive", table.archives.len())?,
    })
}
