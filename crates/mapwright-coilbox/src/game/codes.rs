//! The findings about game archives and the maps that they carry.

use mapwright_diagnostic::Code;

/// The archive has no `modinfo.lua` at its top.
pub const MODINFO_MISSING: Code = Code::error("modinfo-missing")
    .what("The archive has no modinfo.lua at its top.")
    .why("The engine does not list it as a game, so Coilbox never searches it for maps.")
    .example("my-game/modinfo.lua", "modinfo.lua");

/// `modinfo.lua` is not Lua that returns a table.
pub const MODINFO_SYNTAX: Code = Code::error("modinfo-syntax")
    .what("modinfo.lua is not Lua, or returns nothing.")
    .why("The engine does not list the game, so Coilbox never searches it for maps.")
    .example(r#"return { name = "My Game" modtype = 1 }"#, r#"return { name = "My Game", modtype = 1 }"#);

/// `modinfo.lua` lacks a key that the engine requires.
pub const MODINFO_FIELD: Code = Code::error("modinfo-field")
    .what("modinfo.lua has no name, or no number as its modtype.")
    .why("The engine does not list the game, so Coilbox never searches it for maps.")
    .example(r#"return { name = "My Game" }"#, r#"return { name = "My Game", modtype = 1 }"#);

/// `modinfo.lua` starts with a byte order mark.
pub const MODINFO_BYTE_ORDER_MARK: Code = Code::warning("modinfo-byte-order-mark")
    .what("modinfo.lua starts with a byte order mark.")
    .why("Standard Lua 5.1 stops at the mark, and the engine may do the same.")
    .example("saved as \"UTF-8 with BOM\"", "saved as \"UTF-8\"");

/// The archive has map folders, but Coilbox does not search it.
pub const GAME_NOT_SEARCHED: Code = Code::warning("game-not-searched")
    .what("The archive holds maps, but is not a playable game or has a name that Coilbox keeps for itself.")
    .why("Coilbox searches only a playable game's own archive, never a dependency.")
    .example("modtype = 0", "modtype = 1");

/// A carried map names another game.
pub const CARRIED_WRONG_GAME: Code = Code::error("carried-wrong-game")
    .what("A map's game.shortname is not the shortname of the game that carries it.")
    .why("Coilbox reports the map as unreadable.")
    .example(r#""game": { "shortname": "OTHER" }"#, r#""game": { "shortname": "MG" }"#);

/// A file of a carried map is past Coilbox's limit.
pub const CARRIED_FILE_TOO_LARGE: Code = Code::error("carried-file-too-large")
    .what("A file that a carried map needs is larger than 256 MiB.")
    .why("Coilbox reads no larger file from a game archive.")
    .example("picture.png, 300 MiB", "picture.webp, 40 MiB");

/// Coilbox does not take a folder for a map.
pub const FOLDER_PASSED_OVER: Code = Code::warning("folder-passed-over")
    .what("A folder stands where maps do, but is a link or has no map.json of that spelling in UTF-8.")
    .why("Coilbox leaves it off its list without a word.")
    .example("isle/Map.json", "isle/map.json");

/// Another map with the same id is shown instead.
pub const MAP_HIDDEN: Code = Code::warning("map-hidden")
    .what("Two maps have one id, and this is the one that Coilbox does not show.")
    .why(
        "A bundled map comes before a carried one, and that before an imported one. Among games the newest \
         version wins, and otherwise the first folder.",
    )
    .example(r#"isle/ and isle-2/, both with "id": "isle""#, r#"isle-2/ with "id": "isle-2""#);

/// None of the games that were given plays the map.
pub const GAME_NOT_GIVEN: Code = Code::warning("game-not-given")
    .what("Games were given to check a map against, and the map is for none of them.")
    .why("Coilbox offers a map only for a game with its shortname, and in the family of its pinnedName.")
    .example(r#""game": { "shortname": "My Game" }"#, r#""game": { "shortname": "MG" }"#);

/// A `game` model is not a file of the game.
pub const GAME_MODEL_NOT_FOUND: Code = Code::warning("game-model-not-found")
    .what("A game model's name matches no model file in the game or in the dependencies that were given.")
    .why("Unless it is the name of a unit or a feature, which only the engine can tell, it is not drawn.")
    .example(r#""model": { "game": "towr" }"#, r#""model": { "game": "tower" }"#);

/// Every code above.
pub const ALL: &[&Code] = &[
    &MODINFO_MISSING,
    &MODINFO_SYNTAX,
    &MODINFO_FIELD,
    &MODINFO_BYTE_ORDER_MARK,
    &GAME_NOT_SEARCHED,
    &CARRIED_WRONG_GAME,
    &CARRIED_FILE_TOO_LARGE,
    &FOLDER_PASSED_OVER,
    &MAP_HIDDEN,
    &GAME_NOT_GIVEN,
    &GAME_MODEL_NOT_FOUND,
];
