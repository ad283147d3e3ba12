//! The findings about Ironlark's TOML files.

use mapwright_diagnostic::Code;

/// The file is not TOML.
pub const MANIFEST_TOML: Code = Code::error("manifest-toml")
    .what("The file breaks TOML's syntax, repeats a key, or is not saved as UTF-8.")
    .why("The game cannot read it. A mod or a map then drops out, and a server does not start.")
    .example("gltf = quay.glb", "gltf = \"quay.glb\"");

/// A key that the game does not read.
pub const MANIFEST_UNKNOWN_KEY: Code = Code::error("manifest-unknown-key")
    .what("The file has a key that the game does not read, or has it in the wrong table.")
    .why("Only `[mod]` tolerates such keys. One in `map.toml` hides the map, with just a line in the log.")
    .example("[map]\ngltf = \"quay.glb\"\nspawns = []", "[map]\ngltf = \"quay.glb\"\nspawn_points = []");

/// A missing key, or a wrong type or value.
pub const MANIFEST_FIELD: Code = Code::error("manifest-field")
    .what("A required key is missing, or a value has the wrong type or breaks its rule.")
    .why("The file cannot be used, and the mod, the map or the server's settings go with it.")
    .example("[mod]\nversion = \"1.0\"", "[mod]\nversion = \"1.0.0\"");

/// A key of `[mod]` has no effect.
pub const MOD_KEY_IGNORED: Code = Code::warning("mod-key-ignored")
    .what("`[mod]` has a `name`, an `id`, or a table that belongs beside it, which the game passes over.")
    .why("The key does nothing. A mod is named by its two folders, and `[needs]` stands alone.")
    .example("[mod]\nversion = \"1.0.0\"\nname = \"quay\"", "[mod]\nversion = \"1.0.0\"");

/// A spawn point has no `yaw`.
pub const YAW_OMITTED: Code = Code::warning("yaw-omitted")
    .what("A spawn point has no `yaw`, which is read as 0.")
    .why("Every published example gives one, so the game may insist on it.")
    .example("{ position = [0.0, 2.0, 0.0] }", "{ position = [0.0, 2.0, 0.0], yaw = 0.0 }");

/// A `yaw` looks like radians.
pub const YAW_IN_RADIANS: Code = Code::warning("yaw-in-radians")
    .what("A `yaw` is a quarter, a half or three quarters of a turn in radians.")
    .why("Mods read radians, but `map.toml` takes degrees, so the body hardly turns.")
    .example("yaw = 1.5708", "yaw = 90.0");

/// The sun gives no light from above.
pub const SUN_DIRECTION: Code = Code::warning("sun-direction")
    .what("`sun_direction` is zero or points upward.")
    .why("It is the way the light travels, so a sun in the sky has a negative y.")
    .example("sun_direction = [0.8, 0.4, 0.0]", "sun_direction = [-0.8, -0.4, 0.0]");

/// The sun's brightness is negative.
pub const SUN_ILLUMINANCE: Code = Code::warning("sun-illuminance")
    .what("`sun_illuminance` is below zero.")
    .why("No light is darker than none, and what the game makes of it is not published.")
    .example("sun_illuminance = -10000.0", "sun_illuminance = 10000.0");

/// A glTF file is not beside the manifest.
pub const GLTF_SUBFOLDER: Code = Code::warning("gltf-subfolder")
    .what("A manifest names a glTF file in a subfolder of the mod.")
    .why("The game expects the file beside the manifest, and may not look further.")
    .example("gltf = \"export/quay.glb\"", "gltf = \"quay.glb\"");

/// Every code above.
pub const ALL: &[&Code] = &[
    &MANIFEST_TOML,
    &MANIFEST_UNKNOWN_KEY,
    &MANIFEST_FIELD,
    &MOD_KEY_IGNORED,
    &YAW_OMITTED,
    &YAW_IN_RADIANS,
    &SUN_DIRECTION,
    &SUN_ILLUMINANCE,
    &GLTF_SUBFOLDER,
];
