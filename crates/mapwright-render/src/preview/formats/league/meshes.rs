//! The geometry, as a relief for each layer that differs.

use mapwright_container::mapgeo::{MapGeo, Meaning, Mesh, Submesh};
use mapwright_diagnostic::{count, list};
use mapwright_league::{Alpha, Assets, Map, Surface, Textures};

use super::textures::Library;
use super::{AXES, Gates};
use crate::Options;
use crate::preview::LAST_LAYER;
use crate::preview::drawing::{Drawing, Extent, Frame, Item, Layer, SIDE, Tip, brief};
use crate::preview::relief::{Budget, Face, Light, Painting, Palette, Relief};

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

/// Gives the layers on which each mesh shows, as bits.
pub(super) fn draw(
    drawing: &mut Drawing,
    map: &Map,
    geometry: &MapGeo<'_>,
    assets: &Assets<'_>,
    gates: &Gates,
    frame: &Frame,
    options: &Options,
) -> Vec<u8> {
    let states: Vec<u8> =
        geometry.meshes().map(|mesh| gates.states(mesh.layers, mesh.quality, mesh.controller)).collect();
    let chosen = drawing.state;

    let detail = |is_chosen: bool| if is_chosen { options.detail() } else { options.detail() / 2 };
    let zoom = |mask: u8| frame.scale[0].abs() * f64::from(detail(mask >> chosen & 1 == 1)) / f64::from(SIDE);
    let seen = geometry.meshes().zip(&states).filter(|&(_, &mask)| mask != 0);
    let limits = mapwright_texture::Limits::default();
    let mut textures = Textures::new(assets, &limits);
    let library = Library::load(map, geometry, seen.map(|(mesh, &mask)| (mesh, zoom(mask))), &mut textures);
    drawing.omissions.extend(textures.left_out().iter().map(|what| format!("left out: {what}")));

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
        let meshes =
            geometry.meshes().zip(&states).filter(|&(_, mask)| mask >> state & 1 == 1).map(|(mesh, _)| mesh);
        let is_damaged = |mesh: &Mesh<'_>| {
            geometry.attribute(mesh, Meaning::Position).and(geometry.indices(mesh)).is_none()
        };
        let damaged = meshes.clone().filter(is_damaged).count();
        if state == chosen && damaged > 0 {
            drawing.omissions.push(format!("left out for damage: {}", count(damaged, "mesh")));
        }
        let raster = if library.is_empty() {
            let mut relief = Relief::new(frame, detail(state == chosen));
            meshes.for_each(|mesh| add(&mut relief, geometry, &mesh, &mut budget));
            ramp = ramp.or_else(|| relief.ramp(Palette::LAND));
            ramp.and_then(|ramp| relief.shaded(ramp, Light::CUSTOMARY))
        } else {
            let mut painting = Painting::new(frame, detail(state == chosen));
            paint(&mut painting, map, geometry, meshes, &library, &mut budget);
            painting.shaded(Light::CUSTOMARY)
        };
        drawing.add(Layer { states: alike, ..Layer::new("Meshes", raster.map(Item::Raster)) });
    }
    if let Some(ramp) = ramp {
        ramp.explain(drawing, AXES.unit);
    }
    drawing.omissions.extend(budget.omission());
    states
}

/// A triangle with a bad index is passed over.
fn add(relief: &mut Relief, geometry: &MapGeo<'_>, mesh: &Mesh<'_>, budget: &mut Budget) {
    let Some((corner, indices)) = corners_of(geometry, mesh).zip(geometry.indices(mesh)) else { return };
    if budget.spend_on(1) {
        relief.add(indices.triangles().map(|triangle| triangle.map(&corner)), budget, || tip(mesh));
    }
}

fn paint<'a>(
    painting: &mut Painting,
    map: &Map,
    geometry: &MapGeo<'a>,
    meshes: impl Iterator<Item = Mesh<'a>> + Clone,
    library: &Library,
    budget: &mut Budget,
) {
    // What blends must come after all that shows through it.
    for blends in [false, true] {
        for mesh in meshes.clone() {
            let surfaces = map.surfaces(geometry, &mesh);
            for (submesh, surface) in surfaces.filter(|(_, it)| (it.alpha == Alpha::Blend) == blends) {
                if !budget.spend_on(1) {
                    return;
                }
                let all = triangles(geometry, &mesh, &submesh, &surface, 1).into_iter().flatten();
                painting.add(all, &library.coat(&surface), budget, || tip(&mesh));
            }
        }
    }
}

/// Where each vertex of a mesh is in the world.
fn corners_of(geometry: &MapGeo<'_>, mesh: &Mesh<'_>) -> Option<impl Fn(u16) -> [f64; 3]> {
    let positions = geometry.attribute(mesh, Meaning::Position)?;
    Some(move |index: u16| positions.get(index.into()).map_or([f64::NAN; 3], |local| place(mesh, local)))
}

/// One in `step` of a submesh's triangles, with the texture coordinates of its corners.
pub(super) fn triangles(
    geometry: &MapGeo<'_>,
    mesh: &Mesh<'_>,
    submesh: &Submesh<'_>,
    surface: &Surface<'_>,
    step: usize,
) -> Option<impl Iterator<Item = Face>> {
    let indices = geometry.indices(mesh)?.slice(submesh.first_index, submesh.index_count)?;
    let corner = corners_of(geometry, mesh)?;
    let uv = |index| surface.uvs.and_then(|uvs| uvs.get(index)).unwrap_or_default();
    Some((0..indices.len() / 3).step_by(step.max(1)).map(move |at| {
        let triangle = [0, 1, 2].map(|corner| indices.get(3 * at + corner).unwrap_or_default());
        (triangle.map(&corner), triangle.map(uv))
    }))
}

fn tip(mesh: &Mesh<'_>) -> Tip {
    let name = mesh.name.map(|name| format!(": {}", brief(&name.to_str()))).unwrap_or_default();
    vec![
        format!("Mesh {}{name}", mesh.index),
        list(mesh.submeshes().map(|submesh| brief(&submesh.material.to_str()))),
        format!("{}, layer mask {}", count(mesh.index_count as usize / 3, "triangle"), mesh.layers),
    ]
}
