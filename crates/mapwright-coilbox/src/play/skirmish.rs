//! The game's defaults for a fight, and what an author's battle makes of them.

use mapwright_manifest::coilbox::{Battle, Faction, Location};
use serde::Serialize;

use super::{Run, Tier};

/// Enemies and handicap in Conquest, by a location's difficulty.
const CONQUEST: [(u8, u16); 5] = [(1, 0), (1, 0), (2, 10), (2, 25), (3, 40)];
const MOST_ENEMIES: u16 = 8;
const HIGHEST_HANDICAP: u16 = 300;

/// The weight of a fight on a Warpath run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fight {
    /// An ordinary battle.
    Battle,
    /// A harder one.
    Elite,
    /// The fight at the goal.
    Boss,
}

/// The set-up of one skirmish. What is `None` the game chooses when it is played.
///
/// A battle's `mapDownload`, `modOptionValues` and `disabledUnits` have no default on the map's side,
/// so read those from the [`Battle`] itself.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Skirmish {
    /// The battle map.
    pub map_name: Option<String>,
    /// The number of enemies.
    pub enemy_ai_count: u8,
    /// Their handicap in percent.
    pub handicap: u16,
    /// The skirmish AI that plays them.
    pub enemy_ai_key: Option<String>,
    /// The engine's way of choosing start positions.
    pub start_pos_type: Option<f64>,
}

impl Skirmish {
    /// The skirmish at a location in Conquest, against that faction or against neutrals.
    ///
    /// The threat level has no part in it.
    pub fn in_conquest(location: &Location, enemy: Option<&Faction>) -> Self {
        let (enemy_ai_count, handicap) = CONQUEST[usize::from(location.difficulty.clamp(1, 5) - 1)];
        let enemy_ai_key = enemy.and_then(|faction| faction.ai_key.clone());
        Self { map_name: None, enemy_ai_count, handicap, enemy_ai_key, start_pos_type: Some(0.0) }
            .overridden(location.battle.as_deref())
    }

    /// The skirmish at a location on a Warpath run. The location's own difficulty has no part in it.
    pub fn in_warpath(location: &Location, run: Run, tier: Tier, fight: Fight) -> Self {
        let (depth, pressure) = (u16::from(tier.get()) - 1, run.total().saturating_sub(2));
        let weight = match fight {
            Fight::Battle => 0,
            Fight::Elite => 1,
            Fight::Boss => 2,
        };
        let enemy_ai_count = (1 + depth / 2 + pressure / 2 + weight).min(MOST_ENEMIES) as u8;
        let handicap = (10 * depth + 5 * pressure + 15 * weight).min(HIGHEST_HANDICAP);
        Self { map_name: None, enemy_ai_count, handicap, enemy_ai_key: None, start_pos_type: None }
            .overridden(location.battle.as_deref())
    }

    /// Each key that the author gave replaces its default outright.
    fn overridden(self, battle: Option<&Battle>) -> Self {
        let Some(battle) = battle else { return self };
        Self {
            map_name: Some(battle.map_name.clone()),
            enemy_ai_count: battle.enemy_ai_count.unwrap_or(self.enemy_ai_count),
            handicap: battle.handicap.unwrap_or(self.handicap),
            enemy_ai_key: battle.enemy_ai_key.clone().or(self.enemy_ai_key),
            start_pos_type: battle.start_pos_type.or(self.start_pos_type),
        }
    }
}
