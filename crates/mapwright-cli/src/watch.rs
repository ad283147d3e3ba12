//! Runs a command again whenever its files change.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use mapwright::source::Slashed;
use mapwright::{Inputs, Watch};

use crate::Verdict;
use crate::terminal::{BAD, BOLD, Screen, aside};

/// Calls `run` now and after every change below `paths` or to a file that it notes as an input, until the user or
/// a closed pipe ends it. `output` is a file that `run` writes, whose changes do not count.
pub(crate) fn repeat(
    screen: &mut Screen,
    paths: &[PathBuf],
    output: Option<&Path>,
    mut run: impl FnMut(&mut Screen, Inputs) -> Result<Verdict>,
) -> Result<Verdict> {
    for path in paths {
        path.metadata().with_context(|| format!("cannot watch {}", path.slashed()))?;
    }
    let (mut watch, working_folder) = (Watch::new(paths)?, env::current_dir()?);
    loop {
        // It too may have been replaced. While it is missing, the command says so.
        let _ = env::set_current_dir(&working_folder);
        let inputs = Inputs::default();
        let verdict = run(screen, inputs.clone()).unwrap_or_else(|failure| {
            aside(BAD, "error", format_args!("{failure:#}"));
            Verdict::Unknown
        });
        watch.follow(&inputs, output);
        screen.flush()?;
        if screen.is_closed() {
            return Ok(verdict);
        }
        aside(BOLD, "watching", "save a file to run again, or press Ctrl-C to stop");
        watch.wait(|| true)?;
        aside(BOLD, "changed", "running again");
    }
}
