//! The changes as values.

use std::fmt;

use mapwright_diagnostic::quote;
use mapwright_manifest::coilbox::Json;
use serde::{Deserialize, Serialize};

/// One change to a manifest. In JSON, `"op"` names the kind: `{ "op": "unlink", "ends": ["kent", "calais"] }`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op", rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub enum Change {
    /// Gives a key a value, and makes the objects that lead to it.
    ///
    /// A location keeps its id when its `name` changes. Setting an `id` is [`ChangeId`](Self::ChangeId).
    Set {
        /// Whose key it is.
        target: Target,
        /// The way from there to the key, such as `["battle", "mapName"]`.
        keys: Vec<String>,
        /// Its value.
        value: Json,
    },
    /// Removes a key, if it is there. Without its `id`, a location takes that of its name, and references follow.
    Clear {
        /// Whose key it is.
        target: Target,
        /// The way from there to the key.
        keys: Vec<String>,
    },
    /// Adds a last entry to a list.
    Add {
        /// The list.
        list: List,
        /// The entry, an object as in `map.json`.
        entry: Json,
    },
    /// Removes a location, faction or model.
    ///
    /// A location takes its links and blocked borders with it, and the Warpath's ends if it is one of them. A faction's
    /// locations become neutral and no capitals, and a `playerFaction` that names it goes.
    Remove {
        /// What goes.
        target: Target,
    },
    /// Moves a point location, a model or a province's anchor on the map.
    Move {
        /// What moves.
        target: Target,
        /// Where to, in map units.
        to: [f64; 2],
    },
    /// Moves a location, faction or model within its list.
    Reorder {
        /// What moves.
        target: Target,
        /// The entry that will follow it. Without one, it goes last.
        #[serde(default)]
        before: Option<Target>,
    },
    /// Joins two locations. A link of the other kind between them gives way.
    Link {
        /// How.
        kind: Link,
        /// Their ids.
        ends: [String; 2],
    },
    /// Removes the crossing or road between two ids, which need not be those of locations.
    Unlink {
        /// The ids, in any order.
        ends: [String; 2],
    },
    /// Blocks the border of two provinces.
    Block {
        /// Their ids.
        ends: [String; 2],
    },
    /// Opens a blocked border.
    Unblock {
        /// The ids, in any order.
        ends: [String; 2],
    },
    /// Changes the id of the map, a location or a faction, and all that refers to it. Saved games do not follow.
    ChangeId {
        /// Whose id it is.
        target: Target,
        /// The new id.
        id: String,
    },
}

/// What a change is made to. In JSON: `"map"`, `{ "location": "kent" }`, `{ "faction": "red" }` or `{ "model": 0 }`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Target {
    /// The top level.
    Map,
    /// The province or point location with that id, whether it is written or comes from the name.
    Location(String),
    /// The faction with that id.
    Faction(String),
    /// The model at that place in `models`, counted from 0.
    Model(usize),
}

/// A list that takes new entries. In JSON, its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum List {
    /// The painted provinces.
    Provinces,
    /// The point locations.
    Locations,
    /// The factions.
    Factions,
    /// The models.
    Models,
}

/// A kind of link that the manifest lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Link {
    /// An entry of `crossings`.
    Crossing,
    /// An entry of `roads`.
    Road,
}

impl Change {
    /// A [`Set`](Self::Set).
    pub fn set(target: Target, keys: &[&str], value: impl Into<Json>) -> Self {
        Self::Set { target, keys: keys.iter().map(|&key| key.to_owned()).collect(), value: value.into() }
    }

    /// A [`Clear`](Self::Clear).
    pub fn clear(target: Target, keys: &[&str]) -> Self {
        Self::Clear { target, keys: keys.iter().map(|&key| key.to_owned()).collect() }
    }
}

impl List {
    pub(super) fn key(self) -> &'static str {
        match self {
            Self::Provinces => "provinces",
            Self::Locations => "locations",
            Self::Factions => "factions",
            Self::Models => "models",
        }
    }
}

/// What the change did, in the past tense.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let both = |[a, b]: &[String; 2]| format!("{} and {}", quote(a), quote(b));
        match self {
            Self::Set { target, keys, .. } => write!(f, "set `{}` of {target}", keys.join(".")),
            Self::Clear { target, keys } => write!(f, "cleared `{}` of {target}", keys.join(".")),
            Self::Add { list, entry } => {
                let name = entry.get("name").and_then(Json::as_str).map_or("an entry".to_owned(), quote);
                write!(f, "added {name} to `{}`", list.key())
            }
            Self::Remove { target } => write!(f, "removed {target}"),
            Self::Move { target, to: [x, y] } => write!(f, "moved {target} to {x}, {y}"),
            Self::Reorder { target, before: Some(next) } => write!(f, "listed {target} before {next}"),
            Self::Reorder { target, before: None } => write!(f, "listed {target} last"),
            Self::Link { kind: Link::Crossing, ends } => write!(f, "joined {} by a crossing", both(ends)),
            Self::Link { kind: Link::Road, ends } => write!(f, "joined {} by a road", both(ends)),
            Self::Unlink { ends } => write!(f, "unlinked {}", both(ends)),
            Self::Block { ends } => write!(f, "blocked the border of {}", both(ends)),
            Self::Unblock { ends } => write!(f, "unblocked the border of {}", both(ends)),
            Self::ChangeId { target, id } => write!(f, "changed the id of {target} to {}", quote(id)),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Map => f.write_str("the map"),
            Self::Location(id) => write!(f, "the location {}", quote(id)),
            Self::Faction(id) => write!(f, "the faction {}", quote(id)),
            Self::Model(index) => write!(f, "models[{index}]"),
        }
    }
}
