//! The findings about a map, a session and a join.
//!
//! A report also holds those of [`mapwright_manifest::ironlark::codes`] and [`mapwright_gltf::codes`].

use mapwright_diagnostic::Code;

/// A folder's name cannot be half of an id.
pub const MOD_ID: Code = Code::error("mod-id")
    .what("The author's or the mod's folder has a name with something other than a-z, 0-9 and hyphens.")
    .why(
        "The two names are the mod's id. The game does not lower capitals or replace underscores: it \
         leaves the mod out.",
    )
    .example("workshop/acme/de_dust/", "workshop/acme/de-dust/");

/// The mod is not where the game looks.
pub const OUTSIDE_WORKSHOP: Code = Code::warning("outside-workshop")
    .what("The mod's folder is not `workshop/<author>/<mod>/`.")
    .why("The game looks nowhere else, and takes the id from those two names.")
    .example("workshop/quay/", "workshop/acme/quay/");

/// The map lies in an addon's folder.
pub const OLDER_LAYOUT: Code = Code::warning("older-layout")
    .what("The map lies inside an addon's folder, as maps once did.")
    .why("Addons are gone. A map is now a mod, exactly two folders below `workshop/`.")
    .example("workshop/acme/harbour/maps/quay/", "workshop/acme/quay/");

/// A file is found only when letter case is ignored.
pub const FILE_CASE: Code = Code::warning("file-case")
    .what("A manifest, or a file that one names, is spelt in another letter case on disk.")
    .why("Windows and macOS find the file and Linux does not, so the map works for some players only.")
    .example("gltf = \"Quay.glb\" beside quay.glb", "gltf = \"quay.glb\" beside quay.glb");

/// A declared sound is too large.
pub const SOUND_LIMIT: Code = Code::error("sound-limit")
    .what("A declared sound is over 4 MiB, 15 seconds, 48 kHz or 2 channels.")
    .why("A session does not admit a mod with such a sound.")
    .example("gulls.wav at 96 kHz", "gulls.wav at 48 kHz");

/// A declared half of a mod has no code.
pub const MOD_CODE_MISSING: Code = Code::warning("mod-code-missing")
    .what(
        "`mod.toml` has `[declares.server]` or `[declares.client]`, and no .wasm file for it lies beside it.",
    )
    .why("The table tells the game to run that half, and a zip of the mod would go out without it.")
    .example("[declares.server] and no quay_server.wasm", "[declares.server] beside quay_server.wasm");

/// A pack has a `map.toml`.
pub const PACK_WITH_MAP: Code = Code::warning("pack-with-map")
    .what("A mod with `kind = \"pack\"` also has a `map.toml`.")
    .why("A host does not announce packs, so nobody compares the map's version with a joiner's.")
    .example("[mod]\nversion = \"1.0.0\"\nkind = \"pack\"", "[mod]\nversion = \"1.0.0\"");

/// The default scene is not the file's first.
pub const SCENE_NOT_FIRST: Code = Code::warning("scene-not-first")
    .what("The glTF file has several scenes, and its default is not the first.")
    .why("The default was checked, but the game may simply load the first.")
    .example("\"scene\": 2", "\"scene\": 0");

/// The geometry is compressed, quantized or instanced.
pub const GLTF_EXTENSION: Code = Code::warning("gltf-extension")
    .what("A glTF file uses Draco, meshopt, quantization or GPU instancing, or requires any extension but lights.")
    .why("No list of the extensions that the game supports is published, so it may not load the file.")
    .example("an export with Compression ticked", "an export with Compression unticked");

/// Nothing is solid.
pub const NO_COLLIDERS: Code = Code::warning("no-colliders")
    .what("No object with faces has a name that starts with `col_`.")
    .why("Only such objects are solid, so every body falls through the map.")
    .example("ground", "ground\ncol_ground");

/// A name is almost a collider's.
pub const COLLIDER_NEAR_MISS: Code = Code::warning("collider-near-miss")
    .what("An object's name looks like a collider's, but does not start with exactly `col_`.")
    .why("It is drawn, and bodies pass through it.")
    .example("Col_wall\nfloor-colonly", "col_wall\ncol_floor");

/// The marker is on the mesh data.
pub const COLLIDER_ON_MESH_DATA: Code = Code::warning("collider-on-mesh-data")
    .what("Mesh data is named `col_…`, but the object that uses it is not.")
    .why("The object's name is the one that counts, so it is drawn and not solid.")
    .example("object wall, mesh data col_wall", "object col_wall");

/// A `col_` object has no shape.
pub const COLLIDER_WITHOUT_FACES: Code = Code::warning("collider-without-faces")
    .what("An object named `col_…` is an empty, or its mesh has no faces.")
    .why("It has no shape, so it stops nothing.")
    .example("the empty col_house, with the child walls", "the empty house, with the child col_walls");

/// A visual mesh hangs below a `col_` object.
pub const COLLIDER_CHILD: Code = Code::warning("collider-child")
    .what("A mesh whose name does not start with `col_` has a parent, near or far, whose name does.")
    .why("It is taken as visual here, but the game may hide it or collide with it.")
    .example("col_house, with the child house", "house, with the child col_house");

/// A collider is mirrored, flattened or sheared.
pub const COLLIDER_TRANSFORM: Code = Code::warning("collider-transform")
    .what("With its parents' transforms, a collider is mirrored, scaled to zero or sheared.")
    .why("Physics engines often leave such a collider away from where it was modelled.")
    .example("col_wing with the scale -1, 1, 1", "col_wing with its scale applied");

/// A collider lacks indices or normals.
pub const COLLIDER_ATTRIBUTES: Code = Code::warning("collider-attributes")
    .what("A collider's mesh was exported without indices or without normals.")
    .why("The game drops an archetype's collider that lacks them, and may treat a map's the same.")
    .example("an export with Normals unticked", "an export with Normals ticked");

/// Collision has very many triangles.
pub const COLLIDER_DENSE: Code = Code::warning("collider-dense")
    .what("One collider has over 10,000 triangles, or all together have over 100,000.")
    .why("Dense collision is what slows a map's loading most.")
    .example("col_statue with 80,000 triangles", "col_statue as a box");

/// A collider is a copy of a visual mesh.
pub const COLLIDER_COPY: Code = Code::warning("collider-copy")
    .what("A collider of 64 triangles or more has the same mesh as a visual object.")
    .why("Bodies do not feel such detail, and the map loads more slowly for it.")
    .example("col_statue as a duplicate of statue", "col_statue as a box");

/// The colliders cover much less than is drawn.
pub const COLLIDER_EXTENT: Code = Code::warning("collider-extent")
    .what("Seen from above, the colliders reach little more than half as far as the visual meshes, or less, and some \
         floor is not solid.")
    .why("An object that is disabled in viewports is exported without its Mirror or Array modifier.")
    .example(
        "col_bridge with a Mirror modifier, disabled in viewports",
        "col_bridge with the modifier applied",
    );

/// A drawn floor has no collider. Data: `position`, `area`, `object`.
pub const FLOOR_NOT_SOLID: Code = Code::warning("floor-not-solid")
    .what("A player can walk from solid ground onto a drawn floor, and then falls over 1 m through it.")
    .why("Only `col_` objects are solid. Water, a narrow rim, and roofs and scenery that no player walks onto do not count.")
    .example("tile_1, col_tile_1\ntile_2", "tile_1, col_tile_1\ntile_2, col_tile_2");

/// A collider hangs above the drawn ground. Data: `position`, `gap`.
pub const COLLIDER_FLOATING: Code = Code::warning("collider-floating")
    .what("Nearly wherever a player can walk on a collider, the next drawn surface is over 1 m further down.")
    .why("Players walk on air. Often one of the two objects was moved, or lost its parent.")
    .example("ground at Z -10, col_ground at Z 0", "ground at Z 0, col_ground at Z 0");

/// The level is smaller than a player. Data: `width`.
pub const LEVEL_SCALE: Code = Code::warning("level-scale")
    .what("The whole level is narrower than a player is tall.")
    .why("The game takes one unit for a metre. A model from a file in centimetres often arrives a hundred times too small.")
    .example("ground with the scale 0.01", "ground with the scale 1");

/// The level has only colliders.
pub const NOTHING_DRAWN: Code = Code::warning("nothing-drawn")
    .what("Every object with a mesh has a name that starts with `col_`.")
    .why("Such objects are never drawn, so players see nothing.")
    .example("col_ground", "ground\ncol_ground");

/// No collider lies below a spawn point.
pub const SPAWN_NO_GROUND: Code = Code::warning("spawn-no-ground")
    .what("No collider lies straight below a spawn point.")
    .why("Every point gets used sooner or later, and a body that appears there falls for ever.")
    .example("position = [0.0, -2.0, 0.0]", "position = [0.0, 2.0, 0.0]");

/// A spawn point is inside a collider.
pub const SPAWN_INSIDE_COLLIDER: Code = Code::warning("spawn-inside-collider")
    .what("A spawn point lies inside a collider, whether that is closed or lacks some faces.")
    .why("The game puts a body exactly there, and does not push it out.")
    .example("position = [4.0, 0.5, 0.0] in a crate 1 m high", "position = [4.0, 2.5, 0.0]");

/// A spawn point is above ground that is only drawn.
pub const SPAWN_VISUAL_GROUND: Code = Code::warning("spawn-visual-ground")
    .what("The first surface below a spawn point is visual, and the next collider is over 1 m further down.")
    .why("The body drops through what looks like a floor.")
    .example("balcony", "balcony\ncol_balcony");

/// A spawn point is far above the ground.
pub const SPAWN_LONG_FALL: Code = Code::warning("spawn-long-fall")
    .what("A spawn point is more than 20 m above the collider below it.")
    .why("The game does not set a body down: it falls the whole way. Often y and z are swapped.")
    .example("position = [3.0, 40.0, 2.0]", "position = [3.0, 2.0, -40.0]");

/// The ground below a spawn point is too steep.
pub const SPAWN_STEEP: Code = Code::warning("spawn-steep")
    .what("The collider below a spawn point is steeper than a player can stand on, which is 45 degrees by default.")
    .why("The body slides off as soon as it appears.")
    .example("position = [9.0, 8.0, 0.0] over a cliff", "position = [4.0, 1.0, 0.0] at its foot");

/// A body does not fit at a spawn point.
pub const SPAWN_CRAMPED: Code = Code::warning("spawn-cramped")
    .what("A player at a spawn point would cut into a collider, whether the point is the body's feet or its middle.")
    .why("The game puts a body exactly there, and does not push it out.")
    .example("position = [4.9, 1.0, 0.0] with a wall at x = 5", "position = [4.0, 1.0, 0.0]");

/// A spawn point is inside something drawn.
pub const SPAWN_INSIDE_VISUAL: Code = Code::warning("spawn-inside-visual")
    .what("A spawn point lies inside an object that is drawn and not solid. Rooms and skies do not count.")
    .why("The player appears inside it, and sees its back or nothing.")
    .example("position = [0.0, 1.0, 0.0] in a pillar", "position = [2.0, 1.0, 0.0]");

/// Two spawn points are not joined.
pub const SPAWNS_DISCONNECTED: Code = Code::warning("spawns-disconnected")
    .what("From neither of two spawn points can a player get to the other, by walking and dropping.")
    .why("Those players never meet. Often a collider closes a doorway, or a step is over 0.3 m.")
    .example("col_wall as one box across the door", "col_wall as a box on each side of the door");

/// A map without spawn points has no collider at the origin.
pub const FALLBACK_NO_GROUND: Code = Code::warning("fallback-no-ground")
    .what("The map has no spawn points, and no collider lies above or below the origin.")
    .why("Bodies then appear above the origin, and fall for ever.")
    .example("spawn_points = []", "spawn_points = [{ position = [30.0, 2.0, 0.0], yaw = 0.0 }]");

/// A file that seems meant as the configuration is not read.
pub const CONFIG_MISNAMED: Code = Code::warning("config-misnamed")
    .what("There is no `config/server.toml`, but there is one in another letter case or with a second extension.")
    .why("The file is optional, so the session opens without its settings and without a word. Another letter case works on Windows and macOS only.")
    .example("config/server.toml.txt", "config/server.toml");

/// The session's map is not in the workshop.
pub const MAP_NOT_INSTALLED: Code = Code::error("map-not-installed")
    .what("The chosen or announced map is not installed, or is refused.")
    .why("A host cannot open the session, and a joiner's session ends.")
    .example("map = \"acme:qauy\"", "map = \"acme:quay\"");

/// The chosen map is not among the enabled mods.
pub const MAP_NOT_ENABLED: Code = Code::warning("map-not-enabled")
    .what("`[session] mods` leaves out the chosen map.")
    .why("Choosing a map may not enable it, and its version may then not be compared with a joiner's.")
    .example("map = \"acme:quay\"\nmods = []", "map = \"acme:quay\"\nmods = [\"acme:quay\"]");

/// A mod that a session needs is not in the workshop.
pub const MOD_NOT_INSTALLED: Code = Code::error("mod-not-installed")
    .what("A mod that is listed, needed by an enabled mod or announced by a host is not installed.")
    .why("The session does not start, or the join is refused.")
    .example("workshop/acme/quay/", "workshop/acme/quay/\nworkshop/acme/tides/");

/// A mod is installed at another version.
pub const MOD_VERSION: Code = Code::error("mod-version")
    .what("A mod's version is not one that an enabled mod needs, or not the host's.")
    .why(
        "The session does not start, or the join is refused. A joiner's version must be the host's \
         exactly.",
    )
    .example("host 1.2.0, joiner 1.2.1", "host 1.2.0, joiner 1.2.0");

/// Enabled mods need each other.
pub const NEED_CYCLE: Code = Code::error("need-cycle")
    .what("Enabled mods need each other in a circle.")
    .why("None of them can be loaded first, so the session does not start.")
    .example("acme:a needs acme:b\nacme:b needs acme:a", "acme:a needs acme:b");

/// Host and joiner hold different files under one id.
pub const CONTENT_DIFFERS: Code = Code::warning("content-differs")
    .what("A file that the game opens differs between host and joiner, and no version shows it.")
    .why("The game compares ids and versions only, so the two would play in different worlds.")
    .example("a new quay.glb, still at 1.0.0", "a new quay.glb, at 1.0.1");

/// Every code above.
pub const ALL: &[&Code] = &[
    &MOD_ID,
    &OUTSIDE_WORKSHOP,
    &OLDER_LAYOUT,
    &FILE_CASE,
    &SOUND_LIMIT,
    &MOD_CODE_MISSING,
    &PACK_WITH_MAP,
    &SCENE_NOT_FIRST,
    &GLTF_EXTENSION,
    &NO_COLLIDERS,
    &COLLIDER_NEAR_MISS,
    &COLLIDER_ON_MESH_DATA,
    &COLLIDER_WITHOUT_FACES,
    &COLLIDER_CHILD,
    &COLLIDER_TRANSFORM,
    &COLLIDER_ATTRIBUTES,
    &COLLIDER_DENSE,
    &COLLIDER_COPY,
    &COLLIDER_EXTENT,
    &FLOOR_NOT_SOLID,
    &COLLIDER_FLOATING,
    &LEVEL_SCALE,
    &NOTHING_DRAWN,
    &SPAWN_NO_GROUND,
    &SPAWN_INSIDE_COLLIDER,
    &SPAWN_VISUAL_GROUND,
    &SPAWN_LONG_FALL,
    &SPAWN_STEEP,
    &SPAWN_CRAMPED,
    &SPAWN_INSIDE_VISUAL,
    &SPAWNS_DISCONNECTED,
    &FALLBACK_NO_GROUND,
    &CONFIG_MISNAMED,
    &MAP_NOT_INSTALLED,
    &MAP_NOT_ENABLED,
    &MOD_NOT_INSTALLED,
    &MOD_VERSION,
    &NEED_CYCLE,
    &CONTENT_DIFFERS,
];
