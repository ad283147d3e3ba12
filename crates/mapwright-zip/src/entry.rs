//! The rules for one entry's header and data.

use std::io::{self, Read};

use mapwright_diagnostic::{Finding, Place, quote};
use mapwright_source::{Error, Zip, ZipEntry};

use crate::codes;
use crate::names::{self, REPACK};
use crate::verdict::Stop;

/// The path that the entry unpacks to, if its header and name are acceptable.
pub(crate) fn path_of(zip: &Zip, entry: &ZipEntry) -> Result<String, Stop> {
    let name = quote(&entry.name);
    if entry.is_encrypted {
        let message = format!("{name} is encrypted, and Coilbox asks for no password");
        return Err(unreadable(entry, message, format!("zip the map without a password, or {REPACK}")));
    }
    if let Some(method) = unsupported(entry.method) {
        let message = format!("{name} is compressed with {method}, and Coilbox unpacks only deflate");
        return Err(unreadable(entry, message, format!("choose the method Deflate, or {REPACK}")));
    }
    zip.open_entry(entry).map_err(|error| damaged(entry, error))?;
    if entry.is_link {
        let message = format!("{name} is a symbolic link, and a map may hold only files");
        let finding = Finding::new(&codes::ZIP_LINK, Place::file(&entry.name), message)
            .with_help("put a copy of the file in the link's place, or remove the link");
        return Err(finding.with_data("entry", &entry.name).into());
    }
    Ok(names::path_of(&entry.name)?)
}

/// The bytes that really come out of the entry, counted up to one past `limit`.
pub(crate) fn measure(zip: &Zip, entry: &ZipEntry, limit: u64) -> Result<u64, Stop> {
    let file = zip.open_entry(entry).map_err(|error| damaged(entry, error))?;
    io::copy(&mut file.take(limit.saturating_add(1)), &mut io::sink())
        .map_err(|cause| damaged(entry, Error::io(&entry.name, cause)))
}

fn unsupported(method: u16) -> Option<String> {
    let name = match method {
        0 | 8 => return None,
        9 => "Deflate64",
        12 => "bzip2",
        14 => "LZMA",
        93 => "Zstandard",
        95 => "XZ",
        98 => "PPMd",
        _ => return Some(format!("method {method}")),
    };
    Some(name.to_owned())
}

/// Damage refuses the zip. A failing disk says nothing about it.
fn damaged(entry: &ZipEntry, error: Error) -> Stop {
    match error {
        Error::Io { cause, .. } if cause.kind() == io::ErrorKind::InvalidData => {
            let message = format!("{} cannot be unpacked: {cause}", quote(&entry.name));
            unreadable(entry, message, format!("download or copy the zip again, or {REPACK}"))
        }
        error => error.into(),
    }
}

fn unreadable(entry: &ZipEntry, message: String, help: String) -> Stop {
    let finding = Finding::new(&codes::ZIP_UNREADABLE, Place::file(&entry.name), message);
    finding.with_help(help).with_data("entry", &entry.name).into()
}
