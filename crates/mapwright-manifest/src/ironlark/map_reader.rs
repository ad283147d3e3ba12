//! The rules of `map.toml`.

use std::f64::consts::FRAC_PI_2;

use mapwright_diagnostic::{Finding, Group, count};
use toml_edit::Value;

use super::codes::{SUN_DIRECTION, SUN_ILLUMINANCE, YAW_IN_RADIANS, YAW_OMITTED};
use super::path::read_gltf_path;
use super::reader::{Node, Reader, Table};
use super::repair::Repair;
use super::stray::Stray;
use super::{Environment, MapManifest, SpawnPoint, Version};

const MAP_KEYS: &[&str] = &["gltf", "spawn_points"];
const ENVIRONMENT_KEYS: &[&str] = &["sun_direction", "sun_illuminance", "shadows"];
/// Where authors put the spawn points, the right place first.
const SPAWN_LISTS: [&str; 6] = [
    "map.spawn_points",
    "map.spawns",
    "environment.spawn_points",
    "environment.spawns",
    "spawn_points",
    "spawns",
];

pub(super) fn read(reader: &mut Reader, root: &Table) -> Option<MapManifest> {
    let explain = |node: &Node| explain(root, node);
    reader.only_with(root, &["map", "environment"], explain);
    let environment = root.get("environment").and_then(|node| reader.table(&node));
    let environment = environment.map_or_else(Environment::default, |table| {
        reader.only_with(&table, ENVIRONMENT_KEYS, explain);
        read_environment(reader, &table)
    });
    let map = reader.required(root, "map", "the header `[map]`, and below it `gltf = \"level.glb\"`");
    let gltf = match map.and_then(|node| reader.table(&node)) {
        Some(map) => {
            reader.only_with(&map, MAP_KEYS, explain);
            reader.required(&map, "gltf", "`gltf = \"level.glb\"`, with the name of the geometry file")
        }
        None => root.get("gltf"),
    };
    let spawn_points = read_spawn_points(reader, root);
    let gltf = gltf?;
    reader.mark("map.gltf", &gltf);
    Some(MapManifest { gltf: read_gltf_path(reader, &gltf)?, spawn_points, environment })
}

fn explain(root: &Table, node: &Node) -> Option<Stray> {
    Some(match node.name {
        "version" => {
            let help = "remove it, and keep the version below `[mod]` in mod.toml";
            // Alone, this file cannot tell whether the version would be lost.
            let stray = Stray::new("is not read here: a map's version is that of its mod", help)
                .with_data("fix", "move-version")
                .with_repair(Repair::remove(node));
            match node.value.get_ref().as_str().filter(|text| text.parse::<Version>().is_ok()) {
                Some(version) => stray.with_data("version", version),
                None => stray,
            }
        }
        "id" => {
            let help = "remove it: the folders `workshop/<author>/<mod>/` give the id `author:mod`";
            Stray::new("is no longer read: no key sets a map's id", help).obsolete(node)
        }
        "spawns" => {
            let help = match node.path.as_str() {
                "map.spawns" => "rename it to `spawn_points`; the entries stay as they are",
                _ => "rename it to `spawn_points`, and move it below the `[map]` header",
            };
            Stray::new("is the older name of `spawn_points`", help).moving(root, node, "map.spawn_points")
        }
        "name" | "description" | "author" | "mod" => Stray::new(
            "is not read here: map.toml holds only geometry, spawn points and light",
            "remove it, or move it to `[mod]` in mod.toml",
        )
        .with_repair(Repair::remove(node)),
        "environment" => Stray::new("is a table of its own", "write the header as `[environment]`").moving(
            root,
            node,
            "environment",
        ),
        name if MAP_KEYS.contains(&name) => Stray::misplaced(root, node, "map"),
        name if ENVIRONMENT_KEYS.contains(&name) => Stray::misplaced(root, node, "environment"),
        _ => return None,
    })
}

fn read_environment(reader: &mut Reader, table: &Table) -> Environment {
    let default = Environment::default();
    let direction = table.get("sun_direction").and_then(|node| read_sun_direction(reader, &node));
    let illuminance = table.get("sun_illuminance").and_then(|node| {
        let illuminance = reader.number(&node)?;
        if illuminance < 0.0 {
            let finding = reader.about(&SUN_ILLUMINANCE, &node, "the sun's brightness is negative".into());
            reader.push(finding.with_help("write 0.0 for no sun, or about 10000.0 for daylight"));
            reader.offer(Repair::change(&node, -illuminance));
        }
        Some(illuminance)
    });
    Environment {
        sun_direction: direction.unwrap_or(default.sun_direction),
        sun_illuminance: illuminance.unwrap_or(default.sun_illuminance),
        shadows: table.get("shadows").and_then(|node| reader.boolean(&node)).unwrap_or(default.shadows),
    }
}

fn read_sun_direction(reader: &mut Reader, node: &Node) -> Option<[f64; 3]> {
    let direction = reader.vector(node, Reader::number)?;
    let (message, meant) = match direction {
        [0.0, 0.0, 0.0] => ("the sunlight has no direction", Environment::default().sun_direction),
        [_, y, _] if y > 0.0 => ("the sun shines from below the ground", direction.map(|part| 0.0 - part)),
        _ => return Some(direction),
    };
    let help = format!("give the way the light travels, with a negative y, as in `{meant:?}`");
    reader.push(reader.about(&SUN_DIRECTION, node, message.into()).with_help(help));
    reader.offer(Repair::change(node, Value::from_iter(meant)));
    Some(direction)
}

fn read_spawn_points(reader: &mut Reader, root: &Table) -> Vec<SpawnPoint> {
    let [proper, stray @ ..] = SPAWN_LISTS;
    // A stray key of another type has its finding already.
    let is_list = |node: &Node| node.value.get_ref().is_array();
    let list = root.find(proper).or_else(|| stray.iter().filter_map(|path| root.find(path)).find(is_list));
    if let Some(list) = &list {
        reader.mark(proper, list);
    }
    let (mut without_yaw, mut in_radians) = (Vec::new(), Vec::new());
    let (mut omitted, mut radians) = (Group::default(), Group::default());
    let mut kept = 0;
    let points = reader.each(list, |reader, node| {
        let table = node.as_table().or_else(|| {
            reader.mistyped(node, "a table", "write `{ position = [0.0, 2.0, 0.0], yaw = 0.0 }`")
        })?;
        reader.only_with(&table, &["position", "yaw"], |node| match node.name {
            "rotation" | "angle" | "facing" | "heading" => {
                Stray::synonym(&table, node, "yaw", "write `yaw`, with one number of degrees")
            }
            "pos" | "location" | "translation" => {
                Stray::synonym(&table, node, "position", "write `position = [x, y, z]`, with y up")
            }
            _ => None,
        });
        let position = reader.required(&table, "position", "`position = [x, y, z]`, in metres with y up");
        let position = position.and_then(|node| reader.vector(&node, Reader::number));
        let yaw = table.get("yaw").map(|node| (reader.number(&node).unwrap_or(0.0), node.value.span()));
        match &yaw {
            None if !reader.is_claimed(&table.path_of("yaw")) => {
                let message = || format!("`{}` has no `yaw`", node.path);
                omitted.add(|| Finding::new(&YAW_OMITTED, reader.place(&node.value.span()), message()));
                without_yaw.push(table.path_of("yaw"));
            }
            Some((yaw, span)) => {
                if let Some(degrees) = as_degrees(*yaw) {
                    let message =
                        || format!("the `yaw` {yaw} of `{}` seems to stand for {degrees} degrees", node.path);
                    radians.add(|| Finding::new(&YAW_IN_RADIANS, reader.place(span), message()));
                    in_radians.push((span.clone(), degrees.into()));
                }
            }
            _ => {}
        }
        let point = SpawnPoint { position: position?, yaw: yaw.map_or(0.0, |(yaw, _)| yaw) };
        reader.mark(format!("{proper}[{kept}]"), node);
        kept += 1;
        Some(point)
    });
    let number = count(without_yaw.len(), "spawn point");
    if let Some(finding) = omitted.finish_as(format!("`yaw` is left out of {number}")) {
        let help = "add `yaw = 0.0`, which is what is assumed here; the game may insist on the key";
        reader.push(finding.with_help(help).with_data("fix", "add-yaw"));
        let title = format!("add `yaw = 0.0` to {number}");
        // A `yaw` in the wrong place may be the one that is missing.
        let is_certain = !reader.has_refused("yaw");
        reader.offer(Repair::add(title, without_yaw, 0.0).certain_if(is_certain));
    }
    let number = count(in_radians.len(), "spawn point");
    if let Some(finding) = radians.finish_as(format!("`yaw` seems to be in radians in {number}")) {
        reader.push(finding.with_help("write degrees: 90.0 for 1.57, 180.0 for 3.14, 270.0 for 4.71"));
        let title = format!("change `yaw` to degrees in {number}");
        reader.offer(Repair::overwrite(title, in_radians));
    }
    points
}

/// The degrees of a yaw that is one to three quarter turns in radians.
fn as_degrees(yaw: f64) -> Option<f64> {
    let quarters =
        [1.0, 2.0, 3.0].into_iter().find(|quarters| (yaw.abs() - quarters * FRAC_PI_2).abs() < 0.003)?;
    Some(f64::copysign(quarters * 90.0, yaw))
}
