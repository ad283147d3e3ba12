//! A [`Manifest`] as `map.json` again.

use serde::ser::{Serialize, SerializeMap, Serializer};

use super::json::tidy;
use super::names::loses_letters;
use super::{Location, LocationIndex, Manifest, Site, WarpathEnds, WarpathKind, default_id};

impl Manifest {
    /// The manifest as the text of a `map.json`, with one entry on each line and defaults left out.
    ///
    /// Nothing is checked: [`Document::parse`](super::Document::parse) the text for that. An index that
    /// points at nothing is written as `null`, which that check refuses.
    pub fn to_json(&self) -> String {
        tidy(self)
    }

    fn id_at(&self, index: LocationIndex) -> Option<&str> {
        self.location(index).map(|location| &*location.id)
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

/// The form of `map.json`.
impl Serialize for Manifest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (provinces, points): (Vec<_>, Vec<_>) = (self.locations.iter())
            .map(|location| Written { location, manifest: self })
            .partition(|written| written.location.color().is_some());
        let pairs = |pairs: &[[LocationIndex; 2]]| {
            unless_empty(pairs.iter().map(|pair| pair.map(|end| self.id_at(end))).collect())
        };
        let ends = |WarpathEnds { start, goal }| Ends { start: self.id_at(start), goal: self.id_at(goal) };
        let mut map = serializer.serialize_map(None)?;
        entries! { map,
            "formatVersion" => Some(1),
            "id" => Some(&self.id),
            "title" => Some(&self.title),
            "description" => &self.description,
            "game" => Some(&self.game),
            "size" => Some(self.size),
            "files" => Some(&self.files),
            "heightScale" => self.height_scale,
            "background" => self.background,
            "towns" => self.towns.then_some(true),
            "factions" => Some(&self.factions),
            "playerFaction" => self.player_faction.map(|index| self.faction(index).map(|faction| &faction.id)),
            "provinces" => Some(provinces),
            "locations" => unless_empty(points),
            "crossings" => pairs(&self.crossings),
            "blockedBorders" => pairs(&self.blocked_borders),
            "roads" => pairs(&self.roads),
            "warpath" => self.warpath.map(ends),
            "models" => (!self.models.is_empty()).then_some(&self.models),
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
        let Location { id, name, site, owner, capital, difficulty, battle, scenario, kind, blurb } =
            self.location;
        let (anchor, pos) = match *site {
            Site::Province { anchor, .. } => (anchor, None),
            Site::Point { pos } => (None, Some(pos)),
        };
        let mut map = serializer.serialize_map(None)?;
        entries! { map,
            "color" => self.location.color(),
            "name" => Some(name),
            "id" => (*id != default_id(name) || loses_letters(name)).then_some(id),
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
