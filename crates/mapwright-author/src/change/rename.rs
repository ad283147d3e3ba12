//! A new name under the old id.

use mapwright_coilbox::Limits;
use mapwright_diagnostic::closest;
use mapwright_manifest::coilbox::trim;
use mapwright_source::Source;
use serde::Serialize;

use super::editor::Editor;
use super::{Change, Error, Refusal, Target, apply_to, parse, read};
use crate::fix::Fixed;

/// What [`rename`] did.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Renamed {
    /// The location or faction, by the id that it had and still has.
    pub target: Target,
    /// Its name until now.
    pub old_name: String,
    /// Its name from now on.
    pub name: String,
    /// Whether the id came from the old name, and so has been written down.
    pub pinned: bool,
    /// The changed manifest, not yet written. It has no file if the name is the same.
    #[serde(skip)]
    pub fixed: Fixed,
}

struct Named {
    target: Target,
    id: String,
    name: String,
    has_id: bool,
}

/// Gives a location or a faction another name. Its id stays, so the fingerprint and saved games hold.
///
/// `target` is as a person types it. Its text may also be a present name in any letter case, and where no location
/// answers to a [`Target::Location`], a faction may.
pub fn rename(source: &dyn Source, target: &Target, name: &str, limits: &Limits) -> Result<Renamed, Error> {
    let refused = |reason| Error::Refused { index: 0, reason };
    if trim(name).is_empty() {
        return Err(refused(Refusal::Invalid("a name cannot be blank")));
    }
    let manifest = read(source, limits)?;
    let all = named(&mut Editor::new(parse(&manifest)?));
    let found = pick(&all, target).map_err(refused)?;

    let pinned = !found.has_id && !found.id.is_empty() && found.name != name;
    let pin = pinned.then(|| Change::ChangeId { target: found.target.clone(), id: found.id.clone() });
    let changes: Vec<_> =
        pin.into_iter().chain([Change::set(found.target.clone(), &["name"], name)]).collect();
    let fixed = apply_to(&manifest, &changes)?;
    Ok(Renamed {
        target: found.target.clone(),
        old_name: found.name.clone(),
        name: name.to_owned(),
        pinned,
        fixed,
    })
}

/// The locations, then the factions.
fn named(editor: &mut Editor<'_>) -> Vec<Named> {
    let mut all = Vec::new();
    for entry in editor.objects(&["provinces", "locations", "factions"]) {
        let (name, written) = (editor.text(entry, "name").unwrap_or_default(), editor.text(entry, "id"));
        let has_id = written.is_some();
        all.push(if editor.is_in(entry, "factions") {
            let id = written.unwrap_or_default();
            Named { target: Target::Faction(id.clone()), id, name, has_id }
        } else {
            let id = editor.location_id(entry);
            Named { target: Target::Location(id.clone()), id, name, has_id }
        });
    }
    all
}

fn pick<'a>(all: &'a [Named], target: &Target) -> Result<&'a Named, Refusal> {
    let (typed, takes_locations) = match target {
        Target::Location(typed) => (typed, true),
        Target::Faction(typed) => (typed, false),
        Target::Map | Target::Model(_) => {
            return Err(Refusal::Invalid("only a location or a faction has a name"));
        }
    };
    let all = || all.iter().filter(|named| takes_locations || matches!(named.target, Target::Faction(_)));
    if let Some(found) = all().find(|named| named.id == *typed && !typed.is_empty()) {
        return Ok(found);
    }
    let lower = typed.to_lowercase();
    let mut by_name: Vec<&Named> = all().filter(|named| named.name == *typed).collect();
    if by_name.is_empty() {
        by_name.extend(all().filter(|named| named.name.to_lowercase() == lower));
    }
    match by_name[..] {
        [found] => Ok(found),
        [] => {
            let words = || all().flat_map(|named| [(&named.id, named), (&named.name, named)]);
            let word = closest(typed, words().map(|(word, _)| word.as_str()));
            let meant =
                words().find(|(own, _)| Some(own.as_str()) == word).map(|(_, named)| named.id.clone());
            Err(Refusal::Unknown { target: target.clone(), meant })
        }
        _ => {
            let ids = by_name.iter().map(|named| named.id.clone()).collect();
            Err(Refusal::SharedName { name: typed.clone(), ids })
        }
    }
}
