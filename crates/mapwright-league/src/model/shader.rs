//! What is known of a shader from the hash of its path, which is all that a material's bin holds.

use std::collections::HashSet;
use std::sync::LazyLock;

use mapwright_container::NameHash;

/// Where the `DefaultEnv` shaders lie today, and where they lay in 2021.
const FAMILIES: [&str; 2] = ["Shaders/StaticMesh/DefaultEnv", "Shaders/Environment/DefaultEnv"];
/// A name goes on with some of these, as `DefaultEnv_Flat_AlphaTest_DoubleSided` does. The first four are in
/// shipped bins. The others are likely words, and a wrong one costs nothing.
const WORDS: [&str; 16] = [
    "Flat",
    "AlphaTest",
    "DoubleSided",
    "BakedTerrain",
    "BlendAndReflection",
    "Colorblend",
    "ColorMult",
    "Emissive",
    "Glass",
    "Glow",
    "Metal",
    "Overlay",
    "PlanarReflection",
    "Rotate",
    "Skybox",
    "Transition",
];

/// Whether it is a `DefaultEnv` shader, for which a `TintColor` of 0.5 changes nothing.
pub(super) fn doubles_tint(shader: NameHash) -> bool {
    // The three that nearly every material uses spare the making of the table.
    const COMMON: [u32; 3] = [0xb965_c5a4, 0xeff0_8973, 0x0d73_b842];
    static ALL: LazyLock<HashSet<NameHash>> = LazyLock::new(|| {
        let mut all = HashSet::new();
        FAMILIES.iter().for_each(|family| add(&mut (*family).to_owned(), 3, &mut all));
        all
    });
    COMMON.contains(&shader.0) || ALL.contains(&shader)
}

/// Adds the path, and each that goes on with up to so many more words.
fn add(path: &mut String, words: u32, all: &mut HashSet<NameHash>) {
    all.insert(NameHash::of(path));
    let len = path.len();
    for word in WORDS.into_iter().filter(|_| words > 0) {
        path.extend(["_", word]);
        add(path, words - 1, all);
        path.truncate(len);
    }
}
