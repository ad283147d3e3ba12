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
fn every_seed_and_finding_passes() {
    let mut findings = listed("findings");
    findings.retain(|path| !path.ends_with("README.md"));
    for target in TARGETS {
        let mut inputs = (target.seeds)();
        assert!(!inputs.is_empty(), "{} has no seed", target.name);
        let own = findings.extract_if(.., |folder| folder.ends_with(target.name));
        inputs.extend(own.flat_map(listed).map(|finding| fs::read(finding).unwrap()));
        for (number, input) in inputs.iter().enumerate() {
            assert!(catch_unwind(|| (target.run)(input)).is_ok(), "input {number} of {}", target.name);
        }
    }
    assert!(findings.is_empty(), "{findings:?} belong to no target");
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
