//! Finding a map's `game` models among the files of a game and its dependencies.

use std::collections::{HashMap, HashSet};

use mapwright_diagnostic::{Checked, Finding, Fix, Group, Suggester, closest, list, quote};
use mapwright_manifest::coilbox::{Document, Entry, ModelSource, Point, trim};
use serde::Serialize;

use super::{Game, codes, compare_versions};
use crate::{Layout, edits};

/// In order of preference.
const EXTENSIONS: [&str; 7] = ["3do", "s3o", "3ds", "dae", "lwo", "obj", "blend"];
const MODELS: &str = "objects3d/";
const BASE_CONTENT: &str = "Spring content v1";

/// A `game` model, and the file that it stands for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct GameModel {
    /// The name in `map.json`.
    pub name: String,
    /// The full name of the archive that has the file.
    pub archive: String,
    /// The file's path in that archive.
    pub file: String,
}

/// Finds the `game` models of a map, each name once, and warns of those that are neither a file nor one of
/// the engine's default trees.
///
/// `games` are games and dependencies in any order. The map's game is the one with its pinned name, or else
/// the newest that [plays](super::ModInfo::plays) it.
pub fn find_models(map: &Layout, games: &[Game]) -> Checked<Vec<GameModel>> {
    let (document, mut found, mut findings) = (map.document(), Vec::new(), Vec::new());
    let Some(game) = game_of(document, games) else {
        return Checked { value: Some(found), findings: vec![not_given(document, games)] };
    };
    let mut search = SearchPath::new(game, games);
    for (name, uses) in uses_by_name(document) {
        match search.find(name) {
            Some(model) => found.push(model),
            None if is_default_tree(name) => {}
            None => findings.extend(search.not_found(name, &uses, document)),
        }
    }
    Checked { value: Some(found), findings }
}

fn game_of<'a>(document: &Document, games: &'a [Game]) -> Option<&'a Game> {
    let wanted = &document.manifest().game;
    let playing = games.iter().filter(|game| game.info.plays(wanted));
    let is_newer =
        |game: &Game, best: &Game| compare_versions(&game.info.version, &best.info.version).is_gt();
    let pinned =
        playing.clone().find(|game| wanted.pinned_name.as_deref().map(trim) == Some(&game.info.name));
    pinned.or_else(|| playing.reduce(|best, game| if is_newer(game, best) { game } else { best }))
}

fn not_given(document: &Document, games: &[Game]) -> Finding {
    let wanted = &document.manifest().game;
    let playable = || games.iter().map(|game| &game.info).filter(|info| info.is_playable());
    let same_shortname = playable().find(|info| info.is_called(&wanted.shortname));
    let (key, name, help, guess) = match (same_shortname, &wanted.pinned_name) {
        (Some(info), Some(pinned)) => (
            "game.pinnedName",
            pinned,
            format!("give that game, or pin the map to {}", quote(&info.name)),
            Some(info.name.as_str()),
        ),
        _ => {
            let shortnames: Vec<&str> = playable().map(|info| info.shortname.as_str()).collect();
            let guess = match shortnames[..] {
                [only] => Some(only),
                _ => closest(&wanted.shortname, shortnames.iter().copied()),
            };
            let help = match list(shortnames.into_iter().map(quote)) {
                given if given.is_empty() => {
                    "give the archive of the game itself, which has modtype 1".to_owned()
                }
                given => format!("give that game, or correct the shortname; those given have {given}"),
            };
            ("game.shortname", &wanted.shortname, help, guess)
        }
    };
    let message = format!("the map is for {}, which is none of the games given", quote(name));
    let place = document.place(Entry::Root, key);
    let fix = guess.and_then(|guess| edits::suggest(&place, name, guess));
    Finding::new(&codes::GAME_NOT_GIVEN, place, message).with_help(help).with_fixes(fix)
}

/// Each `game` name with its places in `models`, in order of first use.
fn uses_by_name(document: &Document) -> Vec<(&str, Vec<usize>)> {
    let (mut uses, mut numbers) = (Vec::new(), HashMap::new());
    for (index, model) in document.manifest().models.iter().enumerate() {
        if let ModelSource::Game(name) = &model.model {
            let number = *numbers.entry(name).or_insert(uses.len());
            if number == uses.len() {
                uses.push((name.as_str(), Vec::new()));
            }
            uses[number].1.push(index);
        }
    }
    uses
}

/// The archives that a game's models come from, in the order in which they are consulted.
struct SearchPath<'a> {
    archives: Vec<ModelFiles<'a>>,
    /// Dependencies that were not given.
    absent: Vec<&'a str>,
    suggester: Suggester,
}

impl<'a> SearchPath<'a> {
    fn new(game: &'a Game, games: &'a [Game]) -> Self {
        let (mut archives, mut absent) = (vec![ModelFiles::new(game)], Vec::new());
        let mut visited = HashSet::from([game.info.name.as_str()]);
        let mut pending = vec![BASE_CONTENT];
        pending.extend(game.info.depend.iter().map(String::as_str));
        while let Some(name) = pending.pop() {
            match games.iter().find(|game| game.info.name == name) {
                _ if !visited.insert(name) => {}
                Some(dependency) => {
                    archives.push(ModelFiles::new(dependency));
                    pending.extend(dependency.info.depend.iter().map(String::as_str));
                }
                None => absent.push(name),
            }
        }
        Self { archives, absent, suggester: Suggester::default() }
    }

    fn find(&self, name: &str) -> Option<GameModel> {
        let path = normal(name);
        self.archives.iter().find_map(|models| {
            let file = models.find(&path)?.to_owned();
            Some(GameModel { name: name.to_owned(), archive: models.name.to_owned(), file })
        })
    }

    fn not_found(&mut self, name: &str, uses: &[usize], document: &Document) -> Option<Finding> {
        let path = normal(name);
        let stems = self.archives.iter().flat_map(|models| models.stems.iter().copied());
        let is_gltf = path.ends_with(".gltf") || path.ends_with(".glb");
        let guess = if is_gltf { None } else { self.suggester.closest(stem(&path), stems) };
        let help = if is_gltf {
            "a glTF file in a game is not a game model: copy it to the map's folder and name it as \"file\""
                .to_owned()
        } else if let Some(stem) = guess {
            format!("did you mean {}?", quote(stem))
        } else if self.absent.is_empty() {
            "correct the name, unless it is a unit's or a feature's, which only the engine can tell"
                .to_owned()
        } else {
            let absent = list(self.absent.iter().map(|name| quote(name)));
            format!(
                "correct the name, unless it is a unit's or a feature's, or in an archive not given: {absent}"
            )
        };
        let game = quote(self.archives[0].name);
        let message = format!("{} matches no model file in {game} or its dependencies", quote(name));
        let place = |index: usize| document.place(Entry::Model(index), "model.game");
        let fix = guess.map(|stem| {
            let each_use = uses.iter().filter_map(|&index| edits::set_string(&place(index), stem));
            Fix::suggested(edits::change(name, stem), each_use)
        });
        let group = Group::of(uses, |&index| {
            let Point { x, y } = document.manifest().models[index].pos;
            let message = format!("the model at [{x}, {y}] is the unknown {}", quote(name));
            Finding::new(&codes::GAME_MODEL_NOT_FOUND, place(index), message)
        });
        Some(group.finish_as(message)?.with_fixes(fix).with_help(help).with_data("name", name))
    }
}

/// One archive's model files. Keys are in lower case.
struct ModelFiles<'a> {
    name: &'a str,
    by_path: HashMap<String, &'a str>,
    /// Only those below `objects3d`.
    by_file_name: HashMap<String, &'a str>,
    stems: Vec<&'a str>,
}

impl<'a> ModelFiles<'a> {
    fn new(game: &'a Game) -> Self {
        let (by_path, by_file_name, stems) = Default::default();
        let mut models = Self { name: &game.info.name, by_path, by_file_name, stems };
        for file in game.archive.names().iter().filter(|file| is_model(file)) {
            let path = file.to_lowercase();
            if path.starts_with(MODELS) {
                models.by_file_name.entry(last_step(&path).to_owned()).or_insert(file);
                models.stems.push(stem(file));
            }
            models.by_path.entry(path).or_insert(file);
        }
        models
    }

    fn find(&self, path: &str) -> Option<&'a str> {
        let candidates = match is_model(path) {
            true => vec![path.to_owned()],
            false => EXTENSIONS.iter().map(|extension| format!("{path}.{extension}")).collect(),
        };
        (self.by_path.get(path))
            .or_else(|| candidates.iter().find_map(|path| self.by_path.get(&[MODELS, path].concat())))
            .or_else(|| candidates.iter().find_map(|path| self.by_file_name.get(last_step(path))))
            .copied()
    }
}

fn normal(name: &str) -> String {
    trim(name).replace('\\', "/").to_lowercase()
}

/// Whether it is one of the features `treetype0` to `treetype15`, which the engine gives every game.
fn is_default_tree(name: &str) -> bool {
    normal(name).strip_prefix("treetype").is_some_and(|rest| (0..16).any(|number| rest == number.to_string()))
}

fn is_model(path: &str) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, end)| EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(end)))
}

fn last_step(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn stem(path: &str) -> &str {
    let name = last_step(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
