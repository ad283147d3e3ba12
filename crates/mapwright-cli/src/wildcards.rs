//! What a Unix shell does to a path, and Windows leaves to the program.
//!
//! No name on Windows has a `*`, a `?` or a `"`. So in a path these mean the same whether or not they were quoted,
//! which PowerShell does not pass on. `[` is an ordinary character, and arguments that are not paths are left alone.

use std::any::TypeId;
use std::fs;
use std::path::{Component, Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Arg, Command};
use mapwright::diagnostic::list;
use mapwright::source::Slashed;
use wildmatch::WildMatch;

/// The arguments that name what is written, which a pattern must not pick.
const OUTPUTS: [&str; 2] = ["output", "dir"];

/// On Windows, has each path of every subcommand read in that way. A list of paths is left for [`expand_all`].
pub(crate) fn for_paths_of(command: Command) -> Command {
    if cfg!(windows) { command.mut_args(for_path).mut_subcommands(for_paths_of) } else { command }
}

/// On Windows, puts its matches in the place of each pattern. One that has none stays, as in a shell.
pub(crate) fn expand_all(paths: &[PathBuf]) -> Vec<PathBuf> {
    let expand = |path: &PathBuf| {
        let found = cfg!(windows).then(|| matches(path)).flatten();
        found.filter(|found| !found.is_empty()).unwrap_or_else(|| vec![path.clone()])
    };
    paths.iter().flat_map(expand).collect()
}

/// Why a path that [`expand_all`] has left cannot be read, if it is a pattern. The system would blame its syntax.
pub(crate) fn unmatched(path: &Path) -> Option<String> {
    let is_pattern = cfg!(windows) && path.components().any(|step| wild_step(step).is_some());
    is_pattern.then(|| format!("nothing matches {}", path.slashed()))
}

fn for_path(arg: Arg) -> Arg {
    if arg.get_value_parser().type_id() != TypeId::of::<PathBuf>() {
        return arg;
    }
    let parser = PathBufValueParser::new().try_map(without_quote);
    let is_list = arg.is_positional() && matches!(arg.get_action(), clap::ArgAction::Append);
    match is_list || OUTPUTS.contains(&arg.get_id().as_str()) {
        true => arg.value_parser(parser),
        false => arg.value_parser(parser.try_map(only_match)),
    }
}

/// Windows reads the end of `"my map\"`, as Tab completes a folder, as a quote in the name and goes on reading.
fn without_quote(path: PathBuf) -> Result<PathBuf, &'static str> {
    match path.to_str().and_then(|text| text.split_once('"')) {
        None => Ok(path),
        Some((folder, rest)) if rest.trim().is_empty() => Ok(folder.into()),
        Some(_) => {
            Err("Windows takes a backslash before the closing quote for a quote in the name; leave it out")
        }
    }
}

fn only_match(path: PathBuf) -> Result<PathBuf, String> {
    match matches(&path).as_deref() {
        None => Ok(path),
        Some([only]) => Ok(only.clone()),
        Some([]) => Err("nothing matches it".to_owned()),
        Some(all) => Err(format!("it matches {}; name one", list(all.iter().map(|path| path.slashed())))),
    }
}

/// What a pattern matches in any letter case, sorted. `None` if the path is not a pattern.
fn matches(pattern: &Path) -> Option<Vec<PathBuf>> {
    pattern.components().find_map(wild_step)?;
    let mut found = vec![PathBuf::new()];
    for step in pattern.components() {
        match wild_step(step) {
            Some(step) => found = found.iter().flat_map(|folder| matches_in(folder, step)).collect(),
            None => found.iter_mut().for_each(|path| path.push(step)),
        }
    }
    let wants_folders = pattern.slashed().ends_with('/');
    found.retain(|path| if wants_folders { path.is_dir() } else { path.symlink_metadata().is_ok() });
    found.sort();
    Some(found)
}

/// The `?` of `\\?\` is not a wildcard.
fn wild_step(step: Component<'_>) -> Option<&str> {
    let Component::Normal(step) = step else { return None };
    step.to_str().filter(|step| step.contains(['*', '?']))
}

/// As in a shell, only a dot matches the dot that starts a name such as `.git`.
fn matches_in(folder: &Path, step: &str) -> Vec<PathBuf> {
    let pattern = WildMatch::new_case_insensitive(step);
    let fits = |name: &str| pattern.matches(name) && (step.starts_with('.') || !name.starts_with('.'));
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let names = entries.map(|entry| entry.file_name()).filter(|name| fits(&name.to_string_lossy()));
    names.map(|name| folder.join(name)).collect()
}
