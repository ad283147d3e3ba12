//! Every seed, and every input that once made a target fail, run on stable Rust.

use std::fs;
use std::panic::catch_unwind;
use std::path::{Path, PathBuf};

use mapwright_fuzz_targets::TARGETS;

fn listed(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

#[test]
fn every_seed_passes() {
    for target in TARGETS {
        let seeds = (target.seeds)();
        assert!(!seeds.is_empty(), "{} has no seed", target.name);
        for (number, seed) in seeds.iter().enumerate() {
            assert!(catch_unwind(|| (target.run)(seed)).is_ok(), "seed {number} of {}", target.name);
        }
    }
}

#[test]
fn every_finding_stays_mended() {
    for folder in listed("findings").into_iter().filter(|path| path.is_dir()) {
        let target = TARGETS.iter().find(|target| folder.ends_with(target.name)).expect("a target's name");
        for finding in listed(&folder) {
            let input = fs::read(&finding).unwrap();
            assert!(catch_unwind(|| (target.run)(&input)).is_ok(), "{}", finding.display());
        }
    }
}

#[test]
fn every_target_has_its_program() {
    let mut expected: Vec<_> = TARGETS.iter().map(|target| format!("{}.rs", target.name)).collect();
    expected.sort();
    let programs = listed("fuzz_targets");
    assert_eq!(
        programs.iter().map(|path| path.file_name().unwrap()).collect::<Vec<_>>(),
        expected.iter().map(String::as_str).collect::<Vec<_>>()
    );
}
