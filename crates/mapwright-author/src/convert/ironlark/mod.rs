//! A drawn map made walkable: colliders, spawn points, the sun and the two manifests.

mod colliders;
mod field;
mod site;
mod spawns;
mod thin;

use mapwright_diagnostic::Finding;
use mapwright_gltf::{Detail, Scene};
use mapwright_ironlark::codes::{COLLIDER_FLOATING, FLOOR_NOT_SOLID};
use mapwright_ironlark::walk::{Body, Ground};
use mapwright_ironlark::{Reading, is_collider, walk_meshes};
use mapwright_manifest::ironlark::{MapManifest, ModManifest, Version};
use mapwright_source::Memory;

use self::field::Field;
use self::site::Site;
use super::{Converted, Error, Input, Limits, Options, Target, World};

const LEVEL: &str = "level.glb";
/// How often floors are made solid, each of which may lead to more that are not.
const ROUNDS: usize = 4;
const STRAYING: &str =
    "collision for some floors, which light colliders cannot follow at this scale; `check` shows them";

pub(super) fn convert(input: Input, options: &Options, limits: &Limits) -> Result<Converted<Memory>, Error> {
    let mut world = World::new(input, Target::Ironlark, options, limits)?;
    #[cfg(feature = "league")]
    let mut materials = Vec::new();
    let site = match input {
        #[cfg(feature = "coilbox")]
        Input::Coilbox { map, source } => {
            let terrain = super::coilbox::draw(map, source, &mut world)?;
            Site::of_coilbox(map, &terrain, &drawn(&world)?, &world)?
        }
        #[cfg(feature = "league")]
        Input::League(reading) | Input::TexturedLeague(reading, _) => {
            materials.extend(super::league::draw(reading, options.layer, &mut world)?);
            Site::of_league(reading, &drawn(&world)?, &world)?
        }
    };
    let solid = colliders::add(&site, &mut world)?;

    let mut about = ModManifest::new(Version::new(0, 1, 0));
    about.description = Some(site.description.clone());
    let files = Memory::new().with(ModManifest::FILE, about.to_toml());
    let (mut value, mut reading) = checked(files.clone(), &site, &solid, &world)?;
    for _ in 0..ROUNDS {
        let before = world.glb.clone();
        if !colliders::fill_holes(&reading, &mut world)? {
            break;
        }
        let filled = checked(files.clone(), &site, &solid, &world)?;
        if refusal(&filled.1).is_some() || hole_area(&filled.1) >= hole_area(&reading) {
            world.glb = before;
            break;
        }
        (value, reading) = filled;
    }
    // Textures come last, so that the rounds above need not copy them.
    #[cfg(feature = "league")]
    let is_textured = super::league::add_textures(&materials, input, options, &mut world)?;
    #[cfg(not(feature = "league"))]
    let is_textured = false;
    value.insert(LEVEL, world.glb.into_bytes()?);
    if is_textured {
        drop(reading);
        reading = check(&value, limits)?;
    }
    if let Some(finding) = refusal(&reading) {
        return Err(Error::Check(finding.message.clone()));
    }
    if !reading.report.findings.is_empty() {
        world.left_out.push(STRAYING.into());
    }
    Ok(Converted { value, scale: world.scale, left_out: world.left_out })
}

/// The first finding, but for those that no light collider avoids on a map of many kilometres.
fn refusal(reading: &Reading) -> Option<&Finding> {
    let mut findings = reading.report.findings.iter();
    findings.find(|finding| ![FLOOR_NOT_SOLID.name, COLLIDER_FLOATING.name].contains(&finding.code))
}

fn hole_area(reading: &Reading) -> f64 {
    reading.walk.iter().flat_map(|walk| &walk.holes).map(|hole| hole.area).sum()
}

/// What has been drawn, in metres.
fn drawn(world: &World) -> Result<Scene, Error> {
    let file = Memory::new().with(LEVEL, world.glb.clone().into_bytes()?);
    mapwright_gltf::read(&file, LEVEL, Detail::Shape, &world.limits.geometry)?.scene.ok_or(Error::NoGround)
}

/// The files with `map.toml`, and what Ironlark's check says of them with the level.
fn checked(files: Memory, site: &Site, solid: &Field, world: &World) -> Result<(Memory, Reading), Error> {
    let (mut files, limits) = (files.with(LEVEL, world.glb.clone().into_bytes()?), world.limits);
    let walk = mapwright_ironlark::Limits::default().walk;
    let scene =
        mapwright_gltf::read(&files, LEVEL, Detail::Shape, &limits.geometry)?.scene.ok_or(Error::NoGround)?;
    let ground = Ground::new(&walk_meshes(&scene, is_collider).0, &Body::default(), &walk).ok();
    let mut map = MapManifest::new(LEVEL);
    (map.spawn_points, map.environment) = (spawns::choose(site, solid, ground.as_ref()), site.environment);
    drop((scene, ground));

    let mut check_with = |map: &MapManifest| {
        files.insert(MapManifest::FILE, map.to_toml());
        check(&files, limits)
    };
    let mut reading = check_with(&map)?;
    if reading.spawn_points.iter().any(|point| point.fault.is_some()) {
        spawns::lower(&mut map.spawn_points, &reading.spawn_points);
        reading = check_with(&map)?;
    }
    files.remove(LEVEL);
    Ok((files, reading))
}

fn check(files: &Memory, limits: &Limits) -> Result<Reading, Error> {
    let mut ironlark = mapwright_ironlark::Limits::default();
    ironlark.geometry = limits.geometry.clone();
    Ok(mapwright_ironlark::read(files, &["workshop", "author", "mod"], &ironlark)?)
}
