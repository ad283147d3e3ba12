//! Challenge codes: the text by which players pass on a Conquest or a Warpath run.
//!
//! A code names its map by id and fingerprint. [`Challenge::conquest`] and [`Challenge::warpath`] make one
//! for a map, [`Challenge::decode`] reads one, and [`Challenge::judge`] says whether it starts.
//!
//! ```
//! use mapwright_coilbox::Limits;
//! use mapwright_coilbox::challenge::{Challenge, Mode, Outcome};
//!
//! let file = r#"{ "format": "coilbox", "container": 1, "kind": "challenge", "kindVersion": 1, "payload": {
//!     "mode": "conquest",
//!     "settings": { "game": { "shortname": "QW" }, "map": { "source": "handmade", "id": "fens" } } } }"#;
//! let challenge = Challenge::decode(file, None, &Limits::default())??;
//! assert_eq!(challenge.mode(), Mode::Conquest);
//! assert_eq!(challenge.judge(None).outcome, Outcome::NotInstalled);
//! assert!(challenge.to_code().starts_with("cbz1."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod decode;
mod encode;
mod settings;
mod verdict;

use std::collections::BTreeMap;

use mapwright_manifest::coilbox::{Game, trim};
use serde::Serialize;

pub use self::decode::{Reason, Refusal};
pub use self::settings::{Conquest, Length, Mode, Rules, Skin, Warpath};
pub use self::verdict::{Outcome, Verdict};
use crate::Map;
use crate::play::Stop;

/// What a share link has before its code.
const LINK: &str = "coilbox://import?code=";
/// The characters of the longest code that a share link may carry.
const MAX_LINKED: usize = 131_072;
/// The entries of `nodeMaps` that Coilbox reads.
const MAX_NODE_MAPS: usize = 256;

/// A game that one player sets for another.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Challenge {
    /// The mode, and what was chosen for it.
    #[serde(flatten)]
    pub rules: Rules,
    /// The game it is played in.
    pub game: Game,
    /// Its hand-made map. `None` is a challenge on a generated map, whose own settings are not kept.
    pub map: Option<MapName>,
    /// The battle map for each location id. Coilbox reads 256 at most, and picks its own for the rest.
    pub node_maps: BTreeMap<String, String>,
}

/// How a code names a hand-made map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MapName {
    /// The map's id.
    pub id: String,
    /// The version that is asked for. Any text is possible here, and `None` takes any version.
    pub fingerprint: Option<String>,
    /// What a player who lacks the map is told to look for.
    pub title: Option<String>,
}

impl Challenge {
    /// A Conquest on this version of the map. The battle maps that the author left open stay open.
    pub fn conquest(map: &Map, settings: Conquest) -> Self {
        Self::on(map, Rules::Conquest(settings))
    }

    /// A Warpath run on this version of the map, with the first 256 battle maps that its author chose.
    /// `None` for a map with no start and goal.
    pub fn warpath(map: &Map, settings: Warpath) -> Option<Self> {
        let manifest = map.manifest();
        let fights = Stop::along(map.route()?, manifest).into_iter().filter(|stop| stop.role.may_fight());
        let node_maps = fights.filter_map(|stop| {
            let location = manifest.location(stop.location)?;
            let battle = location.battle.as_ref().map(|battle| &*battle.map_name);
            let name = battle.or_else(|| Some(map.scenario(stop.location)?.map_name()))?;
            Some((location.id.clone(), name.to_owned()))
        });
        Some(Self {
            node_maps: node_maps.take(MAX_NODE_MAPS).collect(),
            ..Self::on(map, Rules::Warpath(settings))
        })
    }

    fn on(map: &Map, rules: Rules) -> Self {
        let manifest = map.manifest();
        let name = MapName {
            id: manifest.id.clone(),
            fingerprint: Some(map.fingerprint().to_string()),
            title: unless_blank(&manifest.title),
        };
        Self { rules, game: manifest.game.clone(), map: Some(name), node_maps: BTreeMap::new() }
    }

    /// The page of Coilbox that takes this challenge.
    pub fn mode(&self) -> Mode {
        match self.rules {
            Rules::Conquest(_) => Mode::Conquest,
            Rules::Warpath(_) => Mode::Warpath,
        }
    }

    /// What players know it by: a Conquest's own title, or else the map's title, or else the map's id.
    pub fn title(&self) -> Option<&str> {
        match &self.rules {
            Rules::Conquest(Conquest { title: Some(title), .. }) => Some(title),
            _ => self.map.as_ref().map(MapName::label),
        }
    }
}

impl MapName {
    fn label(&self) -> &str {
        self.title.as_ref().unwrap_or(&self.id)
    }
}

fn unless_blank(text: &str) -> Option<String> {
    Some(trim(text).to_owned()).filter(|text| !text.is_empty())
}
