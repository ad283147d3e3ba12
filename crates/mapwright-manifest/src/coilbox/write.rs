//! A [`Manifest`] as `map.json` again.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::extra::WithExtra;
use super::json::tidy;
use super::names::loses_letters;
use super::{Location, LocationIndex, Manifest, Site, WarpathEnds, WarpathKind, default_id};

impl Manifest {
    /// The manifest as the text of a `map.json`, with one entry on each line and defaults left out.
    ///
    /// What was read and has no field is written back too: see [`Manifest::unresolved_links`] and
    /// [`Extra`](super::Extra). Only the earlier values of a repeated key are gone, as their warning says.
    ///
    /// Nothing is checked: [`Document::parse`](super::Document::parse) the text for that. An index that
    /// points at nothing is written as `null`, which that check refuses.
    pub fn to_json(&self) -> String {
        tidy(self)
    }

    fn id_at(&self, index: LocationIndex) -> Option<&str> {
        self.location(index).map(|location| &*location.id)
    }

    /// The ids of one list's pairs, with the unresolved ones back in their places.
    fn pairs(&self, list: &str, resolved: &[[LocationIndex; 2]]) -> Vec<[Option<&str>; 2]> {
        let mut resolved = resolved.iter().map(|pair| pair.map(|end| self.id_at(end)));
        let mut pairs = Vec::new();
        for link in self.unresolved_links.iter().filter(|link| link.list == list) {
            pairs.extend(resolved.by_ref().take(link.position.saturating_sub(pairs.len())));
            pairs.push(link.ids.each_ref().map(|id| Some(id.as_str())));
        }
        pairs.extend(resolved);
        pairs
    }
}

/// Writes each `key => value` whose value is `Some`.
macro_rules! entries {
    ($map:ident, $($key:literal => $value:expr,)*) => {
        $(if let Some(value) = $value {
            $map.serialize_entry($key, &value)?;
        })*
    };
}

fn unless_empty<T>(list: Vec<T>) -> Option<Vec<T>> {
    (!list.is_empty()).then_some(list)
}

/// The form of `map.json`. What is [`Extra`](super::Extra) needs a serializer of serde_json.
impl Serialize for Manifest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        WithExtra(Known(self), &self.extra).serialize(serializer)
    }
}

struct Known<'a>(&'a Manifest);

impl Serialize for Known<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(manifest) = *self;
        let (provinces, points): (Vec<_>, Vec<_>) = (manifest.locations.iter())
            .map(|location| WithExtra(Written { location, manifest }, &location.extra))
            .partition(|written| written.0.location.color().is_some());
        let factions: Vec<_> =
            manifest.factions.iter().map(|faction| WithExtra(faction, &faction.extra)).collect();
        let models = manifest.models.iter().map(|model| WithExtra(model, &model.extra)).collect();
        let ends =
            |WarpathEnds { start, goal }| Ends { start: manifest.id_at(start), goal: manifest.id_at(goal) };
        let mut map = serializer.serialize_map(None)?;
        entries! { map,
            "formatVersion" => Some(1),
            "id" => Some(&manifest.id),
            "title" => Some(&manifest.title),
            "description" => &manifest.description,
            "game" => Some(&manifest.game),
            "size" => Some(manifest.size),
            "files" => Some(&manifest.files),
            "heightScale" => manifest.height_scale,
            "background" => manifest.background,
            "towns" => manifest.towns.then_some(true),
            "factions" => Some(factions),
            "playerFaction" => manifest.player_faction.map(|index| manifest.faction(index).map(|faction| &faction.id)),
            "provinces" => Some(provinces),
            "locations" => unless_empty(points),
            "crossings" => unless_empty(manifest.pairs("crossings", &manifest.crossings)),
            "blockedBorders" => unless_empty(manifest.pairs("blockedBorders", &manifest.blocked_borders)),
            "roads" => unless_empty(manifest.pairs("roads", &manifest.roads)),
            "warpath" => manifest.warpath.map(ends),
            "models" => unless_empty(models),
        }
        map.end()
    }
}

#[derive(serde::Serialize)]
struct Ends<'a> {
    start: Option<&'a str>,
    goal: Option<&'a str>,
}

#[derive(serde::Serialize)]
struct Marking {
    kind: WarpathKind,
}

struct Written<'a> {
    location: &'a Location,
    manifest: &'a Manifest,
}

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Location { id, name, site, owner, capital, difficulty, battle, scenario, kind, blurb, extra } =
            self.location;
        let (anchor, pos) = match *site {
            Site::Province { anchor, .. } => (anchor, None),
            Site::Point { pos } => (None, Some(pos)),
        };
        let mut map = serializer.serialize_map(None)?;
        entries! { map,
            "color" => self.location.color(),
            "name" => Some(name),
            "id" => (extra.has_id || *id != default_id(name) || loses_letters(name)).then_some(id),
            "pos" => pos,
            "anchor" => anchor,
            "owner" => owner.map(|index| self.manifest.faction(index).map(|faction| &faction.id)),
            "capital" => capital.then_some(true),
            "difficulty" => (*difficulty != 1).then_some(difficulty),
            "warpath" => kind.map(|kind| Marking { kind }),
            "scenario" => scenario,
            "battle" => battle,
            "blurb" => blurb,
        }
        map.end()
    }
}
