//! What each stop of a Warpath run is, before the run's seed is known.

use std::fmt;

use mapwright_graph::Route;
use mapwright_manifest::coilbox::{LocationIndex, Manifest, WarpathKind};
use serde::{Serialize, Serializer};

use super::{Fight, Tier};

/// What happens at a [`Stop`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// The start, where nothing happens.
    Start,
    /// The same kind in every run: the author's, or else one that the game fixes.
    Fixed(WarpathKind),
    /// A kind drawn from the run's seed.
    Drawn,
    /// The goal.
    Boss,
}

impl Role {
    /// The fight that is certain to happen here.
    pub fn fight(self) -> Option<Fight> {
        match self {
            Self::Fixed(WarpathKind::Battle) => Some(Fight::Battle),
            Self::Fixed(WarpathKind::Elite) => Some(Fight::Elite),
            Self::Boss => Some(Fight::Boss),
            Self::Start | Self::Fixed(_) | Self::Drawn => None,
        }
    }

    /// Whether some run has a fight here.
    pub fn may_fight(self) -> bool {
        self == Self::Drawn || self.fight().is_some()
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Start => "start",
            Self::Fixed(kind) => kind.as_str(),
            Self::Drawn => "drawn",
            Self::Boss => "boss",
        })
    }
}

impl Serialize for Role {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// A location on a Warpath route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stop {
    /// Which one.
    pub location: LocationIndex,
    /// Its distance from the start, in links.
    pub rank: usize,
    /// How far along the route it is.
    pub tier: Tier,
    /// What happens there.
    pub role: Role,
}

impl Stop {
    /// Every stop of a route, by rank and then in the manifest's order.
    ///
    /// Without a kind from the author, a stop of rank 1 is a battle, and the first stop before the goal
    /// is a shop unless one of the author's shops leads into it.
    pub fn along(route: &Route<LocationIndex>, manifest: &Manifest) -> Vec<Self> {
        let kind = |location| manifest.location(location).and_then(|location| location.kind);
        let follows_shop = |stop| {
            route.steps().iter().any(|&[from, to]| to == stop && kind(from) == Some(WarpathKind::Shop))
        };
        let before_goal = route.stops().iter().find(|&&(_, rank)| rank + 1 == route.length());
        let last_shop = before_goal.map(|&(stop, _)| stop).filter(|&stop| !follows_shop(stop));

        let role = |location, rank| match kind(location) {
            _ if location == route.start() => Role::Start,
            _ if location == route.goal() => Role::Boss,
            Some(kind) => Role::Fixed(kind),
            None if rank == 1 => Role::Fixed(WarpathKind::Battle),
            None if Some(location) == last_shop => Role::Fixed(WarpathKind::Shop),
            None => Role::Drawn,
        };
        let stop = |&(location, rank)| Self {
            location,
            rank,
            tier: Tier::at(rank, route.length()),
            role: role(location, rank),
        };
        route.stops().iter().map(stop).collect()
    }
}
