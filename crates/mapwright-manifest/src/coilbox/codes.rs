//! The findings that Coilbox's JSON files can raise by themselves.

use mapwright_diagnostic::Code;

/// `map.json` is not one JSON object.
pub const MANIFEST_JSON: Code = Code::error("manifest-json")
    .what("map.json is not a single JSON object in UTF-8 without a byte order mark.")
    .why("Coilbox reads strict JSON. A comment, a comma after the last entry, curly quotes or a byte order mark stops it before it sees any key.")
    .example(r#"{ "id": "fens", "title": "The Fens", }"#, r#"{ "id": "fens", "title": "The Fens" }"#);

/// A key of `map.json` is missing or wrong. Data: `path`.
pub const MANIFEST_FIELD: Code = Code::error("manifest-field")
    .what("A key of map.json is missing, or holds a value that Coilbox does not take.")
    .why("Coilbox never guesses at a value: it refuses the map. It does not take null for an absent key either.")
    .example(r#""difficulty": "3""#, r#""difficulty": 3"#);

/// Two locations have one id. Data: `id`.
pub const DUPLICATE_ID: Code = Code::error("duplicate-id")
    .what("Two locations have the same id, whether written out or made from their names.")
    .why("Links and saved games find a location by its id. Provinces and point locations draw on the same ids.")
    .example(r#"{ "name": "Søby" }, { "name": "Säby" }"#, r#"{ "name": "Søby", "id": "soby" }, { "name": "Säby", "id": "saby" }"#);

/// Two provinces have one colour. Data: `color`.
pub const DUPLICATE_COLOR: Code = Code::error("duplicate-color")
    .what("Two provinces list the same colour.")
    .why("Colour is all that ties a pixel of the province image to a province.")
    .example(
        r##"{ "color": "#aa3311" }, { "color": "#AA3311" }"##,
        r##"{ "color": "#aa3311" }, { "color": "#1133aa" }"##,
    );

/// A location has both a scenario and a battle. Data: `id`, `name`.
pub const SCENARIO_AND_BATTLE: Code = Code::error("scenario-and-battle")
    .what("A location has both a scenario and a battle.")
    .why("A scenario brings its own battle map and takes the battle's place. Even a battle of null counts.")
    .example(
        r#""scenario": "raid.json", "battle": { "mapName": "Dry Gulch" }"#,
        r#""scenario": "raid.json""#,
    );

/// A location has an unknown Warpath kind. Data: `name`, `kind`.
pub const WARPATH_KIND: Code = Code::error("warpath-kind")
    .what("A location's Warpath kind is none of battle, elite, shop, event and reward.")
    .why("Warpath has only those five, all in lower case.")
    .example(r#""warpath": { "kind": "Shop" }"#, r#""warpath": { "kind": "shop" }"#);

/// A faction does not have exactly one capital. Data: `factionId`, `factionName`, `capitals`.
pub const CAPITAL_COUNT: Code = Code::error("capital-count")
    .what("A faction owns no capital, or more than one.")
    .why("Every faction needs exactly one, even a faction that no player can pick.")
    .example(
        r#"{ "name": "Alder", "owner": "ember" }"#,
        r#"{ "name": "Alder", "owner": "ember", "capital": true }"#,
    );

/// A pair names no location. Data: `list`, `id`.
pub const UNKNOWN_LOCATION: Code = Code::error("unknown-location")
    .what("A crossing, blocked border or road names an id that no location has.")
    .why("Pairs hold ids, not names, and case counts. Without an id of its own, Alder Fen has the id alder-fen.")
    .example(r#""roads": [["Alder Fen", "mill"]]"#, r#""roads": [["alder-fen", "mill"]]"#);

/// A pair is both blocked and joined. Data: `a`, `b`.
pub const LINK_CONFLICT: Code = Code::error("link-conflict")
    .what("Two locations have a blocked border and also a crossing or a road.")
    .why("The way between them cannot be both shut and open.")
    .example(
        r#""blockedBorders": [["alder", "mill"]], "roads": [["mill", "alder"]]"#,
        r#""roads": [["mill", "alder"]]"#,
    );

/// A Warpath end names no location. Data: `end`, `id`.
pub const WARPATH_UNKNOWN_LOCATION: Code = Code::error("warpath-unknown-location")
    .what("The Warpath start or goal is an id that no location has.")
    .why("A run begins and ends at locations of the map, named by id.")
    .example(
        r#""warpath": { "start": "Alder", "goal": "mill" }"#,
        r#""warpath": { "start": "alder", "goal": "mill" }"#,
    );

/// Only one Warpath end is given. Data: `missing`.
pub const WARPATH_ONE_END: Code = Code::error("warpath-one-end")
    .what("The map has a Warpath start without a goal, or a goal without a start.")
    .why("A run needs both. A map with neither is offered in Conquest alone.")
    .example(r#""warpath": { "start": "alder" }"#, r#""warpath": { "start": "alder", "goal": "mill" }"#);

/// Both Warpath ends are one location. Data: `id`, `name`.
pub const WARPATH_SAME_LOCATION: Code = Code::error("warpath-same-location")
    .what("The Warpath start and goal are one location.")
    .why("The run would be over before its first step.")
    .example(
        r#""warpath": { "start": "alder", "goal": "alder" }"#,
        r#""warpath": { "start": "alder", "goal": "mill" }"#,
    );

/// A Warpath end has a kind. Data: `end`, `id`, `name`, `kind`.
pub const WARPATH_KIND_ON_END: Code = Code::error("warpath-kind-on-end")
    .what("The location that is the Warpath start or goal has a kind.")
    .why("Coilbox decides what happens at the two ends. Kinds are for the locations between them.")
    .example(r#"{ "name": "Goal", "warpath": { "kind": "elite" } }"#, r#"{ "name": "Goal" }"#);

/// A file is not a scenario that can be played. A map's reader adds the data `id`, `name` and `file`.
pub const SCENARIO_INVALID: Code = Code::error("scenario-invalid")
    .what("A scenario file is not a playable scenario document, export or share code.")
    .why("One missing or wrong part that the scenario cannot do without makes Coilbox refuse all of it, and the map too.")
    .example(r#""setup": { "gameName": "Quarry Wars 2.4", "mapName": "" }"#, r#""setup": { "gameName": "Quarry Wars 2.4", "mapName": "Dry Gulch" }"#);

/// A scenario is for another game. Data: `game`. A map's reader adds `id`, `name` and `file`.
pub const SCENARIO_WRONG_GAME: Code = Code::error("scenario-wrong-game")
    .what("A scenario was made for another game than the map.")
    .why("Coilbox holds an export's short name against game.shortname, and the scenario's game against game.pinnedName. Another version of the same game passes.")
    .example(r#""setup": { "gameName": "Moon Miners 1.0" }"#, r#""setup": { "gameName": "Quarry Wars 2.4" }"#);

/// A key is ignored that looks meant. Data: `subjects` (the first few keys), `count`.
pub const MISTYPED_KEY: Code = Code::warning("mistyped-key")
    .what("An unknown key resembles a known one, or is a known key in the wrong place.")
    .why("Coilbox passes over keys it does not know without a word, so the setting has no effect.")
    .example(r#""blockedborders": [["alder", "mill"]]"#, r#""blockedBorders": [["alder", "mill"]]"#);

/// An object has a key twice. Data: `subjects` (the first few keys), `count`.
pub const REPEATED_KEY: Code = Code::warning("repeated-key")
    .what("An object has the same key more than once.")
    .why("Only the last value counts. The earlier ones are lost, and are not even checked.")
    .example(
        r#""roads": [["alder", "mill"]], "roads": [["mill", "weir"]]"#,
        r#""roads": [["alder", "mill"], ["mill", "weir"]]"#,
    );

/// A default id has lost letters of the name. Data: `subjects` (the first few ids), `count`.
pub const MANGLED_ID: Code = Code::warning("mangled-id")
    .what("A location has no id of its own, and its name has letters outside a to z.")
    .why("The default id drops those letters, so it is hard to guess when writing links and may clash with another. Changing it later loses that location in saved games.")
    .example(r#"{ "name": "Überwald" }"#, r#"{ "name": "Überwald", "id": "uberwald" }"#);

/// A scenario value is not used as written. Data: `subjects` (the first few paths), `count`.
pub const SCENARIO_VALUE_REPLACED: Code = Code::warning("scenario-value-replaced")
    .what("A value in a scenario is dropped or changed when Coilbox reads it.")
    .why("Most wrong values in a scenario are not errors: a default takes their place in silence, and the scenario plays differently from how it reads.")
    .example(r#""repeat": "true""#, r#""repeat": true"#);

/// A scenario names something that it does not have. Data: `subjects` (the first few ids), `count`.
pub const SCENARIO_DANGLING_REFERENCE: Code = Code::warning("scenario-dangling-reference")
    .what("A scenario names a zone, actor, group, trigger, objective, dialogue line, variable or team that it does not define, or a step type that looks mistyped.")
    .why("Coilbox does not follow these names when it reads the map, so the mistake only shows in play.")
    .example(r#""params": { "zone": "landng" }"#, r#""params": { "zone": "landing" }"#);

/// A game's `index.json` or a distribution's `profile.json` cannot be used.
pub const SETTINGS_IGNORED: Code = Code::warning("settings-ignored")
    .what("A game's index.json or a distribution's profile.json is not a JSON object, its onlyOwnMaps is neither true nor false, or the index has a second extension.")
    .why("Coilbox takes the switch to be off, and goes on offering generated maps.")
    .example(r#"{ "onlyOwnMaps": "true" }"#, r#"{ "onlyOwnMaps": true }"#);

/// Every code of this module.
pub const ALL: &[&Code] = &[
    &MANIFEST_JSON,
    &MANIFEST_FIELD,
    &DUPLICATE_ID,
    &DUPLICATE_COLOR,
    &SCENARIO_AND_BATTLE,
    &WARPATH_KIND,
    &CAPITAL_COUNT,
    &UNKNOWN_LOCATION,
    &LINK_CONFLICT,
    &WARPATH_UNKNOWN_LOCATION,
    &WARPATH_ONE_END,
    &WARPATH_SAME_LOCATION,
    &WARPATH_KIND_ON_END,
    &SCENARIO_INVALID,
    &SCENARIO_WRONG_GAME,
    &MISTYPED_KEY,
    &REPEATED_KEY,
    &MANGLED_ID,
    &SCENARIO_VALUE_REPLACED,
    &SCENARIO_DANGLING_REFERENCE,
    &SETTINGS_IGNORED,
];
