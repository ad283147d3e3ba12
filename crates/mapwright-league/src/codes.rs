//! The kinds of finding that this crate raises.

use mapwright_diagnostic::Code;

/// One file of a pair is not there. Inside a mod it is only a warning.
pub const PAIR_MISSING: Code = Code::error("pair-missing")
    .what("A `.mapgeo` has no `.materials.bin` of the same name beside it, or the other way round.")
    .why(
        "The game builds both file names from one string and needs both files. A mod may replace one half \
         and leave the other to the game, so inside a mod this is only a warning, unless the game is given.",
    )
    .example("arena.mapgeo\narena_v2.materials.bin", "arena.mapgeo\narena.materials.bin");

/// The bin of a pair has no container, or several.
pub const CONTAINER_COUNT: Code = Code::error("container-count")
    .what("A `.materials.bin` does not hold exactly one `MapContainer`.")
    .why("Geometry and containers pair one to one. Without its container a map has no lighting, grid or objects.")
    .example(
        "\"Maps/MapGeometry/Map11/Arena\" = MapContainer { … }\n\"Maps/MapGeometry/Map11/Base\" = MapContainer { … }",
        "\"Maps/MapGeometry/Map11/Arena\" = MapContainer { … }",
    );

/// A container's `mapPath` does not lead to its own files.
pub const MAP_PATH_MISMATCH: Code = Code::error("map-path-mismatch")
    .what("The `mapPath` of a container does not name the file that holds it.")
    .why(
        "The game loads the two files by one string, then looks for a container whose `mapPath` is that \
         string. No request can both load these files and find this container.",
    )
    .example(
        "# arena.materials.bin\nmapPath: string = \"Maps/MapGeometry/Map11/Base\"",
        "# arena.materials.bin\nmapPath: string = \"Maps/MapGeometry/Map11/Arena\"",
    );

/// A submesh names a material that the bin lacks.
pub const MATERIAL_MISSING: Code = Code::error("material-missing")
    .what("A submesh names a material, and the bin has no `StaticMaterialDef` at that path.")
    .why(
        "The game draws a stand-in and says nothing. This is only a warning when the material may come from \
         elsewhere (a linked bin that is not at hand, or a skin's swap), or the stand-in itself is named.",
    )
    .example(
        "submesh material: Maps/Arena/Grass_MAT\n\"Maps/Arena/Gras_MAT\" = StaticMaterialDef { … }",
        "submesh material: Maps/Arena/Grass_MAT\n\"Maps/Arena/Grass_MAT\" = StaticMaterialDef { … }",
    );

/// An index or a range of indices points past the end.
pub const INDEX_OUT_OF_RANGE: Code = Code::error("index-out-of-range")
    .what("An index names a vertex that does not exist, or a submesh or bucket reaches past the last index.")
    .why("The game reads outside the buffer, which draws stray triangles or crashes.")
    .example("vertices: 3\nindices: 1 2 3", "vertices: 3\nindices: 0 1 2");

/// The geometry is damaged.
pub const MAPGEO_INVALID: Code = Code::error("mapgeo-invalid")
    .what("A `.mapgeo` is cut short or damaged, or one of its meshes is not one that the game can load.")
    .why("The game cannot load the map.")
    .example(
        "mesh: 100 vertices of 20 bytes\nvertex buffer: 1600 bytes",
        "mesh: 100 vertices of 20 bytes\nvertex buffer: 2000 bytes",
    );

/// The geometry's version is not known.
pub const MAPGEO_VERSION: Code = Code::error("mapgeo-version")
    .what("A `.mapgeo` declares a version outside 5 to 20.")
    .why("No such layout is known, so the file is damaged or comes from a newer game than this tool.")
    .example("OEGM, version 99", "OEGM, version 18");

/// A property bin is damaged.
pub const BIN_INVALID: Code = Code::error("bin-invalid")
    .what("A property bin is cut short, damaged, or not a binary bin at all.")
    .why("The game loads nothing from it. It does not read the text forms that tools show.")
    .example("#PROP_text  (ritobin's text, saved as arena.materials.bin)", "PROP…  (that text, compiled)");

/// A skin loads a pair, and finds no container in it.
pub const SKIN_UNRESOLVED: Code = Code::error("skin-unresolved")
    .what("The files that a `MapSkin` links to are present, but no `mapPath` equals its link exactly.")
    .why(
        "Files are found whatever the case, but containers are not. This is only a warning when the files' \
         folders do not show whether they are the ones that the skin means.",
    )
    .example(
        "mMapContainerLink: string = \"maps/mapgeometry/map11/arena\"\nmapPath: string = \"Maps/MapGeometry/Map11/Arena\"",
        "mMapContainerLink: string = \"Maps/MapGeometry/Map11/Arena\"\nmapPath: string = \"Maps/MapGeometry/Map11/Arena\"",
    );

/// A component follows another of its class.
pub const COMPONENT_SHADOWED: Code = Code::warning("component-shadowed")
    .what("A container lists a component after another of the same class or of a subclass.")
    .why("The game takes the first, so changes to the later one have no effect.")
    .example(
        "components = { MapSunProperties { … }, MapSunProperties { … } }",
        "components = { MapSunProperties { … } }",
    );

/// A container names no navigation grid.
pub const NAVGRID_ABSENT: Code = Code::warning("navgrid-absent")
    .what("A container has no `MapNavGrid`, one without a `NavGridPath`, or names a grid that neither its mod nor the game has.")
    .why("The game goes on with no grid and no fallback. That suits scenery, but units cannot find their way.")
    .example(
        "components = { MapSunProperties { … } }",
        "components = { MapSunProperties { … }, MapNavGrid { NavGridPath: string = \"ASSETS/Maps/NavGrid/Arena.aimesh_ngrid\" } }",
    );

/// A navigation grid or overlay cannot be read.
pub const NAVGRID_INVALID: Code = Code::warning("navgrid-invalid")
    .what("A navigation grid or overlay that the container names is present, but fits no known layout.")
    .why("It is probably damaged. What the game makes of such a file is not known.")
    .example("version 7, 295 × 296 cells, 1,024 bytes", "version 7, 295 × 296 cells, 9,361,843 bytes");

/// A region hash is the key of no placed object.
pub const REGION_UNRESOLVED: Code = Code::warning("region-unresolved")
    .what("The region hash of a mesh is not the key of an item in any of the container's chunks.")
    .why("The game places the mesh by that item, and will not find one.")
    .example(
        "mesh region: 0xdeadbeef\nitems = { 0x2c1dab77 = … }",
        "mesh region: 0x2c1dab77\nitems = { 0x2c1dab77 = … }",
    );

/// A stationary light has no shadow channel.
pub const LIGHT_UNASSIGNED: Code = Code::warning("light-unassigned")
    .what("A dynamic light of `type` 0 (stationary) is not in `StationaryLightChannelAssignments`.")
    .why("The game takes such a light off its render lists.")
    .example(
        "MapDynamicPointLight { name = \"Torch\", type = 0 }\nStationaryLightChannelAssignments = {}",
        "MapDynamicPointLight { name = \"Torch\", type = 0 }\nStationaryLightChannelAssignments = { \"Torch\" = 0 }",
    );

/// Two containers answer to one `mapPath`.
pub const MAP_PATH_DUPLICATE: Code = Code::warning("map-path-duplicate")
    .what("A container has the same `mapPath` as an earlier one. Mods that each have their own game tree are not compared.")
    .why("When both are loaded, the first to register answers and the other can never be reached.")
    .example(
        "a/arena.materials.bin: mapPath = \"Maps/MapGeometry/Map11/Arena\"\nb/arena.materials.bin: mapPath = \"Maps/MapGeometry/Map11/Arena\"",
        "a/arena.materials.bin: mapPath = \"Maps/MapGeometry/Map11/Arena\"\nb/arena.materials.bin: mapPath = \"Maps/MapGeometry/Map12/Arena\"",
    );

/// A link to a chunk leads nowhere.
pub const CHUNK_UNRESOLVED: Code = Code::warning("chunk-unresolved")
    .what("A container or one of its components links a chunk, and the bin has no `MapPlaceableContainer` there.")
    .why("Unless another loaded bin has that chunk, the objects in it are not placed.")
    .example(
        "chunks = { \"Props\" = \"Chunks/Prop\" }\n\"Chunks/Props\" = MapPlaceableContainer { … }",
        "chunks = { \"Props\" = \"Chunks/Props\" }\n\"Chunks/Props\" = MapPlaceableContainer { … }",
    );

/// A link to a visibility controller leads nowhere.
pub const CONTROLLER_UNRESOLVED: Code = Code::warning("controller-unresolved")
    .what("A mesh, a placed object, a chunk or a controller refers to a visibility controller that the bin lacks.")
    .why("Unless another loaded bin has that controller, nothing switches what is under it.")
    .example("mesh controller: 0x189a3295", "mesh controller: 0x189a3295\n0x189a3295 = ChildMapVisibilityController { … }");

/// A field has another type than its class gives it.
pub const FIELD_MISTYPED: Code = Code::warning("field-mistyped")
    .what("A field that the checks read has another type than its class gives it.")
    .why("It is checked as if it were absent. Either the file is wrong, or a newer patch changed the type.")
    .example("boundsMax: vec3 = { 4000, 0, 4000 }", "boundsMax: vec2 = { 4000, 4000 }");

/// A name in a bin's text is nearly a known one.
pub const NAME_MISSPELT: Code = Code::warning("name-misspelt")
    .what("A field or a class in a bin's text has an unknown name that is a letter or two from a known one.")
    .why("Any name has a hash, so the text compiles, but the game ignores the value and takes the default.")
    .example("sunColour: vec4 = { 1, 0.8, 0.6, 1 }", "sunColor: vec4 = { 1, 0.8, 0.6, 1 }");

/// A buffer is longer than its mesh needs.
pub const BUFFER_OVERSIZED: Code = Code::warning("buffer-oversized")
    .what("A vertex or index buffer is longer than the counts of a mesh that uses it need.")
    .why("The game's own files fit exactly, so a count or a vertex declaration may be wrong.")
    .example(
        "mesh: 100 vertices of 20 bytes\nvertex buffer: 2400 bytes",
        "mesh: 100 vertices of 24 bytes\nvertex buffer: 2400 bytes",
    );

/// The geometry stops after its last mesh.
pub const SCENE_GRAPH_ABSENT: Code = Code::warning("scene-graph-absent")
    .what("A `.mapgeo` ends right after its last mesh, as some exporters leave it.")
    .why("The game's own files go on with a scene graph, which serves spatial queries on the map.")
    .example("buffers, meshes", "buffers, meshes, scene graphs, reflectors");

/// A file goes on after its content.
pub const TRAILING_BYTES: Code = Code::warning("trailing-bytes")
    .what("A bin, a `.mapgeo`, a grid or an overlay has more bytes after the end of its content.")
    .why(
        "The game's own files have none, so a count or the version may be wrong, and part of the map unread.",
    )
    .example("object count: 2\nobject, object, object", "object count: 3\nobject, object, object");

/// A file that may belong to a map was not read.
pub const FILE_SKIPPED: Code = Code::warning("file-skipped")
    .what(
        "A file that may belong to a League map was not checked: its name has the wrong ending, it is an archive \
         outside a mod's `WAD` folder, it is text in a packed mod, or it is an archive entry that is damaged or \
         repeats a path.",
    )
    .why("The verdict says nothing about that file, and the game will not load it. If a mod has nothing else, this is an error.")
    .example("arena.mapgeo.txt\narena.materials.bin.txt", "arena.mapgeo\narena.materials.bin");

/// A `.fantome` has no description at its top.
pub const MOD_INFO_MISSING: Code = Code::error("mod-info-missing")
    .what("A `.fantome` has no `META/info.json` at the top of the zip.")
    .why("Mod managers refuse such a mod. Often the mod's folder was zipped, and not the folders inside it.")
    .example("Dusk/META/info.json\nDusk/WAD/Map11.wad.client", "META/info.json\nWAD/Map11.wad.client");

/// A mod's description cannot be read.
pub const MOD_DESCRIPTION: Code = Code::error("mod-description")
    .what("`META/info.json`, `mod.config.json` or `mod.config.toml` is not valid, or lacks a required key.")
    .why(
        "Mod managers refuse the mod. A byte order mark in `mod.config.json` is only a warning: LeagueToolkit's \
         tools refuse it, but `mapwright pack` does not.",
    )
    .example(
        r#"{ "Name": "Dusk", "Author": "Ana", "Version": "1.0" }"#,
        r#"{ "Name": "Dusk", "Author": "Ana", "Version": "1.0", "Description": "" }"#,
    );

/// A layer sorts under the base, which has some of the same files.
pub const LAYER_HIDDEN: Code = Code::warning("layer-hidden")
    .what("A layer of a mod sorts before `base`, by priority and then by name, and both replace the same file.")
    .why(
        "The last layer wins. Mod managers that sort the base with the others, as those do that use `ltk_overlay` \
         0.5, never load that file of the layer. Newer ones always start with the base.",
    )
    .example(r#"{ "name": "autumn", "priority": 0 }"#, r#"{ "name": "autumn", "priority": 1 }"#);

/// A project has a folder for a layer that its description does not list.
pub const LAYER_UNDECLARED: Code = Code::warning("layer-undeclared")
    .what("A folder in a project's `content` is not among the `layers` of its `mod.config.json` or `.toml`.")
    .why("Its files are neither checked nor packed.")
    .example(
        "# content/night/Map11.wad.client/…\n\"layers\": []",
        "# content/night/Map11.wad.client/…\n\"layers\": [{ \"name\": \"night\", \"priority\": 1 }]",
    );

/// Two different files of one layer replace the same game file.
pub const GAME_PATH_REPEATED: Code = Code::warning("game-path-repeated")
    .what("Two files of one layer differ, but stand for the same game path: by its hash, in another case, or in another archive.")
    .why("A mod replaces a path in every archive that has it. Only one of the two is loaded, and mod managers differ in which.")
    .example("assets/maps/Ground.tex\nassets/maps/ground.tex", "assets/maps/ground.tex");

/// A game file lies where mod managers do not look.
pub const MOD_FILE_MISPLACED: Code = Code::warning("mod-file-misplaced")
    .what("A mod has a game file outside the folders that are named after the game's archives.")
    .why("Mod managers do not load it.")
    .example("WAD/Map11/assets/maps/ground.tex", "WAD/Map11.wad.client/assets/maps/ground.tex");
/// A skin links a container that has no files.
pub const SKIN_FILES_MISSING: Code = Code::error("skin-files-missing")
    .what("`Default`, or a skin that a mod changes, links a container whose files are neither in the mod nor in the game, or the mod removes `Default`.")
    .why(
        "A match with that skin has no map to load. Without the game to look in, only `Default` is followed, and \
         this is a warning.",
    )
    .example(
        "mMapContainerLink: string = \"Maps/MapGeometry/Map11/Arnea\"",
        "mMapContainerLink: string = \"Maps/MapGeometry/Map11/Arena\"",
    );

/// No skin links a mod's map.
pub const MAP_NOT_LOADED: Code = Code::warning("map-not-loaded")
    .what("No skin of the game or of the mod links the map that the mod changes.")
    .why(
        "The mod then changes nothing, as happens when a patch moves `Default` to another container. Teamfight \
         Tactics and Arena load their own maps without a link, so those are not reported.",
    )
    .example(
        "Default links Maps/MapGeometry/Map11/Bloom\nthe mod has data/maps/mapgeometry/map11/base_srx.mapgeo",
        "Default links Maps/MapGeometry/Map11/Bloom\nthe mod has data/maps/mapgeometry/map11/bloom.mapgeo",
    );

/// A mod's archive has nothing in common with any of the game's.
pub const ARCHIVE_UNKNOWN: Code = Code::error("archive-unknown")
    .what("The game has no archive of the name that one of a mod's has, and none of the files in it.")
    .why("A mod manager finds no archive to put those files into, and refuses the mod.")
    .example("WAD/Map1.wad.client/assets/new.tex", "WAD/Map11.wad.client/assets/new.tex");

/// A texture is neither in the mod nor in the game.
pub const TEXTURE_MISSING: Code = Code::error("texture-missing")
    .what("A mod's bin or geometry names a texture that neither the mod nor any archive of the game has.")
    .why(
        "The game says nothing, and draws without it. This is an error for the colour of a material that a mesh \
         uses and for a probe, and a warning for any other. It is only checked over a game.",
    )
    .example("texturePath: file = \"assets/maps/dusk/gras.tex\"", "texturePath: file = \"assets/maps/dusk/grass.tex\"");

/// A texture is damaged.
pub const TEXTURE_INVALID: Code = Code::error("texture-invalid")
    .what("A texture is shorter than its header says, does not unpack, or is no `.tex` or `.dds` at all.")
    .why("The game cannot load it.")
    .example("grass.png, renamed to grass.tex", "grass.png, converted to grass.tex");

/// A texture has the wrong shape for its use.
pub const TEXTURE_SHAPE: Code = Code::error("texture-shape")
    .what(
        "A probe names anything but a square DDS cube map, probes differ in size, levels or format, a material's \
         colour is not a flat texture, or a mod's texture has another shape than the one that it replaces.",
    )
    .why("Wrong probes crash the game, and a shader cannot read a texture of another shape than it expects.")
    .example("CubemapProbePath: a flat DDS", "CubemapProbePath: a DDS cube map");

/// A picture has another ending than the texture that it was meant to replace.
pub const TEXTURE_UNUSED: Code = Code::warning("texture-unused")
    .what("A mod has a picture at the path of one of the game's textures, but with another ending, and nothing names it.")
    .why("A mod replaces files by their whole path, so the game goes on loading its own texture.")
    .example("assets/maps/grass.png", "assets/maps/grass.tex");

/// A field has a type that the game no longer reads.
pub const FIELD_OUTDATED: Code = Code::error("field-outdated")
    .what("A field of a mod's bin has another type than it has in the bins of the installed game.")
    .why(
        "The game ignores such a value without a word, which is how old mods lose their textures. This is an error \
         where the game expects a `file`, and otherwise a warning. It is only checked over a game.",
    )
    .example("texturePath: string = \"assets/maps/grass.tex\"", "texturePath: file = \"assets/maps/grass.tex\"");

/// A sampler has the fields of an old patch.
pub const SAMPLER_OUTDATED: Code = Code::warning("sampler-outdated")
    .what("A material's sampler has its slot in `samplerName`.")
    .why("Since patch 15.4 the game reads the slot from `TextureName`, so it does not find the texture.")
    .example(
        "samplerName: string = \"DiffuseTexture\"\nTextureName: string = \"assets/maps/grass.tex\"",
        "TextureName: string = \"DiffuseTexture\"\ntexturePath: file = \"assets/maps/grass.tex\"",
    );

/// A mesh has a position that is not a number.
pub const MESH_NOT_FINITE: Code = Code::warning("mesh-not-finite")
    .what("A position or the transform of a mesh is infinite or not a number.")
    .why("Its triangles cannot be drawn where they belong, and `convert` leaves the mesh out.")
    .example("position: 120, NaN, 40", "position: 120, 0, 40");

/// A mesh's box does not hold it.
pub const MESH_BOX_WRONG: Code = Code::warning("mesh-box-wrong")
    .what("The bounding box of a mesh is empty, or does not hold its vertices.")
    .why("The game's own boxes do. It may skip a mesh whose box is out of view, even when the mesh is not.")
    .example("box: X 0 to 500\nvertices: X 3000 to 3500", "box: X 3000 to 3500\nvertices: X 3000 to 3500");

/// A text and its bin lie side by side, and differ.
pub const TEXT_DIFFERS: Code = Code::warning("text-differs")
    .what("A bin's text lies beside the bin, and does not compile to the same bytes.")
    .why("One of the two has changes that the other lacks. The game reads the bin, so that is what was checked.")
    .example("arena.materials.bin\narena.materials.py", "arena.materials.py");

/// Every code of this crate.
pub const ALL: &[&Code] = &[
    &PAIR_MISSING,
    &CONTAINER_COUNT,
    &MAP_PATH_MISMATCH,
    &MATERIAL_MISSING,
    &INDEX_OUT_OF_RANGE,
    &MAPGEO_INVALID,
    &MAPGEO_VERSION,
    &BIN_INVALID,
    &SKIN_UNRESOLVED,
    &COMPONENT_SHADOWED,
    &NAVGRID_ABSENT,
    &NAVGRID_INVALID,
    &REGION_UNRESOLVED,
    &LIGHT_UNASSIGNED,
    &MAP_PATH_DUPLICATE,
    &CHUNK_UNRESOLVED,
    &CONTROLLER_UNRESOLVED,
    &FIELD_MISTYPED,
    &NAME_MISSPELT,
    &BUFFER_OVERSIZED,
    &SCENE_GRAPH_ABSENT,
    &TRAILING_BYTES,
    &FILE_SKIPPED,
    &MOD_INFO_MISSING,
    &MOD_DESCRIPTION,
    &LAYER_HIDDEN,
    &LAYER_UNDECLARED,
    &GAME_PATH_REPEATED,
    &MOD_FILE_MISPLACED,
    &SKIN_FILES_MISSING,
    &MAP_NOT_LOADED,
    &ARCHIVE_UNKNOWN,
    &TEXTURE_MISSING,
    &TEXTURE_INVALID,
    &TEXTURE_SHAPE,
    &TEXTURE_UNUSED,
    &FIELD_OUTDATED,
    &SAMPLER_OUTDATED,
    &MESH_NOT_FINITE,
    &MESH_BOX_WRONG,
    &TEXT_DIFFERS,
];
