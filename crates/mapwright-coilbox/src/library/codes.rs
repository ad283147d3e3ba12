//! The findings about installed maps. [`game::codes`](crate::game::codes) has those for hidden maps and
//! passed-over folders, and [`mapwright_zip::codes`] those for zips.

use mapwright_diagnostic::Code;

/// An imported map's folder is not named after its id.
pub const ID_NOT_FOLDER: Code = Code::error("id-not-folder")
    .what("An imported map's folder is not named exactly as its id.")
    .why("Coilbox reports the map as unreadable. Only imported maps are held to this.")
    .example("conquest/maps/Isle (1)/", "conquest/maps/isle/");

/// The id belongs to a map that a game carries.
pub const ID_CARRIED: Code = Code::error("id-carried")
    .what("A zip's map has the id of a map that an installed game carries.")
    .why("The game's map would hide it, so Coilbox refuses the import.")
    .example(r#""id": "isle""#, r#""id": "isle-remix""#);

/// The id belongs to a bundled map.
pub const ID_BUNDLED: Code = Code::error("id-bundled")
    .what("A map that is to be imported or removed has the id of a map that is bundled with Coilbox.")
    .why("A bundled map can be neither replaced nor removed.")
    .example(r#""id": "isle""#, r#""id": "isle-remix""#);

/// A map with the id is imported already.
pub const ALREADY_INSTALLED: Code = Code::error("already-installed")
    .what("A map with the zip's id is imported already, and replacing it was not agreed to.")
    .why("The two versions are never merged: the installed one would be deleted.")
    .example("mapwright import isle.zip", "mapwright import isle.zip --replace");

/// Every code above.
pub const ALL: &[&Code] = &[&ID_NOT_FOLDER, &ID_CARRIED, &ID_BUNDLED, &ALREADY_INSTALLED];
