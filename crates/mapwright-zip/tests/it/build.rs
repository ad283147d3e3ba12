//! Zips written field by field, since no ordinary writer makes the wrong ones.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;

#[derive(Clone, Default)]
pub(crate) struct Entry {
    pub(crate) name: Vec<u8>,
    pub(crate) data: Vec<u8>,
    pub(crate) flags: u16,
    pub(crate) method: u16,
    pub(crate) crc: u32,
    pub(crate) len: u32,
    pub(crate) mode: u16,
    pub(crate) extra: Vec<u8>,
}

pub(crate) fn file(name: &str, data: impl AsRef<[u8]>) -> Entry {
    let data = data.as_ref().to_vec();
    let (crc, len) = (crc32fast::hash(&data), data.len() as u32);
    Entry { name: name.into(), data, flags: 1 << 11, crc, len, ..Entry::default() }
}

pub(crate) fn deflated(name: &str, data: &[u8]) -> Entry {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(data).unwrap();
    Entry { method: 8, data: encoder.finish().unwrap(), ..file(name, data) }
}

/// Files of these names, each holding a manifest.
pub(crate) fn named(names: &[&str]) -> Vec<Entry> {
    names.iter().map(|name| file(name, r#"{"id": "isle"}"#)).collect()
}

pub(crate) fn zip(entries: &[Entry]) -> Vec<u8> {
    let short = |values: &[u16]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>();
    let long = |values: &[u32]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>();
    let (mut body, mut directory) = (Vec::new(), Vec::new());
    for Entry { name, data, flags, method, crc, len, mode, extra } in entries {
        let header = [
            short(&[20, *flags, *method, 0, 33]),
            long(&[*crc, data.len() as u32, *len]),
            short(&[name.len() as u16, extra.len() as u16]),
        ]
        .concat();
        let rest = [short(&[0, 0, 0, 0, *mode]), long(&[body.len() as u32])].concat();
        directory.extend([&b"PK\x01\x02\x14\0"[..], &header, &rest, name, extra].concat());
        body.extend([&b"PK\x03\x04"[..], &header, name, extra, data].concat());
    }
    let count = entries.len() as u16;
    let end = [short(&[0, 0, count, count]), long(&[directory.len() as u32, body.len() as u32]), short(&[0])];
    [body, directory, b"PK\x05\x06".to_vec(), end.concat()].concat()
}
