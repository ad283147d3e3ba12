//! The geometry, as a relief for each layer that differs.

use mapwright_container::mapgeo::{MapGeo, Meaning, Mesh};
use mapwright_diagnostic::{count, list};

use super::{AXES, Gates};
use crate::Options;
use crate::preview::LAST_LAYER;
use crate::preview::drawing::{Drawing, Extent, Frame, Item, Layer, Tip, brief};
use crate::preview::relief::{Budget, Light, Palette, Relief};

/// Two corners of the ground that each mesh covers. The stored boxes cannot be trusted.
pub(super) fn corners(geometry: &MapGeo<'_>) -> Vec<[f64; 2]> {
    let mut budget = Budget::small();
    let extents = geometry.meshes().filter_map(|mesh| {
        let positions = geometry.attribute(&mesh, Meaning::Position)?;
        let placed = positions.iter().map(|local| place(&mesh, local)).map(|[x, _, z]| [x, z]);
        budget.spend_on(positions.len() as u64 / 4).then(|| Extent::around(placed))?
    });
    extents.flat_map(|extent| [extent.min, extent.max]).collect()
}

fn place(mesh: &Mesh<'_>, local: [f32; 3]) -> [f64; 3] {
    let [x, y, z] = local.map(f64::from);
    let matrix = mesh.transform.map(f64::from);
    [0, 1, 2].map(|row| matrix[row] * x + matrix[4 + row] * y + matrix[8 + row] * z + matrix[12 + row])
}

pub(super) fn draw(
    drawing: &mut Drawing,
    geometry: &MapGeo<'_>,
    gates: &Gates,
    frame: &Frame,
    options: &Options,
) {
    let states: Vec<u8> =
        geometry.meshes().map(|mesh| gates.states(mesh.layers, mesh.quality, mesh.controller)).collect();
    let chosen = drawing.state;
    let shown = states.iter().filter(|&mask| mask >> chosen & 1 == 1).count();
    drawing.facts.push(format!("{shown} of {}", count(states.len(), "mesh")));

    // The chosen layer comes first, so that it has the budget and sets the colours.
    let (mut budget, mut ramp, mut done) = (Budget::new(), None, 0_u8);
    for state in std::iter::once(chosen).chain(0..=LAST_LAYER) {
        if done >> state & 1 == 1 {
            continue;
        }
        let alike = states
            .iter()
            .fold(u8::MAX, |alike, &mask| alike & if mask >> state & 1 == 1 { mask } else { !mask });
        done |= alike;
        let mut relief =
            Relief::new(frame, if state == chosen { options.detail() } else { options.detail() / 2 });
        let meshes = geometry.meshes().zip(&states).filter(|&(_, mask)| mask >> state & 1 == 1);
        let damaged =
            meshes.filter(|(mesh, _)| add(&mut relief, geometry, mesh, &mut budget).is_none()).count();
        if state == chosen && damaged > 0 {
            drawing.omissions.push(format!("left out for damage: {}", count(damaged, "mesh")));
        }
        ramp = ramp.or_else(|| relief.ramp(Palette::LAND));
        let raster = ramp.and_then(|ramp| relief.shaded(ramp, Light::CUSTOMARY));
        drawing.add(Layer { states: alike, ..Layer::new("Meshes", raster.map(Item::Raster)) });
    }
    if let Some(ramp) = ramp {
        ramp.explain(drawing, AXES.unit);
    }
    drawing.omissions.extend(budget.omission());
}

/// `None` if the mesh's positions or indices cannot be had. A triangle with a bad index is passed over.
fn add(relief: &mut Relief, geometry: &MapGeo<'_>, mesh: &Mesh<'_>, budget: &mut Budget) -> Option<()> {
    let (positions, indices) = (geometry.attribute(mesh, Meaning::Position)?, geometry.indices(mesh)?);
    let corner = |index: u16| positions.get(index.into()).map_or([f64::NAN; 3], |local| place(mesh, local));
    if budget.spend_on(1) {
        relief.add(indices.triangles().map(|triangle| triangle.map(corner)), budget, || tip(mesh));
    }
    Some(())
}

fn tip(mesh: &Mesh<'_>) -> Tip {
    let name = mesh.name.map(|name| format!(": {}", brief(&name.to_str()))).unwrap_or_default();
    vec![
        format!("Mesh {}{name}", mesh.index),
        list(mesh.submeshes().map(|submesh| brief(&submesh.material.to_str()))),
        format!("{}, layer mask {}", count(mesh.index_count as usize / 3, "triangle"), mesh.layers),
    ]
}
