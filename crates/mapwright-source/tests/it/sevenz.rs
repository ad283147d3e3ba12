use std::fs;
use std::io::Cursor;

use mapwright_source::{Error, SevenZ, SevenZOptions, Source};
use proptest::prelude::*;
use sevenz_rust2::encoder_options::Lzma2Options;
use sevenz_rust2::{ArchiveEntry, ArchiveWriter, SourceReader};

const FILES: [(&str, &[u8]); 4] =
    [("a.txt", b"first"), ("sub\\é.txt", b"second"), ("empty", b""), ("z.txt", b"last")];

fn archived(solid: bool) -> Vec<u8> {
    let mut writer = ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    writer.set_content_methods(vec![Lzma2Options::from_level(0).into()]);
    writer.push_archive_entry::<&[u8]>(ArchiveEntry::new_directory("sub"), None).unwrap();
    let (entries, readers) = FILES
        .map(|(name, bytes)| (ArchiveEntry::new_file(name), bytes))
        .into_iter()
        .unzip::<_, _, Vec<_>, Vec<_>>();
    if solid {
        writer.push_archive_entries(entries, readers.into_iter().map(SourceReader::new).collect()).unwrap();
    } else {
        for (entry, bytes) in entries.into_iter().zip(readers) {
            writer.push_archive_entry(entry, Some(bytes).filter(|bytes| !bytes.is_empty())).unwrap();
        }
    }
    writer.finish().unwrap().into_inner()
}

fn open(solid: bool, change: impl FnOnce(&mut SevenZOptions)) -> Result<SevenZ, Error> {
    let mut options = SevenZOptions::default();
    change(&mut options);
    SevenZ::from_bytes("test.7z", archived(solid), &options)
}

#[test]
fn files_read_in_any_order_with_any_cache() {
    for (solid, cache) in [(true, 0), (true, 12), (true, 999), (false, 0), (false, 999)] {
        let archive = open(solid, |options| options.max_cache_bytes = cache).unwrap();
        assert_eq!(archive.names(), ["a.txt", "sub/é.txt", "empty", "z.txt"]);
        for number in [1, 3, 0, 2, 3, 1] {
            assert_eq!(&*archive.read(&archive.names()[number], 99).unwrap(), FILES[number].1);
        }
    }
}

#[test]
fn one_pass_over_a_solid_block_serves_its_other_files() {
    let scratch = tempfile::tempdir().unwrap();
    let path = scratch.path().join("game.sd7");
    fs::write(&path, archived(true)).unwrap();
    let archive = SevenZ::new(&path).unwrap();
    archive.read("sub/é.txt", 99).unwrap();
    fs::write(&path, "no longer an archive").unwrap();
    assert_eq!(&*archive.read("a.txt", 99).unwrap(), b"first");
    assert_eq!(&*archive.read("z.txt", 99).unwrap(), b"last");
}

#[test]
fn each_limit_is_named() {
    let refusal = |change: fn(&mut SevenZOptions)| match open(true, change)
        .and_then(|archive| archive.open("z.txt").map(drop))
    {
        Err(Error::Limit(limit)) => limit.to_string(),
        other => panic!("{other:?}"),
    };
    assert!(refusal(|options| options.max_entries = 4).contains("limit of 4 files"));
    assert!(refusal(|options| options.max_file_bytes = 3).contains("limit of 3 bytes"));
    assert!(
        refusal(|options| (options.max_skip_ratio, options.max_cache_bytes) = (0, 10))
            .contains("limit of 10 bytes")
    );
    assert!(refusal(|options| options.max_decoder_bytes = 2048).contains("limit of 2 KiB"));
    assert!(matches!(
        SevenZ::from_bytes("z", [0; 64], &SevenZOptions::default()),
        Err(Error::BadArchive { .. })
    ));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_changed_byte_never_gives_wrong_contents(at: prop::sample::Index, byte: u8) {
        static WHOLE: std::sync::LazyLock<Vec<u8>> = std::sync::LazyLock::new(|| archived(true));
        let mut bytes = WHOLE.clone();
        *at.get_mut(&mut bytes) = byte;
        if let Ok(archive) = SevenZ::from_bytes("z", bytes, &SevenZOptions::default())
            && let Ok(read) = archive.read("a.txt", 99)
        {
            prop_assert_eq!(&*read, b"first");
        }
    }
}
