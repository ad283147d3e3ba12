//! The changes as values.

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
    /// Removes a key, if it is there, and the objects that this leaves empty, short of the target itself.
    ///
    /// Without its `id`, a location takes that of its name, and references follow.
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
    /// As [`Add`](Self::Add), but an entry without an `id` gets a free one from its name, which cannot be blank.
    ///
    /// A faction gets it as its first key. A location gets one only where the id that the game derives would be
    /// empty or taken. A model has neither name nor id.
    Create {
        /// The list.
        list: List,
        /// The entry, an object as in `map.json`.
        entry: Json,
    },
    /// Gives a location to a faction, or to nobody. A capital that changes hands stops being one.
    SetOwner {
        /// The location.
        target: Target,
        /// The id of one of the factions. With `null` or `"neutral"`, the key goes.
        // Left to itself, serde would take a forgotten key for `null`.
        #[serde(deserialize_with = "Option::deserialize")]
        owner: Option<String>,
    },
    /// Makes a location the only capital of its owner.
    MakeCapital {
        /// The location, which cannot be neutral.
        target: Target,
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
