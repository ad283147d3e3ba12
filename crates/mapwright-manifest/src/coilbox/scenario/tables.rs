//! What Coilbox keeps of a scenario document.

use super::schema::Otherwise::{self, Empty, EmptyOrRefuse, Flag, Id};
use super::schema::Type::{self, *};
use super::schema::{Field, Target, may, must, or};
use super::steps::{ACTIONS, CONDITIONS};

pub(super) const DOCUMENT: &[Field] = &[
    must("id", Name),
    must("name", Text),
    may("description", Ignored),
    may("createdAt", Ignored),
    may("updatedAt", Ignored),
    may("idCounters", Ignored),
    or("schemaVersion", Ignored, Otherwise::Number(2.0)),
    or("runtimeVersion", Number, Otherwise::Number(1.0)),
    may("script", Mark),
    must("setup", Object(SETUP)),
    or("teams", Table(&Object(TEAM)), EmptyOrRefuse),
    register("zones", &Tagged("shape", ZONES)),
    register("actors", &Object(ACTOR)),
    register("groups", &Object(GROUP)),
    register("blueprints", &Object(BLUEPRINT)),
    register("bases", &Object(BASE)),
    may("prefabs", Ignored),
    or("restrictions", Object(RESTRICTIONS), Empty),
    or("vars", Sieve(&Number), Empty),
    register("triggers", &Object(TRIGGER)),
    register("objectives", &Object(OBJECTIVE)),
    register("dialogue", &Object(LINE)),
];

/// What stands in for `blueprints` and `bases` in a document that has neither.
pub(super) const PREFABS: Field = register("prefabs", &Object(PREFAB));

const fn register(key: &'static str, entry: &'static Type) -> Field {
    or(key, Register(entry), EmptyOrRefuse)
}

const fn id(target: Target) -> Field {
    must("id", Defines(target))
}

pub(super) const POINT: Type = Object(&[must("x", Number), must("z", Number)]);
pub(super) const VARIABLE: &[Field] = &[must("var", Refers(Target::Variable))];
pub(super) const OWNER: Field = must("team", Refers(Target::Team));
pub(super) const ORDERS: Field = or(
    "orders",
    List(&Tagged(
        "kind",
        &[("move", MARCH), ("patrol", MARCH), ("fight", MARCH), ("guard", AIM), ("attack", AIM)],
    )),
    EmptyOrRefuse,
);
const MARCH: &[Field] = &[must("kind", Name), must("waypoints", List(&POINT))];
const AIM: &[Field] = &[must("kind", Name), must("target", Refers(Target::ActorOrGroup))];
const FACING: Field = or("facing", Facing, Otherwise::Number(0.0));
const LEVEL: Type = OneOf(&["easy", "normal", "hard"]);
const DIFFICULTY: Field = may("difficulty", Sparse(&[may("atLeast", LEVEL), may("atMost", LEVEL)]));
const STOCK: Type = Sparse(&[may("metal", Number), may("energy", Number)]);

const SETUP: &[Field] = &[
    must("gameName", Text),
    must("mapName", Text),
    or("participants", Participants, Empty),
    or("startPosType", Number, Otherwise::Number(0.0)),
    or("modOptionValues", Sieve(&Text), Empty),
    may(
        "restrictions",
        Sparse(&[may("disabledUnits", Strings), may("advantage", Number), may("incomeMultiplier", Number)]),
    ),
];

const RESTRICTIONS: &[Field] = &[
    may(
        "buildable",
        Object(&[must("units", Strings), or("mode", OneOf(&["allow", "deny"]), Otherwise::Text("deny"))]),
    ),
    may("commands", Strings),
];

const TEAM: &[Field] =
    &[may("startUnits", Strings), may("resources", STOCK), may("income", STOCK), may("noCommander", Mark)];

const ZONES: &[(&str, &[Field])] = &[
    (
        "box",
        &[
            id(Target::Zone),
            or("name", Text, Id),
            must("shape", Name),
            must("min", POINT),
            must("max", POINT),
        ],
    ),
    (
        "circle",
        &[
            id(Target::Zone),
            or("name", Text, Id),
            must("shape", Name),
            must("center", POINT),
            must("radius", Number),
        ],
    ),
];

const ACTOR: &[Field] = &[
    id(Target::Actor),
    must("unitDef", Name),
    OWNER,
    must("pos", POINT),
    FACING,
    DIFFICULTY,
    may(
        "state",
        Sparse(&[
            may("hp", Number),
            may("invulnerable", Boolean),
            may("unselectable", Boolean),
            may("name", Text),
        ]),
    ),
];

const GROUP: &[Field] = &[
    id(Target::Group),
    OWNER,
    must("pos", POINT),
    must("units", List(&Object(&[must("def", Name), must("count", Count)]))),
    ORDERS,
    or("dormant", Boolean, Flag(false)),
    DIFFICULTY,
];

const DEF: Field = must("def", Name);
const OFFSET: Field = must("offset", POINT);
const ORIGINAL_NAME: Field = may("originalName", Trimmed);
const BUILDING: &[Field] = &[DEF, OFFSET, FACING, ORIGINAL_NAME];

const BLUEPRINT: &[Field] = &[
    id(Target::Blueprint),
    may("name", Trimmed),
    must("buildings", List(&Object(BUILDING))),
    may("ordered", Mark),
    may("designedFor", Trimmed),
];

const ROLE_ID: Field = may("id", Defines(Target::Actor));
const QUEUE: Field = may("queue", Strings);
const REPEAT: Field = may("repeat", Mark);
pub(super) const ROLE: &[Field] = &[ROLE_ID, QUEUE, REPEAT];

const BASE: &[Field] = &[
    must("id", Name),
    must("blueprint", Refers(Target::Blueprint)),
    OWNER,
    must("origin", POINT),
    or("buildings", Roles, Empty),
    DIFFICULTY,
];

const PREFAB: &[Field] = &[
    must("id", Name),
    OWNER,
    must("origin", POINT),
    must("buildings", List(&Object(&[DEF, OFFSET, FACING, ORIGINAL_NAME, ROLE_ID, QUEUE, REPEAT]))),
];

const TRIGGER: &[Field] = &[
    id(Target::Trigger),
    or("name", Name, Id),
    or("enabled", Boolean, Flag(true)),
    or("repeat", Boolean, Flag(false)),
    may("cooldown", Positive),
    DIFFICULTY,
    or("conditions", Object(WHEN), Empty),
    must("actions", List(&Step(ACTIONS))),
];

const WHEN: &[Field] = &[
    or("op", OneOf(&["all", "any"]), Otherwise::Text("all")),
    or("conditions", List(&Step(CONDITIONS)), Empty),
];

const OBJECTIVE: &[Field] = &[
    id(Target::Objective),
    or("kind", OneOf(&["primary", "secondary"]), Otherwise::Text("primary")),
    or("text", Text, Otherwise::Text("")),
    or("hidden", Boolean, Flag(false)),
];

const LINE: &[Field] = &[
    id(Target::Line),
    or("speaker", Text, Otherwise::Text("")),
    or("text", Text, Otherwise::Text("")),
    may("portrait", Name),
    may("audio", Name),
];

/// A step, apart from what its `params` hold.
pub(super) const STEP: &[Field] = &[must("type", Name), may("negate", Mark), may("params", Ignored)];
