//! Each kind of source, through the trait.

mod folder;
mod overlay;
#[cfg(feature = "sevenz")]
mod sevenz;
#[cfg(feature = "write")]
mod write;
#[cfg(feature = "zip")]
mod zip;

/// The same cases on every run.
#[cfg(any(feature = "sevenz", feature = "zip"))]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases: 128, rng_seed, failure_persistence: None, ..Default::default() }
}
