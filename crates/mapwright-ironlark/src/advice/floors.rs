//! Floors that are drawn and not solid, and solid ones that are not where they are drawn.

use std::collections::BTreeSet;

use mapwright_diagnostic::{Finding, Group, Place, Value, count};
use mapwright_walk::{Floating, Hole};

use super::{Objects, in_blender, rounded, short_name};
use crate::codes::{COLLIDER_FLOATING, FLOOR_NOT_SOLID};
use crate::{Node, Scene};

/// `drawn` has the node of each mesh that the holes name.
pub(crate) fn on_holes(file: &str, scene: &Scene, holes: &[Hole], drawn: &[&Node]) -> Option<Finding> {
    let objects = Objects { file, scene };
    let nodes = |hole: &Hole| {
        let mut seen = BTreeSet::new();
        hole.meshes.iter().map(|&mesh| drawn[mesh]).filter(|node| seen.insert(node.index)).collect::<Vec<_>>()
    };
    let group = Group::of(holes, |hole| {
        let (nodes, position) = (nodes(hole), hole.position.map(rounded));
        let others = if nodes.len() > 1 {
            format!(" and {}", count(nodes.len() - 1, "more object"))
        } else {
            String::new()
        };
        let fall = hole.depth.map_or("out of the level".to_owned(), |depth| format!("{} m", rounded(depth)));
        let area = if hole.area < 10.0 { (hole.area * 10.0).round() / 10.0 } else { hole.area.round() };
        let message = format!(
            "a player can walk onto {}{others} at {}, and falls {fall}: about {area} m² of floor is not solid",
            objects.label(nodes[0]),
            in_blender(position),
        );
        Finding::new(&FLOOR_NOT_SOLID, Place::file(file), message)
            .with_help("cover the floor with a `col_` plane or box, or put a `col_` wall in front of it; if it is water, name it `water`")
            .with_data("position", position)
            .with_data("area", area)
            .with_data("object", short_name(nodes[0]))
    });
    let mut seen = BTreeSet::new();
    let names = holes.iter().flat_map(nodes).filter(|node| seen.insert(node.index)).map(|node| &node.name);
    let finding = group.finish("place")?.with_data("objects", names.collect::<Value>());
    Some(
        finding
            .with_data("positions", holes.iter().map(|hole| hole.position.map(rounded)).collect::<Value>()),
    )
}

/// `solid` and `drawn` have the node of each mesh.
pub(crate) fn on_floating(
    file: &str,
    scene: &Scene,
    floating: &[Floating],
    solid: &[&Node],
    drawn: &[&Node],
) -> Option<Finding> {
    let (objects, mut seen) = (Objects { file, scene }, BTreeSet::new());
    let cases: Vec<_> = floating.iter().filter(|case| seen.insert(solid[case.mesh].index)).collect();
    let group = Group::of(&cases, |case| {
        let (collider, below, gap) =
            (objects.label(solid[case.mesh]), objects.label(drawn[case.above]), rounded(case.gap));
        let message = format!(
            "{collider} at {} is {gap} m above the drawn {below}, so a player walks on air",
            in_blender(case.position)
        );
        Finding::new(&COLLIDER_FLOATING, Place::file(file), message)
            .with_help("move the collider down to what is drawn; a parent that only one of the two has may have moved it")
            .with_data("position", case.position.map(rounded))
            .with_data("gap", gap)
    });
    let finding = group
        .finish("collider")?
        .with_data("objects", cases.iter().map(|case| &solid[case.mesh].name).collect::<Value>());
    Some(
        finding
            .with_data("positions", cases.iter().map(|case| case.position.map(rounded)).collect::<Value>()),
    )
}
