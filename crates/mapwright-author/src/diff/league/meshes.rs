//! Meshes have no lasting name, so they are matched by content first and by their number second.

use std::collections::{BTreeMap, HashMap};

use mapwright_container::mapgeo::{Buffer, MapGeo, Mesh};
use mapwright_diagnostic::quote;

use super::Found;
use crate::diff::changes::{token, unequal, verb};

const ASPECTS: [&str; 5] = ["shape", "transform", "materials", "visibility", "lighting"];

/// A token for each of the [`ASPECTS`].
type Tokens = [u64; ASPECTS.len()];

pub(super) fn compare(files: [&MapGeo<'_>; 2], found: &mut Found) {
    found.other.value("the geometry's version", files.map(MapGeo::version));
    if files[0].reflectors() != files[1].reflectors() {
        found.meshes.say("the reflectors changed");
    }
    let [old, new] = files.map(tokens);
    for (&index, old, new) in unequal(&[unmatched(&old, &new), unmatched(&new, &old)]) {
        let name = describe(files[usize::from(new.is_some())], index);
        match (old, new) {
            (Some(old), Some(new)) => {
                for aspect in (0..ASPECTS.len()).filter(|&aspect| old[aspect] != new[aspect]) {
                    found.meshes.add(&format!("meshes whose {} changed", ASPECTS[aspect]), &name);
                }
            }
            _ => found.meshes.add(&format!("meshes {}", verb(old, new)), name),
        }
    }
}

/// The meshes that have no twin among `others`, by their number.
fn unmatched(meshes: &[Tokens], others: &[Tokens]) -> BTreeMap<usize, Tokens> {
    let mut twins: HashMap<&Tokens, isize> = HashMap::new();
    others.iter().for_each(|other| *twins.entry(other).or_default() += 1);
    let is_alone = |(_, mesh): &(usize, Tokens)| {
        twins.get_mut(mesh).is_none_or(|left| {
            *left -= 1;
            *left < 0
        })
    };
    meshes.iter().copied().enumerate().filter(is_alone).collect()
}

fn tokens(file: &MapGeo<'_>) -> Vec<Tokens> {
    // Many meshes can share a buffer, which is still read only once.
    let each = |buffers: &[Buffer<'_>]| buffers.iter().map(|buffer| token(buffer.data)).collect::<Vec<u64>>();
    let (vertices, indices) = (each(file.vertex_buffers()), each(file.index_buffers()));
    let of = |mesh: Mesh<'_>| {
        let streams: Vec<_> = mesh.vertex_buffers().map(|buffer| vertices.get(buffer as usize)).collect();
        let parts: Vec<_> = mesh
            .submeshes()
            .map(|part| (part.material.name_hash(), part.first_index, part.index_count))
            .collect();
        let overrides: Vec<_> =
            mesh.texture_overrides().map(|it| (it.sampler, it.texture.as_bytes())).collect();
        let channels = [Some(mesh.lightmap), mesh.stationary_light, mesh.baked_paint].into_iter().flatten();
        let channels: Vec<_> = channels.filter(|channel| !channel.texture.is_empty()).collect();
        [
            token((streams, mesh.vertex_count, indices.get(mesh.index_buffer as usize), mesh.index_count)),
            token(mesh.transform.map(f32::to_bits)),
            token((parts, overrides, mesh.two_sided, mesh.render_flags)),
            token((mesh.layers, mesh.quality, mesh.transition, mesh.region, mesh.controller)),
            token(format!("{channels:?} {:?} {:?}", mesh.point_light, mesh.light_probe())),
        ]
    };
    file.meshes().map(of).collect()
}

/// A mesh's number, with its first material to know it by.
fn describe(file: &MapGeo<'_>, index: usize) -> String {
    let material =
        file.mesh(index).and_then(|mesh| mesh.submeshes().next()).map(|part| part.material.to_str());
    match material.as_deref().and_then(|path| path.rsplit('/').next()) {
        Some(name) => format!("{index} ({})", quote(name)),
        None => index.to_string(),
    }
}
