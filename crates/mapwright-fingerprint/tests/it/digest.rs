use std::io::{BufReader, Cursor};

use mapwright_fingerprint::{Digest, Error, Limits};
use mapwright_source::{File, Memory, Source};
use xxhash_rust::xxh3::xxh3_128;

/// An archive that lists its files backwards, hands out small chunks and understates their lengths.
struct Awkward {
    files: Memory,
    names: Vec<String>,
}

impl Awkward {
    fn new(files: Memory) -> Self {
        Self { names: files.names().iter().rev().cloned().collect(), files }
    }
}

impl Source for Awkward {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn contains(&self, name: &str) -> bool {
        self.files.contains(name)
    }

    fn open(&self, name: &str) -> Result<File<'_>, mapwright_source::Error> {
        Ok(File::new(BufReader::with_capacity(3, Cursor::new(self.files.get(name).unwrap())), 0))
    }
}

fn digest(source: &dyn Source) -> Digest {
    Digest::of(source, &Limits::default()).unwrap()
}

#[test]
fn the_framing_is_the_documented_one() {
    let record = [&2u64.to_le_bytes()[..], b"ab", &xxh3_128(b"text").to_le_bytes()].concat();
    let digest = digest(&Memory::new().with("ab", "text"));
    assert_eq!(u128::from(digest), xxh3_128(&record));
    assert_eq!(digest.to_string().len(), 32);
}

#[test]
fn order_and_chunks_play_no_part() {
    let files = Memory::new().with("a", [7; 2000]).with("b/c", "text");
    assert_eq!(digest(&files), Digest::of_files(files.iter()));
    assert_eq!(digest(&files), digest(&Awkward::new(files)));
}

#[test]
fn one_file_has_the_digest_of_a_package_of_its_own() {
    let files = Memory::new().with("a", [7; 2000]).with("b/c", "text");
    let own = digest(&Memory::new().with("b/c", "text"));
    assert_eq!(Digest::of_file(&files, "b/c", &Limits::default()).unwrap(), own);
}

#[test]
fn moving_bytes_between_names_and_files_changes_it() {
    let packages = [
        Memory::new().with("a", "bc"),
        Memory::new().with("ab", "c"),
        Memory::new().with("a", "bc").with("b", ""),
        Memory::new().with("a", "").with("b", "bc"),
    ];
    let digests: std::collections::BTreeSet<_> = packages.iter().map(|package| digest(package)).collect();
    assert_eq!(digests.len(), packages.len());
}

#[test]
fn the_limit_counts_all_bytes_really_read() {
    let files = Memory::new().with("a", [0; 6]).with("b", [0; 6]);
    let mut limits = Limits::default();
    for source in [&files as &dyn Source, &Awkward::new(files.clone())] {
        limits.max_bytes = 12;
        assert!(Digest::of(source, &limits).is_ok());
        limits.max_bytes = 11;
        let Err(Error::Limit(limit)) = Digest::of(source, &limits) else { panic!("12 bytes pass the limit") };
        assert_eq!((limit.value, limit.name, limit.file.is_some()), (11, Some("max_bytes"), true));
    }
}
