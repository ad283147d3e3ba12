//! The typed `map.json`: the map as a whole.

use serde::Serialize;

use super::{Extra, Location, LocationIndex, Point};
use crate::Color;

/// What a `map.json` says, with defaults filled in and ids turned into indices.
///
/// Get one from [`Document::parse`](super::Document::parse), or make one with [`Manifest::builder`].
/// Change its fields as you like, and write it with [`Manifest::to_json`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Manifest {
    /// What saved games and challenge codes know the map by.
    pub id: String,
    /// The name that players see.
    pub title: String,
    /// A few words about the map.
    pub description: Option<String>,
    /// The game it is played in.
    pub game: Game,
    /// Its extent in map units.
    pub size: Size,
    /// Its images.
    pub files: Files,
    /// The height of a white heightmap pixel, in map units.
    pub height_scale: Option<f64>,
    /// A colour of the province image that counts as unpainted.
    pub background: Option<Color>,
    /// Whether the game draws towns, fields and lanes.
    pub towns: bool,
    /// The factions, as listed.
    pub factions: Vec<Faction>,
    /// The faction that is offered first, where the author chose one.
    pub player_faction: Option<FactionIndex>,
    /// All provinces as listed, then all point locations as listed.
    pub locations: Vec<Location>,
    /// The entries of `crossings` that name two different locations, in the order and direction written.
    pub crossings: Vec<[LocationIndex; 2]>,
    /// The same for `blockedBorders`.
    pub blocked_borders: Vec<[LocationIndex; 2]>,
    /// The same for `roads`.
    pub roads: Vec<[LocationIndex; 2]>,
    /// The entries of those three lists that name an id that no location has.
    pub unresolved_links: Vec<UnresolvedLink>,
    /// The ends of a Warpath run, where they are two different locations.
    pub warpath: Option<WarpathEnds>,
    /// The scenery.
    pub models: Vec<Model>,
    /// What else the file holds outside its factions, locations and models.
    pub extra: Extra,
}

impl Manifest {
    /// A manifest with no faction and no location yet.
    pub fn new(
        id: impl Into<String>,
        title: impl Into<String>,
        game: Game,
        size: Size,
        files: Files,
    ) -> Self {
        Self {
            id: id.into(),
            title: title.into(),
            description: None,
            game,
            size,
            files,
            height_scale: None,
            background: None,
            towns: false,
            factions: Vec::new(),
            player_faction: None,
            locations: Vec::new(),
            crossings: Vec::new(),
            blocked_borders: Vec::new(),
            roads: Vec::new(),
            unresolved_links: Vec::new(),
            warpath: None,
            models: Vec::new(),
            extra: Extra::default(),
        }
    }

    /// The faction at that index.
    pub fn faction(&self, index: FactionIndex) -> Option<&Faction> {
        self.factions.get(index.0)
    }

    /// The location at that index.
    pub fn location(&self, index: LocationIndex) -> Option<&Location> {
        self.locations.get(index.0)
    }

    /// The id of the location's owner, or `neutral`.
    pub fn owner_id(&self, location: &Location) -> &str {
        location.owner.and_then(|owner| self.faction(owner)).map_or(NEUTRAL, |faction| &faction.id)
    }
}

/// A crossing, blocked border or road as it is written, since one of its ids names no location.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct UnresolvedLink {
    /// `crossings`, `blockedBorders` or `roads`.
    pub list: &'static str,
    /// Its place in that list of the file, to which it is written back.
    pub position: usize,
    /// Its two ends.
    pub ids: [String; 2],
}

/// The owner of a location that no faction owns.
pub const NEUTRAL: &str = "neutral";

/// The game that a map or a challenge is for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Game {
    /// The `shortname` of its `modinfo.lua`.
    pub shortname: String,
    /// The full name of one of its versions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pinned_name: Option<String>,
}

impl Game {
    /// Any version of the game with that short name.
    pub fn new(shortname: impl Into<String>) -> Self {
        Self { shortname: shortname.into(), pinned_name: None }
    }
}

/// An extent in map units.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Size {
    /// From left to right.
    pub width: f64,
    /// From top to bottom.
    pub height: f64,
}

/// A map's images, as `/`-separated paths from its folder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Files {
    /// What the player sees.
    pub picture: String,
    /// One flat colour for each province.
    pub provinces: String,
    /// The height of the land.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heightmap: Option<String>,
    /// The land beyond the frame, where `files.surround` is well formed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surround: Option<Surround>,
}

impl Files {
    /// The two images that every map needs.
    pub fn new(picture: impl Into<String>, provinces: impl Into<String>) -> Self {
        Self { picture: picture.into(), provinces: provinces.into(), heightmap: None, surround: None }
    }
}

/// Wider images that have the map in their middle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Surround {
    /// The wider picture.
    pub picture: String,
    /// The wider heightmap.
    pub heightmap: String,
}

impl Surround {
    /// The surround made of those two files.
    pub fn new(picture: impl Into<String>, heightmap: impl Into<String>) -> Self {
        Self { picture: picture.into(), heightmap: heightmap.into() }
    }
}

/// A place in [`Manifest::factions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FactionIndex(pub usize);

/// One of the powers that own locations.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Faction {
    /// What locations name as their owner.
    pub id: String,
    /// The name that players see.
    pub name: String,
    /// Its tint on the map and its team colour.
    pub color: Color,
    /// How readily the computer attacks with it, from 0 to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aggression: Option<f64>,
    /// The skirmish AI that plays it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ai_key: Option<String>,
    /// The side of the game that it plays as.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<String>,
    /// Whether a player may pick it. Serialised only when false.
    #[serde(skip_serializing_if = "Clone::clone")]
    pub playable: bool,
    /// What else its entry holds. Serialised only as a part of a [`Manifest`].
    #[serde(skip)]
    pub extra: Extra,
}

impl Faction {
    /// A playable faction.
    pub fn new(id: impl Into<String>, name: impl Into<String>, color: Color) -> Self {
        let (id, name) = (id.into(), name.into());
        Self {
            id,
            name,
            color,
            aggression: None,
            ai_key: None,
            side: None,
            playable: true,
            extra: Extra::default(),
        }
    }
}

/// Where a Warpath run begins and ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WarpathEnds {
    /// The first location.
    pub start: LocationIndex,
    /// The last location.
    pub goal: LocationIndex,
}

/// A model that stands on the land.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Model {
    /// Where its shape comes from.
    pub model: ModelSource,
    /// Where it stands.
    pub pos: Point,
    /// The height of its origin in map units. Without one it stands on the ground.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// Degrees anticlockwise, seen from above.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rotation: Option<f64>,
    /// Map units for each unit of the model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<f64>,
    /// What else its entry holds. Serialised only as a part of a [`Manifest`].
    #[serde(skip)]
    pub extra: Extra,
}

impl Model {
    /// The model on the ground at `pos`, neither turned nor scaled.
    pub fn new(model: ModelSource, pos: Point) -> Self {
        Self { model, pos, height: None, rotation: None, scale: None, extra: Extra::default() }
    }
}

/// Where a [`Model`]'s shape comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum ModelSource {
    /// A `.gltf` or `.glb` file in the map's folder.
    File(String),
    /// A model, unit or feature of the game.
    Game(String),
}
