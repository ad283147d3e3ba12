use std::collections::HashMap;
use std::collections::hash_map::Entry;

use mapwright_container::NameHash;

use super::{Controller, ControllerRule, ParentMode};

/// The graphics setting.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Quality {
    /// Bit 0 of a quality mask.
    VeryLow,
    /// Bit 1.
    Low,
    /// Bit 2.
    Medium,
    /// Bit 3.
    High,
    /// Bit 4.
    #[default]
    VeryHigh,
}

impl Quality {
    /// Whether a quality mask has this setting's bit.
    pub fn is_in(self, mask: u8) -> bool {
        mask & 1 << self as u8 != 0
    }
}

/// The state of a match, as far as it decides what is drawn. The default is its start, at the best quality.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conditions {
    /// A bit for each active layer. Bit 0 is the base state.
    pub layers: u8,
    /// The graphics setting.
    pub quality: Quality,
    /// The bit of the Baron pit's stage. Bit 0 is the first.
    pub baron_pit: u8,
    /// The names of the active mutators.
    pub mutators: Vec<String>,
}

impl Default for Conditions {
    fn default() -> Self {
        Self { layers: 1, quality: Quality::default(), baron_pit: 1, mutators: Vec::new() }
    }
}

/// What shows under some [`Conditions`]. [`Map::visibility`](crate::Map::visibility) makes one.
#[derive(Clone, Debug)]
pub struct Visibility {
    layers: u8,
    quality: Quality,
    controllers: HashMap<NameHash, bool>,
}

impl Visibility {
    pub(crate) fn new(controllers: &[Controller], conditions: &Conditions) -> Self {
        let by_path: HashMap<_, _> = controllers.iter().rev().map(|each| (each.path, each)).collect();
        let Conditions { layers, quality, .. } = *conditions;
        let mut visibility = Self { layers, quality, controllers: HashMap::new() };
        // Depth first without recursion, as a chain of parents can be as long as the file.
        let mut pending: Vec<_> = controllers.iter().rev().map(|each| (each, false)).collect();
        while let Some((controller, parents_settled)) = pending.pop() {
            if parents_settled {
                let is_on = visibility.evaluate(&controller.rule, conditions);
                visibility.controllers.insert(controller.path, is_on);
            } else if let Entry::Vacant(state) = visibility.controllers.entry(controller.path) {
                // A controller that is its own ancestor meets itself as on.
                state.insert(true);
                pending.push((controller, true));
                let parents = controller.parents().iter().filter_map(|parent| by_path.get(parent));
                pending.extend(parents.map(|parent| (*parent, false)));
            }
        }
        visibility
    }

    fn evaluate(&self, rule: &ControllerRule, conditions: &Conditions) -> bool {
        match rule {
            ControllerRule::Layers(mask) => mask & conditions.layers != 0,
            ControllerRule::BaronPit(mask) => mask & conditions.baron_pit != 0,
            ControllerRule::Mutator(name) => {
                conditions.mutators.iter().any(|on| on.eq_ignore_ascii_case(name))
            }
            ControllerRule::Switch(is_on) => *is_on,
            ControllerRule::Parents(mode, parents) => {
                let on = parents.iter().filter(|parent| self.is_on(**parent)).count();
                match mode {
                    ParentMode::All => on == parents.len(),
                    ParentMode::Any => on > 0,
                    ParentMode::One => on == 1,
                    ParentMode::None => on == 0,
                }
            }
        }
    }

    /// Whether that controller is on. One that the bin lacks counts as on.
    pub fn is_on(&self, controller: NameHash) -> bool {
        self.controllers.get(&controller).copied().unwrap_or(true)
    }

    /// Whether a mesh with that layer mask, quality mask and controller passes all three gates.
    pub fn shows(&self, layers: u8, qualities: u8, controller: Option<NameHash>) -> bool {
        (layers == u8::MAX || layers & self.layers != 0)
            && self.quality.is_in(qualities)
            && controller.is_none_or(|controller| self.is_on(controller))
    }
}
