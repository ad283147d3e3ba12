//! The Ironlark sample: a fishing village on an islet, with a causeway to its lighthouse.

mod level;
pub(super) mod solid;

use mapwright_source::Memory;

const MOD: &str = r#"[mod]
version = "1.0.0"
description = "A fishing village on an islet, with a causeway to its lighthouse."
"#;

const MAP: &str = r#"[map]
gltf = "lantern-isle.glb"
spawn_points = [
    { position = [-6.0, 2.0, 5.5], yaw = 0.0 },     # the square, facing the well
    { position = [-6.0, 1.8, 27.0], yaw = 0.0 },    # the end of the jetty
    { position = [23.5, 2.0, -11.0], yaw = 120.0 }, # below the lighthouse
    { position = [-22.0, 2.0, -1.0], yaw = 270.0 }, # the edge of the wood
]

[environment]
sun_direction = [-0.5, -0.7, 0.3]
sun_illuminance = 12000.0
shadows = true
"#;

const SERVER: &str = "[session]\nmap = \"mapwright:lantern-isle\"\n";

/// Its files, by their paths below `docs/samples/ironlark`.
pub(super) fn files() -> crate::Result<Memory> {
    let in_mod = |name: &str| format!("workshop/mapwright/lantern-isle/{name}");
    Ok(Memory::new()
        .with("config/server.toml", SERVER)
        .with(in_mod("mod.toml"), MOD)
        .with(in_mod("map.toml"), MAP)
        .with(in_mod("lantern-isle.glb"), level::build()?))
}
