use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};

use mapwright_source::{Error, LimitError, Source, Zip, ZipOptions};
use proptest::prelude::*;
use zip::CompressionMethod::{self, Deflated, Stored};
use zip::write::SimpleFileOptions;

const METHOD: usize = 10;
const CRC: usize = 16;
const LEN: usize = 24;

fn zipped(method: CompressionMethod, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::DEFAULT.compression_method(method)).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The zip with a field of its last directory record overwritten.
fn with_field(mut zip: Vec<u8>, field: usize, value: &[u8]) -> Vec<u8> {
    let record = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[record + field..][..value.len()].copy_from_slice(value);
    zip
}

fn open(bytes: Vec<u8>, change: impl FnOnce(&mut ZipOptions)) -> Zip {
    let mut options = ZipOptions::default();
    change(&mut options);
    Zip::from_bytes("test.zip", bytes, &options).unwrap()
}

fn counting(len: usize) -> Vec<u8> {
    (0..len).map(|at| (at + at / 251) as u8).collect()
}

#[test]
fn names_are_tidied_and_entries_are_not() {
    let written = ["z\\b.png", "./a//c.png", "../up.png", "dir/", "a/c.png"];
    let zip = open(zipped(Stored, &written.map(|name| (name, name.as_bytes()))), |_| ());
    assert_eq!(zip.names(), ["z/b.png", "a/c.png"]);
    assert_eq!(&*zip.read("a/c.png", 99).unwrap(), b"a/c.png");
    assert!(zip.entries().iter().map(|entry| &entry.name).eq(written));
    assert!(matches!(zip.open("../up.png"), Err(Error::NotFound { .. })));
}

#[test]
fn an_unflagged_name_is_given_both_ways() {
    let zip = open(with_field(zipped(Stored, &[("é.png", b"")]), 8, &[0, 0]), |_| ());
    assert_eq!(zip.names(), ["é.png"]);
    assert_eq!(zip.entries()[0].name, "├⌐.png");
}

#[test]
fn a_link_is_not_a_file() {
    let zip = open(with_field(zipped(Stored, &[("link", b"/etc")]), 40, &0o120_777u16.to_le_bytes()), |_| ());
    assert!(zip.names().is_empty() && zip.is_link("link") && zip.is_link("link/passwd"));
}

#[test]
fn a_declared_length_changes_neither_the_bytes_nor_the_limit() {
    for method in [Stored, Deflated] {
        let zip = open(with_field(zipped(method, &[("a", &[7; 100])]), LEN, &[1, 0, 0, 0]), |_| ());
        assert_eq!(zip.len_of("a").unwrap(), 1);
        assert_eq!(*zip.read("a", 100).unwrap(), [7; 100]);
        assert!(matches!(zip.read("a", 99), Err(Error::Limit(LimitError { value: 99, .. }))));
    }
}

#[test]
fn a_wrong_checksum_is_damage_unless_tolerated() {
    for method in [Stored, Deflated] {
        let bytes = with_field(zipped(method, &[("a", b"text")]), CRC, &[0; 4]);
        let error = open(bytes.clone(), |_| ()).read("a", 99).unwrap_err();
        assert!(matches!(error, Error::Io { cause, .. } if cause.kind() == ErrorKind::InvalidData));
        assert_eq!(&*open(bytes, |options| options.verify_checksums = false).read("a", 99).unwrap(), b"text");
    }
}

#[test]
fn what_is_no_zip_or_too_big_a_one_is_refused() {
    let mut options = ZipOptions::default();
    options.max_entries = 1;
    let two = zipped(Stored, &[("a", b""), ("b", b"")]);
    assert!(matches!(Zip::from_bytes("z", two, &options), Err(Error::Limit(LimitError { value: 1, .. }))));
    assert!(matches!(Zip::from_bytes("z", "<html>", &options), Err(Error::BadArchive { .. })));
    assert!(matches!(Zip::new(tempfile::tempdir().unwrap()), Err(Error::Io { .. })));
    let unknown = open(with_field(zipped(Stored, &[("a", b"")]), METHOD, &[77, 0]), |_| ());
    assert!(mapwright_core::with_causes(&unknown.open("a").unwrap_err()).contains("method 77"));
}

#[test]
fn seeking_back_unpacks_anew_only_beyond_the_buffer() {
    let go_back_and_forth = |max_buffer_bytes| -> io::Result<()> {
        let zip = open(zipped(Deflated, &[("a", &counting(50_000))]), |options| {
            (options.max_buffer_bytes, options.max_rewinds) = (max_buffer_bytes, 1);
        });
        let mut file = zip.open("a").unwrap();
        [40_000, 20_000].repeat(3).into_iter().try_for_each(|at| {
            file.seek(SeekFrom::Start(at))?;
            file.read_exact(&mut [0])
        })
    };
    go_back_and_forth(50_000).unwrap();
    assert!(go_back_and_forth(100).unwrap_err().to_string().contains("limit of 1 times"));
}

#[test]
fn threads_read_one_file_on_disk() {
    let (bytes, scratch) = (counting(200_000), tempfile::tempdir().unwrap());
    let path = scratch.path().join("a.zip");
    std::fs::write(&path, zipped(Stored, &[("a", &bytes), ("b", &bytes[9..])])).unwrap();
    let zip = Zip::new(path).unwrap();
    std::thread::scope(|scope| {
        for (name, expected) in [("a", &bytes[..]), ("b", &bytes[9..])].repeat(4) {
            let zip = &zip;
            scope.spawn(move || assert!(*zip.read(name, u64::MAX).unwrap() == *expected));
        }
    });
}

#[cfg(feature = "zip-all-methods")]
#[test]
fn the_other_methods_unpack() {
    let text = b"some text, some text, some more text";
    let relabelled = |packed: &[u8], method: u8| {
        let zip = with_field(zipped(Stored, &[("a", packed)]), METHOD, &[method, 0]);
        with_field(
            with_field(zip, CRC, &crc32fast::hash(text).to_le_bytes()),
            LEN,
            &[text.len() as u8, 0, 0, 0],
        )
    };
    let mut encoder =
        lzma_rust2::LzmaWriter::new_no_header(Vec::new(), &lzma_rust2::LzmaOptions::with_preset(0), true)
            .unwrap();
    encoder.write_all(text).unwrap();
    // The header declares a dictionary of 4 GiB, which so short a file cannot need.
    let lzma =
        [&[9, 20, 5, 0, encoder.props(), 0xff, 0xff, 0xff, 0xff][..], &encoder.finish().unwrap()].concat();
    let deflate64 = with_field(zipped(Deflated, &[("a", text)]), METHOD, &[9, 0]);
    for bytes in [deflate64, zipped(CompressionMethod::Bzip2, &[("a", text)]), relabelled(&lzma, 14)] {
        assert_eq!(&*open(bytes, |_| ()).read("a", 99).unwrap(), text);
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn seeks_read_what_a_slice_has(
        method in prop::sample::select(&[Stored, Deflated][..]),
        buffer in 0..40_000usize,
        reads in prop::collection::vec((0..31_000usize, 0..12_000usize), 1..8),
    ) {
        let bytes = counting(30_000);
        let zip = open(zipped(method, &[("a", &bytes)]), |options| options.max_buffer_bytes = buffer);
        let mut file = zip.open("a").unwrap();
        for (start, len) in reads.into_iter().chain([(0, 31_000)]) {
            let mut got = Vec::new();
            file.seek(SeekFrom::End(start as i64 - 30_000)).unwrap();
            (&mut file).take(len as u64).read_to_end(&mut got).unwrap();
            prop_assert!(got == bytes[start.min(30_000)..(start + len).min(30_000)]);
        }
    }

    #[test]
    fn a_changed_byte_never_gives_wrong_contents(at: prop::sample::Index, byte: u8) {
        let mut bytes = zipped(Deflated, &[("a", b"some text, some text")]);
        *at.get_mut(&mut bytes) = byte;
        if let Ok(zip) = Zip::from_bytes("z", bytes, &ZipOptions::default()) && let Ok(read) = zip.read("a", 99) {
            prop_assert_eq!(&*read, b"some text, some text");
        }
    }
}
