//! A League pair, its skin and its grid.

use mapwright_testkit::league::bin::{Bin, Struct, Value};
use mapwright_testkit::league::mapgeo::{IDENTITY, MapGeo};

use super::Case;
use crate::input::Input;

const PATH: &str = "Maps/MapGeometry/Map11/Arena";
const GRASS: &str = "Maps/Arena/Grass_MAT";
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
    ("skin-unresolved", || {
        let skin =
            Struct::new("MapSkin").with("name", "Default").with("mMapContainerLink", &*PATH.to_lowercase());
        arena().file("map11.bin", Bin::new().with("Skins/Default", skin).to_bytes())
    }),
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
    let grid = Struct::new("MapNavGrid").with("NavGridPath", "ASSETS/Maps/NavGrid/Arena.aimesh_ngrid");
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
