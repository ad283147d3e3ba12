use std::collections::BTreeMap;

use mapwright_core::LimitError;
use mapwright_diagnostic::quote;
use mapwright_gltf::{Node, Scene, SideFileKind};
use mapwright_ironlark::{Map, Reading, is_collider};
use mapwright_manifest::ironlark::{MapManifest, ModManifest};
use mapwright_source::Source;

use super::changes::{Changes, by_key, contents, token, unequal, unordered, verb};
use super::{Diff, Error, Limits};

/// Exporting again moves corners by rounding errors, so they are compared to a millimetre.
const STEPS_PER_METRE: f64 = 1000.0;

struct Side<'a> {
    map: &'a Map,
    scene: &'a Scene,
    about: ModManifest,
}

impl<'a> Side<'a> {
    fn new(
        side: &'static str,
        reading: &'a Reading,
        source: &dyn Source,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let broken = || Error::broken(side, &reading.report);
        let (map, scene) = reading.map.as_ref().zip(reading.scene.as_ref()).ok_or_else(broken)?;
        if scene.nodes.iter().map(|node| scene.triangle_count(node)).sum::<u64>() > limits.max_triangles {
            return Err(LimitError::new(limits.max_triangles, "triangles").named("max_triangles").into());
        }
        let about = source
            .read(ModManifest::FILE, limits.max_file_bytes)
            .map_err(|error| error.limit_named("max_file_bytes"))?;
        let about = ModManifest::parse(ModManifest::FILE, &about).value;
        Ok(Self { map, scene, about: about.ok_or_else(broken)? })
    }

    fn holds_geometry(&self, name: &str) -> bool {
        name == self.map.geometry || self.names(name, SideFileKind::Buffer)
    }

    fn names(&self, name: &str, kind: SideFileKind) -> bool {
        self.scene.side_files.iter().any(|file| file.kind == kind && file.found.as_deref() == Some(name))
    }
}

pub(super) fn compare(
    readings: [&Reading; 2],
    sources: [&dyn Source; 2],
    limits: &Limits,
) -> Result<Diff, Error> {
    let sides = [
        Side::new("old", readings[0], sources[0], limits)?,
        Side::new("new", readings[1], sources[1], limits)?,
    ];
    let [before, after] = [0, 1].map(|side| contents(sources[side], &readings[side].needed_files, limits));
    let files = [before?, after?];
    let (mut manifests, mut world, mut other) = (Changes::default(), Changes::default(), Changes::default());
    compare_manifests(&sides, &mut manifests, &mut other);
    compare_scenes(sides.each_ref().map(|side| side.scene), &mut world, &mut other);

    let is_explained = !world.is_empty();
    for (&name, old, new) in unequal(&files) {
        let label = format!("files {}", verb(old, new));
        if [MapManifest::FILE, ModManifest::FILE].contains(&name) {
            other.add(&label, quote(name));
        } else if sides.iter().any(|side| side.names(name, SideFileKind::Image)) {
            other.add(&format!("textures {}", verb(old, new)), quote(name));
        } else if !sides.iter().any(|side| side.holds_geometry(name)) {
            world.add(&label, quote(name));
        } else if sides.iter().any(|side| !side.map.is_complete) {
            world.add("files with meshes that this build cannot decode, which may differ", quote(name));
        } else if !is_explained {
            other.add(
                &format!(
                    "geometry {label}, with the same shapes and colours; embedded textures are not compared"
                ),
                quote(name),
            );
        }
    }

    let [old, new] = sides.each_ref().map(|side| &side.about.version);
    let mut version = Changes::default();
    if old == new && files[0] != files[1] {
        version.say(format!("the content changed, but the version is still {old}"));
        version.say("the game would let players of the two join each other; raise `version` in mod.toml");
    } else {
        version.value("joiners need the host's version, which changed", [old, new]);
    }
    let caveat = if old == new && files[0] != files[1] {
        format!(", and both are version {old}")
    } else {
        String::new()
    };
    let sections = [
        manifests.section("Manifests", true),
        world.section("Geometry and other content", true),
        version.section("Version", false),
        other.section("Other changes", false),
    ];
    Ok(Diff::new(sections, &caveat))
}

fn compare_manifests(sides: &[Side<'_>; 2], play: &mut Changes, other: &mut Changes) {
    let (maps, [old, new]) =
        (sides.each_ref().map(|side| side.map), sides.each_ref().map(|side| &side.about));
    let spawns = maps
        .map(|map| map.spawn_points.iter().map(|spawn| (spawn.position, spawn.yaw)).enumerate().collect());
    for (index, from, to) in unequal::<usize, ([f64; 3], f64)>(&spawns) {
        let places =
            [from, to].into_iter().flatten().map(|(position, yaw)| format!("{position:?} at yaw {yaw}"));
        let places = places.collect::<Vec<_>>().join(" → ");
        play.add(
            &format!("spawn points {}", verb(from, to)),
            format_args!("number {} ({places})", index + 1),
        );
    }
    let suns = maps.map(|map| &map.environment);
    play.value("sun_direction", suns.map(|sun| format!("{:?}", sun.sun_direction)));
    play.value("sun_illuminance", suns.map(|sun| sun.sun_illuminance));
    play.value("shadows", suns.map(|sun| sun.shadows));
    play.sets("needs", &[old.needs.clone(), new.needs.clone()], ToString::to_string);
    play.value("whether it is a pack", [old.is_pack, new.is_pack]);
    if old.declares != new.declares {
        play.say("[declares] changed");
    }
    if let [Some(old), Some(new)] = maps.map(|map| map.id.as_ref()) {
        other.value("the id", [old, new]);
    }
    other.value(
        "the description",
        [old, new].map(|about| quote(about.description.as_deref().unwrap_or_default())),
    );
}

fn compare_scenes(scenes: [&Scene; 2], play: &mut Changes, other: &mut Changes) {
    type Token = fn(&Scene, &Node) -> Option<u64>;
    let kinds: [(&str, Token); 3] = [
        ("colliders", |scene, node| is_collider(node).then(|| shape(scene, node))),
        ("visual objects", |scene, node| {
            paint(scene, node).filter(|_| !is_collider(node)).map(|paint| token((paint, shape(scene, node))))
        }),
        ("lights", |_, node| node.light.as_ref().map(|light| token(format!("{light:?} {:?}", node.world)))),
    ];
    for (noun, token) in kinds {
        let named: [BTreeMap<&str, u64>; 2] = scenes.map(|scene| {
            by_key(scene.nodes.iter().filter_map(|node| Some((node.name.as_str(), token(scene, node)?))))
        });
        if unordered(named[0].values().copied()) != unordered(named[1].values().copied()) {
            play.sets(noun, &named, |name| quote(name));
        } else if named[0] != named[1] {
            other.say(format!("the {noun} have other names, and are otherwise the same"));
        }
    }
}

/// The node's triangles in the world, in any order.
fn shape(scene: &Scene, node: &Node) -> u64 {
    unordered(scene.triangles(node).map(|corners| {
        let mut corners = corners.map(|corner| corner.map(|along| (along * STEPS_PER_METRE).round() as i64));
        corners.sort_unstable();
        token(corners)
    }))
}

/// The colours of the node's mesh, if it has one.
fn paint(scene: &Scene, node: &Node) -> Option<u64> {
    let primitives = &scene.meshes.get(node.mesh?.index())?.primitives;
    let materials =
        primitives.iter().filter_map(|primitive| scene.materials.get(primitive.material()?.index()));
    Some(unordered(materials.map(|material| token(material.base_color.map(f32::to_bits)))))
}
