use std::io::Cursor;

use mapwright_container::wad::Wad;
use mapwright_container::{Archive, Error, PathHash};
use mapwright_testkit::league::wad::{self as kit, Storage};

use crate::{assert_cuts_fail, limits, with_damage};

/// 256 bytes that do not compress, then a run that does.
fn content() -> Vec<u8> {
    (0..=255).chain([7; 300]).collect()
}

fn sample() -> kit::Wad {
    let kinds = [
        ("a", Storage::Raw),
        ("b", Storage::Gzip),
        ("c", Storage::Zstd),
        ("d", Storage::Pieces(256)),
        ("e", Storage::Pieces(128)),
    ];
    let start = kit::Wad::new().with("link", b"C\0\0".to_vec(), Storage::Redirect).with(
        "decoy",
        vec![0; 128],
        Storage::Raw,
    );
    kinds.into_iter().fold(start, |wad, (path, storage)| wad.with(path, content(), storage))
}

fn read(file: &[u8], path: &str) -> Result<Option<Vec<u8>>, Error> {
    Wad::open(Cursor::new(file), &limits())?.read(PathHash::of(path))
}

#[test]
fn every_version_and_kind_reads_back() {
    for version in [(1, 1), (2, 0), (3, 0), (3, 4)] {
        let mut wad = Wad::open(Cursor::new(kit::Wad { version, ..sample() }.to_bytes()), &limits()).unwrap();
        assert_eq!(
            (wad.version(), &wad.paths()[..3]),
            (version, &["link", "decoy", "a"].map(PathHash::of)[..])
        );
        for path in ["a", "b", "c", "d", "e", "link"].map(PathHash::of) {
            assert_eq!(wad.read(path).unwrap(), Some(content()));
            assert_eq!(wad.peek(path, 300).unwrap().unwrap(), content()[..300]);
        }
        assert_eq!(wad.redirect(PathHash::of("link")).unwrap().as_deref(), Some("C"));
        assert_eq!(wad.read(PathHash::of("absent")).unwrap(), None);
    }
}

#[test]
fn pieces_with_no_table_are_read_only_if_all_are_frames() {
    let file =
        kit::Wad { piece_table: false, ..sample() }.with("f", vec![1; 900], Storage::Pieces(300)).to_bytes();
    assert_eq!(read(&file, "f").unwrap(), Some(vec![1; 900]));
    assert!(read(&file, "d").unwrap_err().to_string().contains("no table"));
}

#[test]
fn peeking_needs_only_the_first_block() {
    let file = kit::Wad::new().with("big", vec![5; 3 << 20], Storage::Zstd).to_bytes();
    assert_eq!(read(&file, "big").unwrap().unwrap(), vec![5; 3 << 20]);
    let mut wad = Wad::open(Cursor::new(&file[..304 + 14]), &limits()).unwrap();
    assert_eq!(wad.peek(PathHash::of("big"), 4).unwrap(), Some(vec![5; 4]));
    assert!(wad.read(PathHash::of("big")).is_err());
}

#[test]
fn declared_sizes_are_not_believed() {
    for storage in [Storage::Raw, Storage::Gzip, Storage::Zstd] {
        let declaring = |size: u32| {
            let mut file = kit::Wad::new().with("a", content(), storage).to_bytes();
            file[288..292].copy_from_slice(&size.to_le_bytes());
            read(&file, "a").unwrap_err().to_string()
        };
        assert!(declaring(10).contains("more than the declared 10 bytes"));
        assert!(declaring(200 << 20).contains("ends after 556"));
        assert!(declaring(u32::MAX).contains("max_entry_bytes"));
    }
}

#[test]
fn versions_limits_and_loops_are_refused() {
    assert!(matches!(read(b"RW\x04\x00", "a"), Err(Error::Version { version: 4, .. })));
    let mut few = limits();
    few.max_entries = 2;
    assert!(matches!(
        Wad::open(Cursor::new(sample().to_bytes()), &few),
        Err(Error::Limit(limit)) if limit.name == Some("max_entries")
    ));
    let circle = kit::Wad::new().with("a", b"a".to_vec(), Storage::Redirect).to_bytes();
    assert!(read(&circle, "a").unwrap_err().to_string().contains("do not end"));
}

#[test]
fn cuts_are_refused_and_damage_never_changes_a_size() {
    let file = kit::Wad::new().with("a", content(), Storage::Zstd).to_bytes();
    assert_cuts_fail(&file, 0..file.len(), |bytes| read(bytes, "a").err());
    with_damage(&sample().to_bytes(), |bytes| {
        let Ok(mut wad) = Wad::open(Cursor::new(bytes), &limits()) else { return };
        for path in ["a", "b", "c", "d"].map(PathHash::of) {
            if let Ok(Some(content)) = wad.read(path) {
                assert_eq!(content.len(), wad.entry(path).unwrap().size as usize);
            }
        }
    });
}
