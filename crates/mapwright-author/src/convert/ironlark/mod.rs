//! A drawn map made walkable: colliders, spawn points, the sun and the two manifests.

mod colliders;
mod field;
mod site;
mod spawns;
mod thin;

use mapwright_gltf::{Detail, Scene};
use mapwright_manifest::ironlark::{MapManifest, ModManifest, Version};
use mapwright_source::Memory;

use self::site::Site;
use super::{Converted, Error, Input, Limits, Options, Target, World};

const LEVEL: &str = "level.glb";

pub(super) fn convert(input: Input, options: &Options, limits: &Limits) -> Result<Converted<Memory>, Error> {
    let mut world = World::new(input, Target::Ironlark, options, limits)?;
    let site = match input {
        #[cfg(feature = "coilbox")]
        Input::Coilbox { map, source } => {
            let terrain = super::coilbox::draw(map, source, &mut world)?;
            Site::of_coilbox(map, &terrain, &drawn(&world)?, &world)?
        }
        #[cfg(feature = "league")]
        Input::League(reading) => {
            super::league::draw(reading, options.layer, &mut world)?;
            Site::of_league(reading, &drawn(&world)?, &world)?
        }
    };
    let solid = colliders::add(&site, &mut world)?;

    let mut map = MapManifest::new(LEVEL);
    (map.spawn_points, map.environment) = (spawns::choose(&site, &solid), site.environment);
    let mut about = ModManifest::new(Version::new(0, 1, 0));
    about.description = Some(site.description);
    let files = Memory::new().with(ModManifest::FILE, about.to_toml()).with(LEVEL, world.glb.into_bytes()?);
    Ok(Converted { value: checked(files, map, limits)?, scale: world.scale, left_out: world.left_out })
}

/// What has been drawn, in metres.
fn drawn(world: &World) -> Result<Scene, Error> {
    let file = Memory::new().with(LEVEL, world.glb.clone().into_bytes()?);
    mapwright_gltf::read(&file, LEVEL, Detail::Shape, &world.limits.geometry)?.scene.ok_or(Error::NoGround)
}

/// The files with their `map.toml`, if Ironlark's check has nothing to say of them.
fn checked(mut files: Memory, mut map: MapManifest, limits: &Limits) -> Result<Memory, Error> {
    let mut ironlark = mapwright_ironlark::Limits::default();
    ironlark.geometry = limits.geometry.clone();
    let mut check = |map: &MapManifest| {
        files.insert(MapManifest::FILE, map.to_toml());
        mapwright_ironlark::read(&files, &["workshop", "author", "mod"], &ironlark)
    };
    let mut reading = check(&map)?;
    if !reading.report.findings.is_empty() {
        spawns::lower(&mut map.spawn_points, &reading.spawn_points);
        reading = check(&map)?;
    }
    reading.report.findings.into_iter().next().map_or(Ok(files), |finding| Err(Error::Check(finding.message)))
}
