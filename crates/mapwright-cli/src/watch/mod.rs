//! Runs a command again whenever its files change.

mod relevance;

use std::env;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result};
use file_id::FileId;
use mapwright::Inputs;
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use self::relevance::Relevance;
use crate::terminal::{BAD, BOLD, Screen, aside};
use crate::{Verdict, files};

/// An editor saves in several steps. This much quiet means that it has finished.
const QUIET: Duration = Duration::from_millis(60);
/// How often to look at what the system sends no events for.
const POLL: Duration = Duration::from_millis(250);

/// Calls `run` now and after every change below `paths` or to a file that it notes as an input, until the user or
/// a closed pipe ends it. `output` is a file that `run` writes, whose changes do not count.
pub(crate) fn repeat(
    screen: &mut Screen,
    paths: &[PathBuf],
    output: Option<&Path>,
    mut run: impl FnMut(&mut Screen, Inputs) -> Result<Verdict>,
) -> Result<Verdict> {
    for path in paths {
        path.metadata().with_context(|| format!("cannot watch {}", path.display()))?;
    }
    let (mut relevance, working_folder) = (Relevance::default(), env::current_dir()?);
    let paths: Vec<PathBuf> = paths.iter().map(|path| working_folder.join(path)).collect();
    loop {
        // It too may have been replaced. While it is missing, the command says so.
        let _ = env::set_current_dir(&working_folder);
        // A watch stays with a folder that is moved or deleted, so each round makes its own.
        let (watch, inputs) = (Watch::start(&paths)?, Inputs::default());
        let verdict = run(screen, inputs.clone()).unwrap_or_else(|failure| {
            aside(BAD, "error", format_args!("{failure:#}"));
            Verdict::Unknown
        });
        relevance.begin(&watch.folders, &inputs.paths(), output);
        let unwatched = inputs.paths().into_iter().filter(|input| !relevance.is_watched(input));
        let stamps: Vec<_> = unwatched.map(|input| (Stamp::of(&input), input)).collect();
        screen.flush()?;
        if screen.is_closed() {
            return Ok(verdict);
        }
        aside(BOLD, "watching", "save a file to run again, or press Ctrl-C to stop");

        while !watch.hears(POLL, &mut relevance)
            && !watch.has_lost_a_path()
            && stamps.iter().all(|(stamp, input)| *stamp == Stamp::of(input))
        {}
        while watch.hears(QUIET, &mut relevance) {}
        aside(BOLD, "changed", "running again");
    }
}

struct Watch<'a> {
    _watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// The folders whose events arrive, without links.
    folders: Vec<(PathBuf, RecursiveMode)>,
    /// What each path led to at the start.
    paths: Vec<(&'a Path, Option<FileId>)>,
}

impl<'a> Watch<'a> {
    fn start(paths: &'a [PathBuf]) -> Result<Self> {
        let (sender, events) = mpsc::channel();
        let config = Config::default().with_follow_symlinks(false).with_event_kinds(EventKindMask::CORE);
        let mut watcher = RecommendedWatcher::new(sender, config)?;
        let ids = paths.iter().map(|path| (path.as_path(), file_id::get_file_id(path).ok())).collect();
        // Editors replace files, so it is the folder that is watched. Where that fails, its inputs are polled.
        let folders = paths.iter().flat_map(|path| path.canonicalize()).filter_map(|path| {
            let folder = if path.is_dir() { &path } else { path.parent()? };
            // A glTF file may lie in a folder of any size, and names all else that it needs.
            let is_bare = !path.is_dir() && matches!(&*files::extension(&path), "glb" | "gltf");
            let mode = if is_bare { RecursiveMode::NonRecursive } else { RecursiveMode::Recursive };
            Some((folder.to_owned(), mode))
        });
        let mut folders = Vec::from_iter(folders);
        // A later watch of the same folder takes the place of an earlier one.
        folders.sort_by_key(|&(_, mode)| mode == RecursiveMode::Recursive);
        folders.retain(|(folder, mode)| watcher.watch(folder, *mode).is_ok());
        Ok(Self { folders, _watcher: watcher, events, paths: ids })
    }

    /// Whether a change that matters comes within that time.
    fn hears(&self, time: Duration, relevance: &mut Relevance) -> bool {
        let end = Instant::now() + time;
        let next = || self.events.recv_timeout(end.checked_duration_since(Instant::now())?).ok();
        // An error comes of a folder that went while it was being added.
        std::iter::from_fn(next).flatten().any(|event| relevance.matters(&event))
    }

    /// Whether a path has come, gone or been replaced.
    fn has_lost_a_path(&self) -> bool {
        self.paths.iter().any(|(path, id)| *id != file_id::get_file_id(path).ok())
    }
}

#[derive(PartialEq)]
struct Stamp(FileId, u64, SystemTime);

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self(file_id::get_file_id(path).ok()?, metadata.len(), metadata.modified().ok()?))
    }
}
