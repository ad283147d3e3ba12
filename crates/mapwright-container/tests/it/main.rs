//! Files are written by the test kit, then read.

#[cfg(feature = "serde")]
mod dump;
#[cfg(feature = "fantome")]
mod fantome;
mod mapgeo;
#[cfg(feature = "modpkg")]
mod modpkg;
mod names;
mod navgrid;
mod prop;
#[cfg(feature = "wad")]
mod wad;
mod writer;

use mapwright_container::{Error, Limits};
use proptest::prelude::any;
use proptest::test_runner::{Config, RngSeed, TestRunner};

fn limits() -> Limits {
    Limits::default()
}

fn runner() -> TestRunner {
    TestRunner::new(Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() })
}

/// Each of these lengths of `file` must be refused as damage, at a place within it.
fn assert_cuts_fail(
    file: &[u8],
    lengths: impl Iterator<Item = usize>,
    read: impl Fn(&[u8]) -> Option<Error>,
) {
    for len in lengths {
        let error = read(&file[..len]);
        assert!(
            matches!(error, Some(Error::Invalid { offset, .. }) if offset <= len as u64),
            "at {len}: {error:?}"
        );
    }
}

/// Runs `check` on copies of `file` with a few bytes changed.
fn with_damage(file: &[u8], check: impl Fn(&[u8])) {
    let changes = proptest::collection::vec((0..file.len(), any::<u8>()), 1..4);
    let outcome = runner().run(&changes, |changes| {
        let mut file = file.to_vec();
        changes.into_iter().for_each(|(place, byte)| file[place] = byte);
        check(&file);
        Ok(())
    });
    outcome.unwrap();
}
