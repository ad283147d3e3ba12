//! From a path to the maps at it, each read by its own format's crate.

mod archive;
mod codes;
mod error;
mod opened;
mod options;
mod package;
mod search;

use std::path::Path;
use std::sync::Mutex;

pub use self::codes::codes;
pub use self::error::{Error, Unchecked};
pub use self::opened::{Content, Format, Opened};
pub use self::options::{Limits, Options};
pub use self::package::Package;
pub use self::search::{Search, find};

/// Reads the one map at `path`, which is anything that [`find`] takes.
///
/// Where there are several, `name` picks one by its id or by the end of its [path](Opened::path). A Coilbox game
/// archive opens as the game, unless `name` picks a map that it carries.
pub fn open(path: impl AsRef<Path>, name: Option<&str>, options: &Options) -> Result<Opened, Error> {
    let path = path.as_ref();
    let search = find(path)?;
    let chosen = Mutex::new(None);
    let consider = |map: Opened| {
        let fits = match name {
            Some(name) => map.report().id.as_deref() == Some(name) || map.path().ends_with(name),
            None => !map.is_carried(),
        };
        let label = map.path().strip_prefix(path).unwrap_or(map.path()).to_owned();
        if fits && let Ok(mut chosen) = chosen.lock() {
            chosen.get_or_insert(map);
        }
        (fits, label)
    };

    let (mut fitting, mut others, mut failures) = (Vec::new(), Vec::new(), Vec::new());
    let packages = search.packages.iter().filter(|package| !package.is_config());
    for outcome in packages.flat_map(|package| package.read(options, consider)) {
        match outcome {
            Ok((true, label)) => fitting.push(label),
            Ok((false, label)) => others.push(label),
            Err(unchecked) => failures.push(unchecked),
        }
    }
    let (path, chosen) = (path.to_owned(), chosen.into_inner().ok().flatten());
    // A game opens whether or not the maps that it carries can be checked.
    let game = chosen.as_ref().filter(|opened| matches!(opened.content(), Content::CoilboxGame(_)));
    failures.retain(|failure| !game.is_some_and(|game| failure.path.starts_with(game.path())));
    match (chosen, failures.into_iter().next().map(|failure| failure.cause), name) {
        (Some(_), ..) if fitting.len() > 1 => Err(Error::SeveralMaps { path, maps: fitting }),
        (None, Some(cause), _) | (Some(_), Some(cause), None) => Err(cause),
        (Some(map), ..) => Ok(map),
        (None, None, Some(name)) if !others.is_empty() => {
            Err(Error::NoSuchMap { path, name: name.to_owned(), maps: others })
        }
        (None, None, _) => Err(search.no_map()),
    }
}
