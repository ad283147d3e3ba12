//! Zips and 7z archives.

use std::io::{Cursor, Write};

use mapwright::coilbox::{self, Reading};
use mapwright::source::{Memory, SevenZ, Source, Zip};
use mapwright::zip::MapZip;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::{bundle, checksums};

/// A zip as a plain source, and under Coilbox's import rules, which must let no name lead outside.
pub fn zip(input: &[u8]) {
    if let Ok(zip) = Zip::from_bytes("any.zip", input, &Default::default()) {
        read_each(&zip);
    }
    if let Some(map) =
        MapZip::from_bytes("map.zip", input, &Default::default()).ok().and_then(|zip| zip.value)
    {
        for name in map.names() {
            let escapes = name.contains('\\') || name.split('/').any(|step| matches!(step, "" | ".."));
            assert!(!escapes, "{name:?} would be unpacked");
        }
        read_each(&map);
    }
}

/// A 7z archive.
pub fn sevenz(input: &[u8]) {
    if let Ok(archive) = SevenZ::from_bytes("game.sd7", checksums::correct_sevenz(input), &Default::default())
    {
        read_each(&archive);
    }
}

/// A Coilbox map must read the same from its files and from their zip.
pub fn folder_and_zip(input: &[u8]) {
    let files = bundle::split(input);
    let Some(zipped) = zipped(&files, CompressionMethod::Stored) else { return };
    let zip = Zip::from_bytes("map.zip", zipped, &Default::default()).expect("a valid zip opens");
    let is_plain = |name: &str| name.split('/').all(|step| !matches!(step, "" | "." | ".."));
    if !files.names().iter().all(|name| is_plain(name) && !name.contains(['\\', '\0'])) {
        return;
    }
    let verdict = |source: &dyn Source| {
        let Reading { report, map, .. } = coilbox::read(source, &Default::default()).ok()?;
        Some((report, map.map(|map| map.fingerprint())))
    };
    assert_eq!(verdict(&files), verdict(&zip));
}

pub(crate) fn zipped(files: &Memory, method: CompressionMethod) -> Option<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files.iter() {
        writer.start_file(name, SimpleFileOptions::DEFAULT.compression_method(method)).ok()?;
        writer.write_all(bytes).ok()?;
    }
    Some(writer.finish().ok()?.into_inner())
}

fn read_each(source: &dyn Source) {
    const LIMIT: u64 = 1 << 20;
    for name in source.names().iter().take(16) {
        assert!(source.contains(name));
        if let Ok(bytes) = source.read(name, LIMIT) {
            assert!(bytes.len() as u64 <= LIMIT);
        }
    }
}
