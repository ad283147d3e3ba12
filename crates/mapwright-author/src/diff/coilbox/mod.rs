mod looks;
mod rules;
mod saves;

use std::collections::{HashMap, HashSet};

use mapwright_coilbox::{Layout, Reading};
use mapwright_manifest::coilbox::{Location, Site};
use mapwright_source::Source;

pub use self::saves::save_losses;
use super::{Diff, Error, Limits};

pub(super) fn compare(
    [old, new]: [&Reading; 2],
    sources: [&dyn Source; 2],
    limits: &Limits,
) -> Result<Diff, Error> {
    let maps = [
        old.map.as_ref().ok_or_else(|| Error::broken("old", &old.report))?,
        new.map.as_ref().ok_or_else(|| Error::broken("new", &new.report))?,
    ];
    let layouts = maps.map(|map| &**map);
    let renames = renames(layouts);
    let (play, accidents) = rules::compare(maps, &renames)?;
    let (saves, looks) = (saves::losses(layouts, &renames), looks::compare(maps, sources, limits)?);

    let fingerprints = maps.map(|map| map.fingerprint().to_string());
    let [before, after] = &fingerprints;
    let caveat = match (before == after, play.is_empty()) {
        (true, _) => format!(", and the fingerprint is still {before}"),
        (false, same) => {
            let joint = if same { "but" } else { "and" };
            format!(
                ", {joint} the fingerprint changed from {before} to {after}, so challenge codes no longer match"
            )
        }
    };
    let sections = [
        play.section("Changes to play, and so to the fingerprint", true),
        accidents.section("Changes to the fingerprint that do not affect play", false),
        saves.section("What a saved conquest would lose", false),
        looks.section("Other changes", false),
    ];
    Ok(Diff { fingerprints: Some(fingerprints.clone()), ..Diff::new(sections, &caveat) })
}

/// The new id of each location whose old id is gone, where another has turned up on the same spot or colour.
type Renames<'a> = HashMap<&'a str, &'a str>;

fn renames<'a>([old, new]: [&'a Layout; 2]) -> Renames<'a> {
    let only_in = |map: &'a Layout, other: &'a Layout| {
        let shared: HashSet<&str> =
            other.manifest().locations.iter().map(|location| location.id.as_str()).collect();
        map.manifest().locations.iter().filter(move |location| !shared.contains(location.id.as_str()))
    };
    let site = |location: &Location| match location.site {
        Site::Point { pos } => (None, [pos.x, pos.y].map(f64::to_bits)),
        _ => (location.color(), [0; 2]),
    };
    let mut arrivals: HashMap<_, &str> =
        only_in(new, old).map(|location| (site(location), location.id.as_str())).collect();
    only_in(old, new)
        .filter_map(|location| Some((location.id.as_str(), arrivals.remove(&site(location))?)))
        .collect()
}
