//! Surfaces that are drawn like a floor, and on which nobody expects to stand.

use mapwright_gltf::{Alpha, Primitive};

use crate::{Node, Scene};

const LIQUIDS: [&str; 16] = [
    "acid", "cloud", "clouds", "fog", "lake", "lava", "liquid", "magma", "mist", "ocean", "pond", "puddle",
    "river", "sea", "slime", "water",
];
/// Words for what may be a liquid or its basin, and for plants. Either is more likely to be passable than forgotten.
const SOFT: [&str; 14] = [
    "bush", "canal", "canopy", "crown", "foliage", "hedge", "leaves", "marsh", "moat", "pool", "stream",
    "swamp", "tree", "trees",
];
/// Words that make a thing of it, as in `river_bank`.
const THINGS: [&str; 34] = [
    "bank", "barrel", "bed", "bottom", "bridge", "cliff", "crate", "deck", "dock", "fence", "floor", "gate",
    "grate", "ground", "house", "island", "jetty", "mill", "path", "pier", "pipe", "platform", "road",
    "rock", "rocks", "sand", "shore", "side", "stone", "tank", "terrain", "tower", "wall", "wheel",
];

/// Whether a part of a node is water, lava, fog or the like, by the English name of the object or of its material.
pub fn is_liquid(scene: &Scene, node: &Node, primitive: &Primitive) -> bool {
    is_named(scene, node, primitive, &LIQUIDS)
}

/// Whether a player can tell that it is not solid: it is a liquid or a plant, or lets what lies behind it show through.
pub(crate) fn looks_passable(scene: &Scene, node: &Node, primitive: &Primitive) -> bool {
    let material = primitive.material().map(|material| &scene[material]);
    material.is_some_and(|it| it.alpha == Alpha::Blend && it.base_color[3] < 1.0)
        || is_liquid(scene, node, primitive)
        || is_named(scene, node, primitive, &SOFT)
}

fn is_named(scene: &Scene, node: &Node, primitive: &Primitive, kinds: &[&str]) -> bool {
    names(&node.name, kinds)
        || primitive.material().is_some_and(|material| names(&scene[material].name, kinds))
}

fn names(name: &str, kinds: &[&str]) -> bool {
    // Blender allows no longer name, and a file could ask for a long one a million times.
    let name = &name.as_bytes()[..name.len().min(255)];
    let words = name.chunk_by(|a, b| {
        a.is_ascii_alphabetic() && b.is_ascii_lowercase() || a.is_ascii_uppercase() && b.is_ascii_uppercase()
    });
    let has = |list: &[&str]| {
        words.clone().any(|word| list.iter().any(|listed| word.eq_ignore_ascii_case(listed.as_bytes())))
    };
    has(kinds) && !has(&THINGS)
}

#[test]
fn a_liquid_is_a_whole_word_without_a_thing_beside_it() {
    for name in ["sea", "Water.001", "M_Lava_02", "deepWaterPlane", "OCEAN"] {
        assert!(names(name, &LIQUIDS), "{name}");
    }
    for name in ["seat", "research", "river_bank", "WaterTower", "Plane", ""] {
        assert!(!names(name, &LIQUIDS), "{name}");
    }
}
