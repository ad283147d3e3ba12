//! The names that pick maps: the ends of their paths.

use std::collections::HashMap;

use mapwright_core::base_name;
use mapwright_diagnostic::closest;

use super::GameMap;

impl GameMap {
    /// Two archives can hold one path, so the archive is the first step of the whole name.
    fn whole_name(&self) -> String {
        format!("{}/{}", self.stored_in, self.path).replace('\\', "/").to_ascii_lowercase()
    }

    pub(super) fn is_named(&self, wanted: &str) -> bool {
        endings(&self.whole_name()).any(|ending| ending == wanted)
    }
}

/// The last step of a path, the last two, and so on.
fn endings(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(at, _)| &path[at + 1..]).chain([path])
}

/// Gives each map the shortest name that picks it.
pub(super) fn named(maps: Vec<GameMap>) -> Vec<GameMap> {
    let wholes: Vec<_> = maps.iter().map(GameMap::whole_name).collect();
    let mut uses: HashMap<&str, usize> = HashMap::new();
    wholes.iter().flat_map(|whole| endings(whole)).for_each(|ending| *uses.entry(ending).or_default() += 1);
    // A name that starts with a dash would be taken for an option.
    let picks = |ending: &&str| {
        uses[ending] == 1 && normal(ending) == *ending && !ending.is_empty() && !ending.starts_with('-')
    };
    let name = |(map, whole): (GameMap, &String)| GameMap {
        name: endings(whole).find(picks).unwrap_or(whole).to_owned(),
        ..map
    };
    maps.into_iter().zip(&wholes).map(name).collect()
}

/// A name as users type it: in any case, with backslashes, or as the path of one of the map's files.
pub(super) fn normal(name: &str) -> String {
    let lower = name.trim().replace('\\', "/").to_ascii_lowercase();
    let stem =
        [".materials.bin", ".materials.py", ".mapgeo"].iter().find_map(|ending| lower.strip_suffix(ending));
    let stem = stem.unwrap_or(&lower).trim_matches('/');
    stem.strip_prefix("data/").filter(|rest| rest.starts_with("maps/")).unwrap_or(stem).to_owned()
}

/// The name of the map that a typo, the name of a skin or a part of a name points to.
pub(super) fn meant(wanted: &str, maps: &[GameMap]) -> Option<String> {
    let last = base_name(wanted);
    let like = closest(wanted, maps.iter().map(|map| map.name.as_str()));
    let like_last = closest(last, maps.iter().map(|map| base_name(&map.name)));
    let tests: [&dyn Fn(&GameMap) -> bool; 4] = [
        &|map| like == Some(&map.name),
        &|map| like_last == Some(base_name(&map.name)) || base_name(&map.name) == last,
        &|map| map.skins.iter().any(|skin| skin.eq_ignore_ascii_case(wanted)),
        &|map| last.len() > 2 && map.name.contains(last),
    ];
    tests.iter().find_map(|fits| maps.iter().find(|map| fits(map))).map(|map| map.name.clone())
}
