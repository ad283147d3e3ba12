//! Runs a command again whenever its files change.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result};
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::Verdict;
use crate::terminal::{BAD, BOLD, Screen, aside};

/// An editor saves in several steps. This much quiet means that it has finished.
const QUIET: Duration = Duration::from_millis(60);

/// Calls `run` now and after every change below `paths`, until the user or a closed pipe ends it.
/// `output` is a file that `run` writes, whose changes do not count.
pub(crate) fn repeat(
    screen: &mut Screen,
    paths: &[PathBuf],
    output: Option<&Path>,
    mut run: impl FnMut(&mut Screen) -> Result<Verdict>,
) -> Result<Verdict> {
    let (sender, events) = mpsc::channel();
    let config = Config::default().with_follow_symlinks(false).with_event_kinds(EventKindMask::CORE);
    let mut watcher = RecommendedWatcher::new(sender, config)?;
    for path in paths {
        let cannot = || format!("cannot watch {}", path.display());
        let path = path.canonicalize().with_context(cannot)?;
        // Editors replace files, so it is the folder that is watched.
        let folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
        watcher.watch(folder, RecursiveMode::Recursive).with_context(cannot)?;
    }

    loop {
        let verdict = run(screen).unwrap_or_else(|failure| {
            aside(BAD, "error", format_args!("{failure:#}"));
            Verdict::Unknown
        });
        screen.flush()?;
        if screen.is_closed() {
            return Ok(verdict);
        }
        aside(BOLD, "watching", "save a file to run again, or press Ctrl-C to stop");

        let output = output.and_then(|output| output.canonicalize().ok());
        while !matters(&events.recv()??, output.as_deref()) {}
        while events.recv_timeout(QUIET).is_ok() {}
        aside(BOLD, "changed", "running again");
    }
}

/// Hidden files are editors' swap files, version control and our own half-written output.
fn matters(event: &Event, output: Option<&Path>) -> bool {
    let hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    event.need_rescan() || event.paths.iter().any(|path| !hidden(path) && Some(path.as_path()) != output)
}
