//! A League pair, its skin and its grid.

use mapwright_testkit::league::bin::{Bin, Struct, Value};
use mapwright_testkit::league::mapgeo::{IDENTITY, MapGeo};
use mapwright_testkit::league::navgrid::NavGrid;
use mapwright_testkit::league::path_hash;
use mapwright_testkit::league::texture::{Format, Texture};
use mapwright_testkit::league::wad::{Storage, Wad};

use super::Case;
use crate::input::Input;

const PATH: &str = "Maps/MapGeometry/Map11/Arena";
const GRASS: &str = "Maps/Arena/Grass_MAT";
const TEXTURE: &str = "assets/maps/grass.tex";
const GRID: &str = "ASSETS/Maps/NavGrid/Arena.aimesh_ngrid";
const BIN: &str = "arena.materials.bin";
const GEOMETRY: &str = "arena.mapgeo";

pub(super) const CASES: &[Case] = &[
    ("pair-missing", || arena().without(GEOMETRY)),
    ("pair-missing", || arena().rename(BIN, "arena2.materials.bin").no_fix("a file must be renamed")),
    ("container-count", || {
        with_bin(|map| map.objects = map.objects.clone().with("Base", container("Maps/Base")))
    }),
    ("map-path-mismatch", || with_bin(|map| map.container = container("Maps/MapGeometry/Map11/Base"))),
    ("material-missing", || {
        with_geometry(|file| file.meshes[0].submeshes[0].material = "Maps/Arena/Gras_MAT".into())
    }),
    ("index-out-of-range", || with_geometry(|file| file.index_buffers[0][2] = 3)),
    ("mapgeo-invalid", || arena().change(GEOMETRY, |bytes| bytes.truncate(200))),
    ("mapgeo-invalid", || with_geometry(|file| file.vertex_buffers[0].truncate(24))),
    ("mapgeo-version", || with_geometry(|file| file.version = 99)),
    ("bin-invalid", || arena().file(BIN, "#PROP_text\n")),
    ("bin-invalid", || arena().change(BIN, |bytes| bytes.truncate(100))),
    ("skin-unresolved", || arena().file("map11.bin", default_skin(&PATH.to_lowercase()))),
    ("component-shadowed", || with_bin(|map| map.components.push(Struct::new("MapSunProperties")))),
    ("navgrid-absent", || with_bin(|map| map.components.truncate(1))),
    ("navgrid-invalid", || arena().file("arena.aimesh_ngrid", [7, 0, 0])),
    ("region-unresolved", || with_geometry(|file| file.meshes[0].region = 0xdead_beef)),
    ("light-unassigned", || {
        let light = Struct::new("MapDynamicPointLight").with("name", "Torch").with("transform", IDENTITY);
        with_bin(|map| {
            map.components.push(Struct::new("MapBakeProperties"));
            map.items.push(light.with("type", 0_u8));
        })
    }),
    ("map-path-duplicate", || arena().at("maps/a").and(arena().at("maps/b")).run("check maps")),
    ("chunk-unresolved", || with_bin(|map| map.chunk_link = "Chunks/Prop")),
    ("controller-unresolved", || with_geometry(|file| file.meshes[0].controller = 0x189a_3295)),
    ("field-mistyped", || with_bin(|map| map.container = container(PATH).with("boundsMax", [4000.0; 3]))),
    ("buffer-oversized", || with_geometry(|file| file.vertex_buffers[0].resize(48, 0))),
    ("scene-graph-absent", || with_geometry(|file| file.ends_after_meshes = true)),
    ("trailing-bytes", || arena().append(BIN, "spare")),
    ("file-skipped", || arena().file("pit.mapgeo.txt", triangle().to_bytes())),
    ("mesh-not-finite", || {
        with_geometry(|file| file.vertex_buffers[0][12..16].copy_from_slice(&f32::NAN.to_le_bytes()))
    }),
    ("mesh-box-wrong", || with_geometry(|file| file.meshes[0].transform[12] = 3000.0)),
    ("text-differs", || {
        arena().file("arena.materials.py", "#PROP_text\ntype: string = \"PROP\"\nversion: u32 = 3\n")
    }),
    ("sampler-outdated", || textured(sampler("samplerName").with("TextureName", TEXTURE))),
    ("texture-invalid", || grassy(TEXTURE).file("grass.tex", &texture().to_tex()[..20])),
    ("texture-shape", || {
        let probe =
            Struct::new("MapCubemapProbe").with("name", "Pit").with("CubemapProbePath", "assets/pit.dds");
        with_bin(|map| map.items.push(probe)).file("pit.dds", texture().to_dds())
    }),
    ("texture-missing", || over_game(grassy(hashed("assets/maps/moss.tex")), PATH)),
    ("field-outdated", || over_game(grassy(TEXTURE), PATH).no_fix("an edit cannot hold the bytes of a hash")),
    ("map-not-loaded", || over_game(arena(), "Maps/MapGeometry/Map11/Bloom")),
    ("skin-files-missing", || {
        over_game(
            arena()
                .file("map11.bin", default_skin("Maps/MapGeometry/Map11/Yard"))
                .without(BIN)
                .without(GEOMETRY),
            PATH,
        )
    }),
    ("texture-unused", || {
        let files = Input::new("arena/content/base/Map11.wad.client")
            .file("assets/maps/grass.dds", texture().to_dds());
        over_game(files, PATH)
    }),
    ("archive-unknown", || {
        let files =
            Input::new("arena/content/base/Map1.wad.client").file("assets/moss.tex", texture().to_tex());
        over_game(files, PATH).run("check arena --game Game").no_fix("a folder must be renamed")
    }),
];

/// The parts of a `.materials.bin`.
struct Materials {
    container: Struct,
    components: Vec<Struct>,
    chunk_link: &'static str,
    items: Vec<Struct>,
    objects: Bin,
}

pub(super) fn arena() -> Input {
    with_bin(|_| {})
}

fn container(map_path: &str) -> Struct {
    Struct::new("MapContainer").with("mapPath", map_path)
}

fn with_bin(change: impl FnOnce(&mut Materials)) -> Input {
    let grid = Struct::new("MapNavGrid").with("NavGridPath", GRID);
    let mut map = Materials {
        container: container(PATH),
        components: vec![Struct::new("MapSunProperties"), grid],
        chunk_link: "Chunks/Props",
        items: Vec::new(),
        objects: Bin::new().with(GRASS, Struct::new("StaticMaterialDef").with("name", GRASS)),
    };
    change(&mut map);
    let container = (map.container)
        .with("components", Value::list(map.components.into_iter().map(Value::pointer)))
        .with("chunks", Value::map([(Value::hash("Props"), Value::link(map.chunk_link))]));
    let items = (1..).zip(map.items).map(|(key, item)| (Value::Hash(key), Value::pointer(item)));
    let chunk = Struct::new("MapPlaceableContainer").with("items", Value::map(items));
    let bin = map.objects.with(PATH, container).with("Chunks/Props", chunk);
    Input::new("arena").file(BIN, bin.to_bytes()).file(GEOMETRY, triangle().to_bytes())
}

fn with_geometry(change: impl FnOnce(&mut MapGeo)) -> Input {
    let mut file = triangle();
    change(&mut file);
    arena().file(GEOMETRY, file.to_bytes())
}

pub(super) fn triangle() -> MapGeo {
    let mut file = MapGeo::new(18);
    file.add_triangles(GRASS, &[[0.0; 3], [0.0, 0.0, 200.0], [100.0, 0.0, 0.0]], &[0, 1, 2]);
    file
}

fn default_skin(link: &str) -> Vec<u8> {
    let skin = Struct::new("MapSkin").with("name", "Default").with("mMapContainerLink", link);
    Bin::new().with("Skins/Default", skin).to_bytes()
}

fn texture() -> Texture {
    Texture::flat(Format::Bc1, 8, 8, [0, 200, 0, 255])
}

fn hashed(path: &str) -> Value {
    Value::File(path_hash(path))
}

fn sampler(slot_field: &str) -> Struct {
    Struct::new("StaticMaterialShaderSamplerDef").with(slot_field, "DiffuseTexture")
}

fn textured(sampler: Struct) -> Input {
    let material =
        Struct::new("StaticMaterialDef").with("name", GRASS).with("samplerValues", Value::list([sampler]));
    with_bin(|map| map.objects = Bin::new().with(GRASS, material))
}

fn grassy(texture: impl Into<Value>) -> Input {
    textured(sampler("TextureName").with("texturePath", texture))
}

/// Checks the files over a game that has the map, and whose `Default` has that link.
fn over_game(own: Input, link: &str) -> Input {
    let pair = grassy(hashed(TEXTURE))
        .files
        .into_iter()
        .map(|(name, bytes)| (format!("data/maps/mapgeometry/map11/{name}"), bytes));
    let others = [
        ("data/maps/shipping/map11/map11.bin", default_skin(link)),
        (GRID, NavGrid::new(7, 2, 2).to_bytes()),
        (TEXTURE, texture().to_tex()),
    ];
    let files = pair.chain(others.map(|(path, bytes)| (path.to_owned(), bytes)));
    let archive = files.fold(Wad::new(), |wad, (path, bytes)| wad.with(&path, bytes, Storage::Raw));
    let game = Input::new("Game/DATA/FINAL/Maps/Shipping").file("Map11.wad.client", archive.to_bytes());
    own.and(game).run("check arena --game Game")
}
