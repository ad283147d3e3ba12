//! A valid map, to be broken in one way at a time.

use mapwright_diagnostic::{Code, Finding, Position};
use mapwright_league::{Limits, Reading, read_all};
use mapwright_source::Memory;
use mapwright_testkit::league::bin::{Bin, Struct, Value};
use mapwright_testkit::league::mapgeo::{IDENTITY, MapGeo, Mesh};

pub(crate) const PATH: &str = "Maps/MapGeometry/Map11/Arena";
pub(crate) const GRASS: &str = "Maps/Materials/Grass_MAT";
pub(crate) const GRID: &str = "ASSETS/Maps/NavGrid/Arena.aimesh_ngrid";
pub(crate) const CHUNK: &str = "Chunks/Props";
pub(crate) const BIN: &str = "arena.materials.bin";
pub(crate) const GEOMETRY: &str = "arena.mapgeo";
pub(crate) const TREE: &str = "data/maps/mapgeometry/map11/";

pub(crate) struct Arena {
    /// The container, but for `mapPath`, `components` and `chunks`.
    pub(crate) container: Struct,
    pub(crate) map_path: &'static str,
    pub(crate) components: Vec<Value>,
    pub(crate) chunks: Vec<&'static str>,
    pub(crate) items: Vec<(u32, Value)>,
    /// The other objects.
    pub(crate) rest: Bin,
    pub(crate) geometry: MapGeo,
}

impl Arena {
    pub(crate) fn new() -> Self {
        let components = [
            Struct::new("MapSunProperties"),
            Struct::new("MapBakeProperties"),
            Struct::new("MapNavGrid").with("NavGridPath", GRID),
        ];
        let mut arena = Self {
            container: Struct::new("MapContainer"),
            map_path: PATH,
            components: components.map(Value::pointer).to_vec(),
            chunks: vec![CHUNK],
            items: vec![(7, placed("MapLocator", "Spawn", [10.0, 20.0, 30.0]).pointed())],
            rest: Bin::new().with(GRASS, Struct::new("StaticMaterialDef").with("name", GRASS)),
            geometry: MapGeo::new(18),
        };
        arena.add_mesh(GRASS);
        arena
    }

    pub(crate) fn changed(change: impl FnOnce(&mut Self)) -> Self {
        let mut arena = Self::new();
        change(&mut arena);
        arena
    }

    pub(crate) fn add_mesh(&mut self, material: &str) -> &mut Mesh {
        self.geometry.add_triangles(material, &[[0.0; 3], [0.0, 0.0, 200.0], [100.0, 0.0, 0.0]], &[0, 1, 2])
    }

    pub(crate) fn add_object(&mut self, path: &str, object: Struct) {
        self.rest = self.rest.clone().with(path, object);
    }

    pub(crate) fn bin(&self) -> Vec<u8> {
        let links = (0..).zip(&self.chunks).map(|(key, chunk)| (Value::Hash(key), Value::link(*chunk)));
        let container = (self.container.clone().with("mapPath", self.map_path))
            .with("components", Value::list(self.components.clone()))
            .with("chunks", Value::map(links));
        let items = Value::map(self.items.iter().map(|(key, item)| (Value::Hash(*key), item.clone())));
        let chunk = Struct::new("MapPlaceableContainer").with("items", items);
        self.rest.clone().with(self.map_path, container).with(CHUNK, chunk).to_bytes()
    }

    pub(crate) fn files(&self) -> Memory {
        self.added_to(Memory::new(), "")
    }

    pub(crate) fn added_to(&self, files: Memory, folder: &str) -> Memory {
        files
            .with(format!("{folder}{BIN}"), self.bin())
            .with(format!("{folder}{GEOMETRY}"), self.geometry.to_bytes())
    }

    pub(crate) fn read(&self) -> Reading {
        only(&self.files())
    }
}

pub(crate) trait Pointed {
    fn pointed(self) -> Value;
}

impl Pointed for Struct {
    fn pointed(self) -> Value {
        Value::pointer(self)
    }
}

pub(crate) fn placed(class: &str, name: &str, position: [f32; 3]) -> Struct {
    let mut transform = IDENTITY;
    transform[12..15].copy_from_slice(&position);
    Struct::new(class).with("name", name).with("transform", transform)
}

pub(crate) fn skin(name: &str, link: &str) -> Struct {
    Struct::new("MapSkin").with("name", name).with("mMapContainerLink", link)
}

/// A map's own bin with one skin for each link.
pub(crate) fn skins(links: &[&str]) -> Vec<u8> {
    let skins = (1..).zip(links).map(|(path, link)| (path, skin(&format!("Skin{path}"), link)));
    Bin { objects: skins.collect(), ..Bin::new() }.to_bytes()
}

pub(crate) fn all(files: &Memory) -> Vec<Reading> {
    read_all(files, &Limits::default()).unwrap()
}

pub(crate) fn only(files: &Memory) -> Reading {
    let [reading] = all(files).try_into().expect("one map");
    reading
}

/// Each finding as `severity[code]`.
pub(crate) fn verdict(reading: &Reading) -> Vec<String> {
    reading.report.findings.iter().map(|finding| format!("{}[{}]", finding.severity, finding.code)).collect()
}

pub(crate) const CLEAN: [&str; 0] = [];

/// The one finding of a reading, which must have that code.
#[track_caller]
pub(crate) fn sole(reading: &Reading, code: &Code) -> Finding {
    match reading.report.findings.as_slice() {
        [finding] if finding.is(code) => finding.clone(),
        others => panic!("expected only {}, got {others:#?}", code.name),
    }
}

/// The bytes of a file from a finding's place on.
pub(crate) fn bytes_at<'a>(files: &'a Memory, finding: &Finding) -> &'a [u8] {
    let Position::Offset(offset) = finding.place.position else { panic!("{finding} has no offset") };
    &files.get(&finding.place.file).unwrap()[offset as usize..]
}

pub(crate) const INFO: &str = r#"{"Name": "Dusk", "Author": "A", "Version": "1.0.0", "Description": ""}"#;
