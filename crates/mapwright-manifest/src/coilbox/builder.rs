//! A [`Manifest`] from code, with ids in place of indices.

use std::fmt;

use mapwright_core::json;
use mapwright_diagnostic::Finding;

use super::{
    Battle, Document, Faction, Files, Game, Limits, Location, Manifest, Model, Point, Site, Size,
    UnresolvedLink, WarpathKind,
};
use crate::Color;

impl Manifest {
    /// Starts a map for the game with that `shortname`, of that width and height in map units.
    ///
    /// Its images are `picture.png` and `provinces.png` unless [`ManifestBuilder::files`] names others.
    pub fn builder(
        id: impl Into<String>,
        title: impl Into<String>,
        shortname: impl Into<String>,
        [width, height]: [f64; 2],
    ) -> ManifestBuilder {
        let files = Files::new("picture.png", "provinces.png");
        ManifestBuilder {
            manifest: Self::new(id, title, Game::new(shortname), Size { width, height }, files),
            player_faction: None,
            warpath: None,
        }
    }
}

/// Makes a [`Manifest`]. Ids are looked up by [`build`](Self::build), so the calls may come in any order.
#[derive(Clone, Debug)]
#[must_use]
pub struct ManifestBuilder {
    manifest: Manifest,
    player_faction: Option<String>,
    warpath: Option<[String; 2]>,
}

impl ManifestBuilder {
    /// Says a few words about the map.
    pub fn description(mut self, text: impl Into<String>) -> Self {
        self.manifest.description = Some(text.into());
        self
    }

    /// Ties the map to one version of the game, by its full name.
    pub fn pinned_name(mut self, name: impl Into<String>) -> Self {
        self.manifest.game.pinned_name = Some(name.into());
        self
    }

    /// Names the images.
    pub fn files(mut self, files: Files) -> Self {
        self.manifest.files = files;
        self
    }

    /// Sets the height of a white heightmap pixel, in map units.
    pub fn height_scale(mut self, height: f64) -> Self {
        self.manifest.height_scale = Some(height);
        self
    }

    /// Sets a colour of the province image that counts as unpainted.
    pub fn background(mut self, color: Color) -> Self {
        self.manifest.background = Some(color);
        self
    }

    /// Sets whether the game draws towns, fields and lanes.
    pub fn towns(mut self, towns: bool) -> Self {
        self.manifest.towns = towns;
        self
    }

    /// Adds a faction. It needs exactly one [capital](LocationBuilder::capital_of).
    pub fn faction(mut self, faction: Faction) -> Self {
        self.manifest.factions.push(faction);
        self
    }

    /// Offers the faction with that id first.
    pub fn player_faction(self, id: impl Into<String>) -> Self {
        Self { player_faction: Some(id.into()), ..self }
    }

    /// Adds a province or a point location. In the manifest, provinces come first.
    pub fn location(mut self, location: impl Into<LocationBuilder>) -> Self {
        let LocationBuilder { mut location, owner } = location.into();
        if let Some(owner) = owner {
            location.owner = None;
            location.extra.keep("", "owner", &json::string(&owner));
        }
        self.manifest.locations.push(location);
        self
    }

    /// Joins the locations with those ids by a road.
    pub fn road(self, from: impl Into<String>, to: impl Into<String>) -> Self {
        self.link("roads", [from.into(), to.into()])
    }

    /// Joins the locations with those ids by a crossing.
    pub fn crossing(self, from: impl Into<String>, to: impl Into<String>) -> Self {
        self.link("crossings", [from.into(), to.into()])
    }

    /// Blocks the painted border between the provinces with those ids.
    pub fn blocked_border(self, one: impl Into<String>, other: impl Into<String>) -> Self {
        self.link("blockedBorders", [one.into(), other.into()])
    }

    fn link(mut self, list: &'static str, ids: [String; 2]) -> Self {
        let links = &mut self.manifest.unresolved_links;
        links.push(UnresolvedLink { list, position: links.len(), ids });
        self
    }

    /// Offers the map in Warpath, between the locations with those ids.
    pub fn warpath(self, start: impl Into<String>, goal: impl Into<String>) -> Self {
        Self { warpath: Some([start.into(), goal.into()]), ..self }
    }

    /// Adds scenery.
    pub fn model(mut self, model: Model) -> Self {
        self.manifest.models.push(model);
        self
    }

    /// Looks up the ids, and checks the manifest as [`Document::parse`] does.
    pub fn build(self) -> Result<Manifest, BuildError> {
        // The ids are written as they were given, so that reading resolves them by the game's own rules.
        let Self { mut manifest, player_faction, warpath } = self;
        if let Some(id) = player_faction {
            manifest.extra.keep("", "playerFaction", &json::string(&id));
        }
        for (end, id) in ["start", "goal"].into_iter().zip(warpath.into_iter().flatten()) {
            manifest.extra.keep("warpath", end, &json::string(&id));
        }
        let mut checked = Document::parse("map.json", manifest.to_json().as_bytes(), &Limits::NONE)
            .expect("there is no limit, and a Rust string holds no half of a surrogate pair");
        checked.findings.retain(Finding::is_error);
        match checked.value {
            Some(document) if checked.findings.is_empty() => Ok(document.into_manifest()),
            _ => Err(BuildError { findings: checked.findings }),
        }
    }
}

/// A location for a [`ManifestBuilder`]. It starts out neutral, of difficulty 1, with the
/// [default id](super::default_id) of its name.
#[derive(Clone, Debug)]
#[must_use]
pub struct LocationBuilder {
    location: Location,
    owner: Option<String>,
}

impl From<Location> for LocationBuilder {
    fn from(location: Location) -> Self {
        Self { location, owner: None }
    }
}

impl LocationBuilder {
    /// A province that is painted in `color`.
    pub fn province(name: impl Into<String>, color: Color) -> Self {
        Location::province(name, color).into()
    }

    /// A point location at `[x, y]`.
    pub fn point(name: impl Into<String>, pos: impl Into<Point>) -> Self {
        Location::point(name, pos.into()).into()
    }

    /// Sets the id that links and saved games know it by.
    pub fn id(mut self, id: impl Into<String>) -> Self {
        self.location = self.location.with_id(id);
        self
    }

    /// Gives it to the faction with that id.
    pub fn owner(self, faction: impl Into<String>) -> Self {
        Self { owner: Some(faction.into()), ..self }
    }

    /// Gives it to the faction with that id, as its capital.
    pub fn capital_of(mut self, faction: impl Into<String>) -> Self {
        self.location.capital = true;
        self.owner(faction)
    }

    /// Puts its marker at `[x, y]`: a province's anchor, or a point location's position.
    pub fn marker(mut self, at: impl Into<Point>) -> Self {
        match &mut self.location.site {
            Site::Province { anchor, .. } => *anchor = Some(at.into()),
            Site::Point { pos } => *pos = at.into(),
        }
        self
    }

    /// Sets its difficulty, from 1 to 5.
    pub fn difficulty(mut self, difficulty: u8) -> Self {
        self.location.difficulty = difficulty;
        self
    }

    /// Sets up its battle.
    pub fn battle(mut self, battle: Battle) -> Self {
        self.location.battle = Some(Box::new(battle));
        self
    }

    /// Names the scenario file that is played in place of a battle.
    pub fn scenario(mut self, file: impl Into<String>) -> Self {
        self.location.scenario = Some(file.into());
        self
    }

    /// Sets what it is on a Warpath run.
    pub fn kind(mut self, kind: WarpathKind) -> Self {
        self.location.kind = Some(kind);
        self
    }

    /// Says a few words about it.
    pub fn blurb(mut self, text: impl Into<String>) -> Self {
        self.location.blurb = Some(text.into());
        self
    }
}

/// Coilbox would refuse the manifest that was built.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BuildError {
    /// Every error, in Coilbox's order. Places count in the text that the manifest would have had.
    pub findings: Vec<Finding>,
}

impl fmt::Display for BuildError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the manifest is not valid")?;
        if let [first, rest @ ..] = &self.findings[..] {
            write!(f, ": {}; {}", first.message, first.help)?;
            if !rest.is_empty() {
                write!(f, " (and {} more)", rest.len())?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for BuildError {}
