//! The bin: the container, its two chunks and the materials.

use mapwright_testkit::league::bin::{Bin, Struct, Value};
use mapwright_testkit::league::mapgeo::IDENTITY;
use mapwright_testkit::league::material::Material;

use super::layout::{BASE, Point, SIZE, Surface, TOWERS, opposite};
use super::{GRID_PATH, MAP_PATH, textures};

const LANTERN: &str = "Bridge_Lantern";
/// An address mode.
const MIRROR: u32 = 2;

pub(super) fn bin() -> Bin {
    let chunks = [("Gameplay", gameplay()), ("Ambience", ambience())];
    let chunk_path = |name: &str| format!("Maps/MapGeometry/Map90/Chunks/{name}");
    let links = chunks.iter().map(|(name, _)| (Value::hash(*name), Value::link(chunk_path(name))));
    let container = Struct::new("MapContainer")
        .with("mapPath", MAP_PATH)
        .with("components", Value::list(components().map(Value::pointer)))
        .with("boundsMax", [SIZE, SIZE])
        .with("chunks", Value::map(links));
    let mut bin = Bin::new().with(MAP_PATH, container);
    for (name, items) in chunks {
        let keyed = (0..)
            .zip(items)
            .map(|(n, item): (u32, _)| (Value::hash(format!("{name}{n}")), Value::pointer(item)));
        bin =
            bin.with(chunk_path(name), Struct::new("MapPlaceableContainer").with("items", Value::map(keyed)));
    }
    Surface::ALL.into_iter().fold(bin, |bin, surface| bin.with(surface.material(), material(surface)))
}

fn components() -> [Struct; 3] {
    let channels = Value::map([(Value::hash(LANTERN), Value::U8(0))]);
    [
        Struct::new("MapSunProperties")
            .with("sunDirection", [-0.48, 0.8, 0.36])
            .with("sunColor", [1.0, 0.96, 0.88, 1.0]),
        Struct::new("MapBakeProperties").with("StationaryLightChannelAssignments", channels),
        Struct::new("MapNavGrid").with("NavGridPath", GRID_PATH),
    ]
}

fn gameplay() -> Vec<Struct> {
    let mut items = Vec::new();
    for (team, is_far) in [("Blue", false), ("Red", true)] {
        let own = |point| if is_far { opposite(point) } else { point };
        items.push(placed("MapLocator", &format!("{team}_Spawn"), own(BASE), 20.0));
        for (number, tower) in (1..).zip(TOWERS) {
            items.push(placed("GdsMapObject", &format!("{team}_Tower{number}"), own(tower), 10.0));
        }
    }
    items
}

fn ambience() -> Vec<Struct> {
    vec![
        placed("MapDynamicPointLight", LANTERN, [SIZE / 2.0; 2], 250.0)
            .with("type", 0_u8)
            .with("radius", 600.0),
        placed("MapAudio", "Weir", [1200.0, 2820.0], 0.0).with("EventName", "Play_sfx_Millrace_Weir"),
        placed("MapAudio", "Mill_Wheel", [2800.0, 1180.0], 0.0).with("EventName", "Play_sfx_Millrace_Wheel"),
    ]
}

fn placed(class: &str, name: &str, [x, z]: Point, height: f32) -> Struct {
    let mut transform = IDENTITY;
    transform[12..15].copy_from_slice(&[x, height, z]);
    Struct::new(class).with("transform", transform).with("name", name)
}

fn material(surface: Surface) -> Struct {
    let ([red, green, blue, _], is_brush) = (surface.look().1, surface == Surface::Brush);
    let material = Material {
        address: if surface == Surface::Water { [MIRROR; 2] } else { [0; 2] },
        tint: Some([red, green, blue].map(|part| part * 0.55)),
        cutoff: is_brush.then_some(0.3),
        two_sided: is_brush,
        ..Material::new(&format!("ASSETS/Maps/KitPieces/Millrace/{}", textures::name(surface)))
    };
    material.to_struct(&surface.material())
}
