//! How many threads the program works on.

use std::num::NonZeroUsize;

use anyhow::{Context, Result};

/// Starts the `wanted` threads, or those that fit in memory. Otherwise rayon starts its own when it needs them.
pub(crate) fn start(wanted: Option<NonZeroUsize>) -> Result<()> {
    let Some(threads) = wanted.map(NonZeroUsize::get).or_else(affordable) else { return Ok(()) };
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().context("cannot start the threads")
}

/// One for each GiB under a cap on address space. A map within the limits can take most of that, and glibc
/// reserves 64 MiB for each thread besides.
#[cfg(target_os = "linux")]
fn affordable() -> Option<usize> {
    let cap = rlimit::Resource::AS.get_soft().ok().filter(|&cap| cap != rlimit::INFINITY)?;
    Some(((cap >> 30) as usize).clamp(1, std::thread::available_parallelism().ok()?.get()))
}

#[cfg(not(target_os = "linux"))]
fn affordable() -> Option<usize> {
    None
}
