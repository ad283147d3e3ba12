use mapwright_container::NameHash;
use serde::Serialize;

use super::class;
use super::fields::Fields;

/// The unnamed fields that hold the masks of two unnamed classes.
const LAYER_MASK: u32 = 0x2763_9032;
const BARON_PIT_MASK: u32 = 0x8bff_8cdf;

/// A visibility controller: a switch that meshes, placed objects and chunks can be put under.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Controller {
    /// The hash of its object's path, which is what a mesh's controller hash holds.
    pub path: NameHash,
    /// When it is on.
    pub rule: ControllerRule,
    /// Where it starts in the bin.
    #[serde(skip)]
    pub offset: u64,
}

/// When a [`Controller`] is on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ControllerRule {
    /// While one of these layers is active.
    Layers(u8),
    /// While the Baron pit is in one of these stages.
    BaronPit(u8),
    /// While the match has this mutator.
    Mutator(String),
    /// As given, until a script switches it.
    Switch(bool),
    /// As other controllers are.
    Parents(ParentMode, Vec<NameHash>),
}

/// How many of a controller's parents must be on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum ParentMode {
    /// All.
    All,
    /// At least one.
    Any,
    /// Exactly one.
    One,
    /// None.
    None,
}

impl Controller {
    /// The controller that an object is, if it is of a known controller class.
    pub(crate) fn read(path: NameHash, fields: Fields<'_, '_>) -> Option<Self> {
        let rule = match fields.body.class() {
            class::LAYER_CONTROLLER => ControllerRule::Layers(fields.unnamed(LAYER_MASK).unwrap_or(0)),
            class::LEGACY_CONTROLLER => ControllerRule::Layers(fields.get("VisFlags").unwrap_or(0)),
            class::BARON_PIT_CONTROLLER => {
                ControllerRule::BaronPit(fields.unnamed(BARON_PIT_MASK).unwrap_or(0))
            }
            class::MUTATOR_CONTROLLER => {
                ControllerRule::Mutator(fields.get("MutatorName").unwrap_or_default())
            }
            class::SWITCH_CONTROLLER => ControllerRule::Switch(fields.get("DefaultVisible").unwrap_or(true)),
            class::CHILD_CONTROLLER => {
                let mode = match fields.get::<u32>("ParentMode") {
                    Some(1) => ParentMode::Any,
                    Some(2) => ParentMode::One,
                    Some(3) => ParentMode::None,
                    _ => ParentMode::All,
                };
                ControllerRule::Parents(mode, fields.items::<Option<NameHash>>("Parents").flatten().collect())
            }
            _ => return None,
        };
        Some(Self { path, rule, offset: fields.body.offset() })
    }

    /// The controllers that this one follows.
    pub fn parents(&self) -> &[NameHash] {
        if let ControllerRule::Parents(_, parents) = &self.rule { parents } else { &[] }
    }
}
