//! Whether the vertices of each mesh are numbers, and lie in the box by which the game culls it.

use std::collections::HashMap;

use mapwright_container::mapgeo::{Attribute, Bounds, MapGeo, Meaning, Mesh};
use mapwright_diagnostic::{Finding, Group, Place, Report};

use super::{at_mesh, transformed};
use crate::codes;

/// By how much a vertex may stick out through rounding: so many units, and this part of its coordinates.
const SLACK: (f32, f32) = (1.0, 0.001);

/// The vertices that lie furthest along each axis, the least ones first. `Err` is the first that is not finite.
type Extremes = Result<[[f32; 3]; 6], usize>;

/// A turned mesh is judged by its six outermost vertices, so that meshes that share a buffer cost nothing.
pub(crate) fn check(name: &str, len: usize, geometry: &MapGeo<'_>, report: &mut Report) {
    let (mut known, mut budget) = (HashMap::new(), len);
    let (mut not_finite, mut wrong, mut left) = (Group::default(), Group::default(), 0);
    for mesh in geometry.meshes() {
        let Some(positions) = geometry.attribute(&mesh, Meaning::Position).filter(|all| !all.is_empty())
        else {
            continue;
        };
        let key = (mesh.first_declaration, mesh.vertex_count, Vec::from_iter(mesh.vertex_buffers()));
        // Only meshes that read one buffer in many ways can have more vertices than the file has bytes.
        if !known.contains_key(&key) {
            let Some(rest) = budget.checked_sub(positions.len()) else {
                left += 1;
                continue;
            };
            budget = rest;
        }
        let finding = |code, message: String| {
            at_mesh(Finding::new(code, Place::offset(name, mesh.offset), message), &mesh)
        };
        let not_a_number = |what: String| {
            let help = "find the broken object in your modelling program, and export it again";
            finding(&codes::MESH_NOT_FINITE, format!("mesh {} has {what}", mesh.index)).with_help(help)
        };
        match *known.entry(key).or_insert_with(|| extremes(positions)) {
            Err(vertex) => not_finite
                .add(|| not_a_number(format!("positions that are not finite, first at vertex {vertex}"))),
            Ok(_) if !mesh.transform.iter().all(|number| number.is_finite()) => {
                not_finite.add(|| not_a_number("a transform that is not finite".to_owned()));
            }
            Ok(points) => {
                if let Some(fault) = fault_of(&mesh, points) {
                    let help = "have the exporter work out the bounding boxes again, or the game may not draw the mesh";
                    wrong.add(|| {
                        finding(&codes::MESH_BOX_WRONG, format!("the box of mesh {} {fault}", mesh.index))
                            .with_help(help)
                    });
                }
            }
        }
    }
    report.findings.extend([not_finite, wrong].into_iter().filter_map(|group| group.finish("mesh")));
    if left > 0 {
        report
            .unchecked
            .push(format!("the positions of {left} meshes that overlap in their buffers were not checked"));
    }
}

fn extremes(positions: Attribute<'_>) -> Extremes {
    let mut found = [positions.get(0).unwrap_or_default(); 6];
    let (mut min, mut max) = (found[0], found[0]);
    for (vertex, point) in positions.iter::<3>().enumerate() {
        // Most vertices are inside, and one that is not a number never is.
        if vertex > 0 && (0..3).all(|axis| (min[axis] <= point[axis]) & (point[axis] <= max[axis])) {
            continue;
        }
        if !point.iter().all(|along| along.is_finite()) {
            return Err(vertex);
        }
        for axis in 0..3 {
            if point[axis] < min[axis] {
                (min[axis], found[axis]) = (point[axis], point);
            } else if point[axis] > max[axis] {
                (max[axis], found[3 + axis]) = (point[axis], point);
            }
        }
    }
    Ok(found)
}

/// What is wrong with a mesh's box, to follow "the box of mesh 3".
fn fault_of(mesh: &Mesh<'_>, local: [[f32; 3]; 6]) -> Option<String> {
    let Bounds { min, max } = mesh.bounds;
    if min == [f32::INFINITY; 3] && max == [f32::NEG_INFINITY; 3] {
        return Some("runs from +infinity to -infinity, so it holds nothing".to_owned());
    }
    let is_held = |points: &[[f32; 3]; 6], axis: usize| {
        points.iter().all(|point| {
            let slack = SLACK.0 + SLACK.1 * point.iter().fold(0.0, |most, along| along.abs().max(most));
            min[axis] - slack <= point[axis] && point[axis] <= max[axis] + slack
        })
    };
    // The box of a mesh with a region is not yet transformed, unless an exporter has done that.
    let world = local.map(|point| transformed(&mesh.transform, point));
    let points = if mesh.region.is_some() { local } else { world };
    let outside: Vec<_> = (0..3).filter(|&axis| !is_held(&points, axis)).collect();
    if outside.is_empty() || (0..3).all(|axis| is_held(&world, axis)) {
        return None;
    }
    let spans = |ends: &dyn Fn(usize) -> (f32, f32)| {
        let span =
            |&axis: &usize| format!("{} {:.0} to {:.0}", ["X", "Y", "Z"][axis], ends(axis).0, ends(axis).1);
        outside.iter().map(span).collect::<Vec<_>>().join(", ")
    };
    let reach = |axis: usize| {
        let along = points.map(|point| point[axis]);
        (along.into_iter().fold(f32::INFINITY, f32::min), along.into_iter().fold(f32::NEG_INFINITY, f32::max))
    };
    Some(format!(
        "({}) does not hold its vertices ({})",
        spans(&|axis| (min[axis], max[axis])),
        spans(&reach)
    ))
}
