//! The parameters that Coilbox keeps for each type of condition and action.

use super::schema::Type::*;
use super::schema::{Field, Steps, Target, may, must};
use super::tables::{ORDERS, OWNER, POINT};

const TEAM: Field = may("team", Refers(Target::Team));
const ACTOR: Field = must("actor", Refers(Target::Actor));
const GROUP: Field = must("group", Refers(Target::Group));
const ZONE: Field = must("zone", Refers(Target::Zone));
const LINE: Field = must("line", Refers(Target::Line));
const TRIGGER: Field = must("trigger", Refers(Target::Trigger));
const OBJECTIVE: Field = must("objective", Refers(Target::Objective));
const UNIT: Field = must("unitDef", Name);
const UNITS: Field = may("unitDefs", Strings);
const ASSIGNMENT: &[Field] = &[must("name", Defines(Target::Variable)), must("value", Amount)];
const SUPPLIES: &[Field] = &[OWNER, may("metal", Amount), may("energy", Amount)];

const COMPARISONS: &[&str] = &["eq", "ne", "lt", "lte", "gt", "gte"];
const COMMANDS: &[&str] = &[
    "move",
    "attack",
    "fight",
    "patrol",
    "guard",
    "stop",
    "wait",
    "repair",
    "reclaim",
    "resurrect",
    "capture",
    "load_units",
    "unload_units",
    "build",
];

pub(super) const CONDITIONS: Steps = &[
    ("command_given", &[TEAM, may("unitDef", Name), may("command", OneOf(COMMANDS))]),
    ("dialogue_dismissed", &[LINE]),
    ("time_elapsed", &[must("seconds", Number)]),
    ("unit_built", &[OWNER, UNIT, may("count", Number)]),
    ("unit_captured", &[ACTOR, TEAM]),
    ("unit_count", &[OWNER, UNITS, may("min", Number), may("max", Number)]),
    ("unit_dead", &[ACTOR]),
    ("unit_health_below", &[ACTOR, must("fraction", Number)]),
    ("unit_selected", &[TEAM, may("unitDef", Name), may("actor", Refers(Target::Actor))]),
    ("units_in_zone", &[ZONE, TEAM, UNITS, may("min", Number), may("max", Number)]),
    ("var", &[must("name", Refers(Target::Variable)), must("op", OneOf(COMPARISONS)), must("value", Amount)]),
    ("zone_held_for", &[ZONE, OWNER, must("seconds", Number), may("uncontested", Boolean)]),
];

pub(super) const ACTIONS: Steps = &[
    ("add_var", ASSIGNMENT),
    (
        "build_unit",
        &[
            must("builder", Refers(Target::ActorOrGroup)),
            UNIT,
            may("pos", POINT),
            may("facing", Number),
            may("count", Number),
        ],
    ),
    ("call_lua", &[must("func", Name)]),
    ("camera_pan", &[must("pos", POINT), may("seconds", Number), TEAM]),
    ("complete_objective", &[OBJECTIVE]),
    ("defeat", &[TEAM]),
    ("dialogue", &[LINE, may("hold", Boolean)]),
    ("disable_trigger", &[TRIGGER]),
    ("enable_trigger", &[TRIGGER]),
    ("fail_objective", &[OBJECTIVE]),
    ("gift_units", &[GROUP, OWNER]),
    ("give_orders", &[GROUP, ORDERS]),
    ("give_resources", SUPPLIES),
    ("give_storage", SUPPLIES),
    ("map_marker", &[must("pos", POINT), may("text", Name), TEAM]),
    ("pause_game", &[]),
    ("play_sound", &[must("sound", Name)]),
    ("release_group", &[GROUP]),
    ("reveal_area", &[ZONE, TEAM, may("seconds", Number)]),
    ("set_income", SUPPLIES),
    ("set_var", ASSIGNMENT),
    ("spawn_group", &[GROUP]),
    ("unlock_unit", &[UNIT, TEAM]),
    ("unpause_game", &[]),
    ("victory", &[TEAM]),
    ("wake_group", &[GROUP]),
];

/// The key that a JavaScript object swallows when it is assigned to.
pub(super) const PROTO: &str = "__proto__";
