//! A map with the figures of Summoner's Rift.

use mapwright_testkit::league::bin::{Bin, Struct, Value};
use mapwright_testkit::league::mapgeo::{IDENTITY, MapGeo};
use mapwright_testkit::league::navgrid::NavGrid;
use mapwright_testkit::league::path_hash;
use mapwright_testkit::league::texture::tex_header;

pub const BIN: &str = "data/maps/mapgeometry/map11/base_srx.materials.bin";
pub const GEOMETRY: &str = "data/maps/mapgeometry/map11/base_srx.mapgeo";
pub const SKINS: &str = "data/maps/shipping/map11/map11.bin";
pub const GRID: &str = "assets/maps/navgrid/map11/aipath.aimesh_ngrid";
pub const TEXTURES: u32 = 200;
const PATH: &str = "Maps/MapGeometry/Map11/Base_SRX";
const MESHES: u32 = 586;
/// Vertices along a mesh's side.
const SIDE: u16 = 60;

/// Numbers that look random, and are the same every time.
fn noise(seed: u32) -> u32 {
    let mixed = (seed ^ seed >> 16).wrapping_mul(0x7feb_352d);
    (mixed ^ mixed >> 15).wrapping_mul(0x846c_a68b) >> 8
}

fn material_name(number: u32) -> String {
    format!("Maps/KitPieces/SRX/Materials/Ground_{}_MAT", number % TEXTURES)
}

pub fn texture_path(number: u32) -> String {
    format!("assets/maps/kitpieces/srx/textures/ground_{number}.tex")
}

/// 2048 square in BC1, with all its levels.
pub fn texture(number: u32) -> Vec<u8> {
    let blocks: u32 = (0..12).map(|level| (2048_u32 >> level).div_ceil(4).pow(2)).sum();
    let block =
        |at: u32| [0x2104_6c88 + number % 8 * 0x2000 + noise(at / 64) % 4, noise(at + number) & 0x55_5555];
    let pixels = (0..blocks).flat_map(block).flat_map(u32::to_le_bytes);
    tex_header([2048; 2], 10, true).into_iter().chain(pixels).collect()
}

/// 90 MB of rough ground, in 586 meshes and 910,000 triangles.
pub fn geometry() -> Vec<u8> {
    let mut file = MapGeo::new(18);
    // Position, normal, and two pairs of texture coordinates.
    file.declarations.push(vec![(0, 2), (2, 2), (7, 1), (14, 1)]);
    let corners = (0..SIDE * (SIDE - 1)).filter(|vertex| vertex % SIDE < SIDE - 1).take(777);
    let indices: Vec<_> =
        corners.flat_map(|at| [at, at + SIDE, at + 1, at + 1, at + SIDE, at + SIDE + 1]).collect();
    for number in 0..MESHES {
        let position = |vertex: u16| {
            let height = (noise(number << 12 | u32::from(vertex)) % 4096) as f32 / 256.0;
            let [x, z] = [vertex % SIDE, vertex / SIDE].map(f32::from);
            [(number % 24) as f32 * 590.0 + x * 10.0, height, (number / 24) as f32 * 590.0 + z * 45.0]
        };
        let positions: Vec<_> = (0..SIDE * (SIDE + 2)).map(position).collect();
        file.add_triangles(&material_name(number), &positions, &indices).first_declaration = 0;
        let vertex =
            |&[x, y, z]: &[f32; 3]| [x, y, z, y / 99.0, 0.99, 0.0, x / 590.0, z / 590.0, x / 15e3, z / 15e3];
        file.vertex_buffers[number as usize] =
            positions.iter().flat_map(vertex).flat_map(f32::to_le_bytes).collect();
    }
    file.to_bytes()
}

/// 2 MB: a material for each texture, and placed effects. `sun` is the sun's red.
pub fn bin(sun: f32) -> Vec<u8> {
    with_texture_paths(sun, |path| Value::File(path_hash(&path)))
}

/// The same as an old mod has it, with strings for paths.
pub fn outdated_bin() -> Vec<u8> {
    with_texture_paths(1.0, Value::from)
}

fn with_texture_paths(sun: f32, path: impl Fn(String) -> Value) -> Vec<u8> {
    let mut bin = Bin::new();
    for number in 0..TEXTURES {
        let sampler = Struct::new("StaticMaterialShaderSamplerDef").with("TextureName", "DiffuseTexture");
        let samplers = Value::list([sampler.with("texturePath", path(texture_path(number)))]);
        let material = Struct::new("StaticMaterialDef").with("name", material_name(number));
        bin = bin.with(material_name(number), material.with("samplerValues", samplers));
    }
    let components = [
        Struct::new("MapSunProperties").with("sunColor", [sun, 1.0, 1.0, 1.0]),
        Struct::new("MapNavGrid").with("NavGridPath", GRID),
    ];
    let container = Struct::new("MapContainer")
        .with("mapPath", PATH)
        .with("components", Value::list(components.map(Value::pointer)))
        .with("chunks", Value::map([(Value::hash("Effects"), Value::link("Effects"))]));
    bin.with(PATH, container).with("Effects", effects(16_000)).to_bytes()
}

fn effects(count: u32) -> Struct {
    let item = |key| {
        let effect =
            Struct::new("MapParticle").with("transform", IDENTITY).with("name", format!("Torch_{key}"));
        (Value::Hash(noise(key)), Value::pointer(effect.with("system", Value::link(key))))
    };
    Struct::new("MapPlaceableContainer").with("items", Value::map((1..=count).map(item)))
}

/// 4.9 MB, nearly all of it other objects than skins.
pub fn skins() -> Vec<u8> {
    let skin = Struct::new("MapSkin").with("name", "Default").with("mMapContainerLink", PATH);
    (1..=400).fold(Bin::new().with("Default", skin), |bin, path| bin.with(path, effects(110))).to_bytes()
}

pub fn grid() -> Vec<u8> {
    NavGrid::new(7, 295, 296).to_bytes()
}
