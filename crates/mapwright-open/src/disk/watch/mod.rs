//! Waiting for a map's files to change.

mod relevance;

use std::path::{self, Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};
use std::{io, mem, thread};

use file_id::FileId;
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use self::relevance::Relevance;
use crate::Inputs;

/// An editor saves in several steps. This much quiet means that it has finished.
const QUIET: Duration = Duration::from_millis(60);
/// How often to look at what the system sends no events for.
const POLL: Duration = Duration::from_millis(250);

/// Tells when a job has to be done again. Make it before the job reads anything, so that no change is missed.
pub struct Watch {
    paths: Vec<PathBuf>,
    round: Round,
    relevance: Relevance,
    inputs: Inputs,
    output: Option<PathBuf>,
    /// The inputs as they were last looked at, and what those were like that send no events.
    known: Vec<PathBuf>,
    stamps: Vec<(PathBuf, Option<Stamp>)>,
}

impl Watch {
    /// Watches all that lies below or beside `paths`, which may come and go.
    pub fn new(paths: &[PathBuf]) -> io::Result<Self> {
        let paths = paths.iter().map(path::absolute).collect::<io::Result<Vec<_>>>()?;
        let (relevance, inputs, output, known, stamps) = Default::default();
        Ok(Self { round: Round::start(&paths)?, paths, relevance, inputs, output, known, stamps })
    }

    /// From now on the bytes of `inputs` count, wherever they lie. Of other files only the names do, and of the job's
    /// own `output` nothing.
    pub fn follow(&mut self, inputs: &Inputs, output: Option<&Path>) {
        (self.inputs, self.output) = (inputs.clone(), output.map(Path::to_owned));
        self.stamps.clear();
        self.look_at_inputs();
    }

    fn look_at_inputs(&mut self) {
        self.known = self.inputs.paths();
        self.relevance.begin(&self.round.folders, &self.known, self.output.as_deref());
        let stamped = self.stamps.len();
        for input in self.known.iter().filter(|input| !self.relevance.is_watched(input)) {
            if self.stamps[..stamped].binary_search_by(|(path, _)| path.cmp(input)).is_err() {
                self.stamps.push((input.clone(), Stamp::of(input)));
            }
        }
        self.stamps.sort_by(|a, b| a.0.cmp(&b.0));
    }

    /// Waits for a change that counts, and gives what has changed. Gives nothing once it is no longer `wanted`.
    pub fn wait(&mut self, wanted: impl Fn() -> bool) -> io::Result<Vec<PathBuf>> {
        let mut changed = Vec::new();
        while changed.is_empty() {
            if !wanted() {
                return Ok(changed);
            }
            changed = self.round.hear(POLL, &mut self.relevance);
            changed.extend(self.round.lost_paths());
            let stale = self.stamps.iter().filter(|(input, stamp)| *stamp != Stamp::of(input));
            changed.extend(stale.map(|(input, _)| input.clone()));
            if self.inputs.paths() != self.known {
                self.look_at_inputs();
            }
        }
        let mut hear_out = |round: &Round, time| {
            while let more @ [_, ..] = &round.hear(time, &mut self.relevance)[..] {
                changed.extend_from_slice(more);
            }
        };
        hear_out(&self.round, QUIET);
        // Windows may keep a deleted folder, empty, for as long as it is watched.
        if cfg!(windows) && self.round.has_empty_folder() {
            self.round = Round::start(&[])?;
            thread::sleep(POLL);
        }
        // A watch stays with a folder that is moved or deleted, so each round makes its own.
        hear_out(&mem::replace(&mut self.round, Round::start(&self.paths)?), Duration::ZERO);
        changed.sort_unstable();
        changed.dedup();
        Ok(changed)
    }
}

struct Round {
    _watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
    /// The folders whose events arrive, without links.
    folders: Vec<(PathBuf, RecursiveMode)>,
    /// What each path led to at the start.
    paths: Vec<(PathBuf, Option<FileId>)>,
}

impl Round {
    fn start(paths: &[PathBuf]) -> io::Result<Self> {
        let (sender, events) = mpsc::channel();
        let config = Config::default().with_follow_symlinks(false).with_event_kinds(EventKindMask::CORE);
        let mut watcher = RecommendedWatcher::new(sender, config).map_err(io::Error::other)?;
        let ids = paths.iter().map(|path| (path.clone(), file_id::get_file_id(path).ok())).collect();
        // Editors replace files, so it is the folder that is watched. Where that fails, its inputs are polled.
        let folders = paths.iter().flat_map(|path| path.canonicalize()).filter_map(|path| {
            let folder = if path.is_dir() { &path } else { path.parent()? };
            // A glTF file may lie in a folder of any size, and names all else that it needs.
            let has_ending = |ending| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));
            let is_bare = !path.is_dir() && ["glb", "gltf"].into_iter().any(has_ending);
            let mode = if is_bare { RecursiveMode::NonRecursive } else { RecursiveMode::Recursive };
            Some((folder.to_owned(), mode))
        });
        let mut folders = Vec::from_iter(folders);
        // A later watch of the same folder takes the place of an earlier one.
        folders.sort_by_key(|&(_, mode)| mode == RecursiveMode::Recursive);
        folders.retain(|(folder, mode)| watcher.watch(folder, *mode).is_ok());
        Ok(Self { folders, _watcher: watcher, events, paths: ids })
    }

    /// The paths of the first change that counts, if one has come or comes within that time.
    fn hear(&self, time: Duration, relevance: &mut Relevance) -> Vec<PathBuf> {
        let end = Instant::now() + time;
        let next = || self.events.recv_timeout(end.saturating_duration_since(Instant::now())).ok();
        // An error comes of a folder that went while it was being added.
        let mut changes = std::iter::from_fn(next).flatten().map(|event| relevance.changed(&event));
        // A flood of events that do not count must not hold up the caller for ever.
        changes.find(|paths| !paths.is_empty() || Instant::now() > end + QUIET).unwrap_or_default()
    }

    fn has_empty_folder(&self) -> bool {
        self.folders
            .iter()
            .any(|(folder, _)| !folder.read_dir().is_ok_and(|mut names| names.next().is_some()))
    }

    /// The paths that have come, gone or been replaced.
    fn lost_paths(&self) -> impl Iterator<Item = PathBuf> {
        let lost = self.paths.iter().filter(|(path, id)| *id != file_id::get_file_id(path).ok());
        lost.map(|(path, _)| path.clone())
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
