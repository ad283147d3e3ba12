//! Province images that resemble real ones, for benchmarks.

pub(crate) fn run(_arguments: &[String]) -> crate::Result {
    Ok(())
}
