//! The textures of the meshes, each decoded no larger than the picture shows it.

use std::collections::{BTreeMap, HashMap};
use std::iter::successors;

use mapwright_container::mapgeo::{MapGeo, Mesh};
use mapwright_league::{Alpha, AssetPath, Map, PathHash, Surface, Textures};
use mapwright_texture::{Header, Image};

use super::meshes::triangles;
use super::paint::Coat;
use crate::preview::relief::Face;

/// Of all textures together. With their smaller levels they take 16 bytes for 3 of these.
const MOST_PIXELS: u64 = 32 << 20;
/// The triangles of a submesh by which its texture's size in the picture is judged.
const SAMPLES: usize = 64;

/// The levels of each texture that could be had.
pub(super) struct Library(HashMap<PathHash, Vec<Image>>);

impl Library {
    /// Loads the textures of meshes, each of which is drawn with so many pixels for a unit.
    pub(super) fn load<'a>(
        map: &Map,
        geometry: &MapGeo<'a>,
        meshes: impl Iterator<Item = (Mesh<'a>, f64)>,
        textures: &mut Textures<'_>,
    ) -> Self {
        let mut wanted: BTreeMap<PathHash, (u64, AssetPath)> = BTreeMap::new();
        for (mesh, zoom) in meshes {
            for (submesh, surface) in map.surfaces(geometry, &mesh) {
                let Some(path) = &surface.texture else { continue };
                let step = (submesh.index_count as usize / 3).div_ceil(SAMPLES);
                let sampled = triangles(geometry, &mesh, &submesh, &surface, step).into_iter().flatten();
                // A cut-out takes its edge from a finer level.
                let finer = if matches!(surface.alpha, Alpha::Cutoff(_)) { 4.0 } else { 1.0 };
                let (pixels, _) = wanted.entry(path.path_hash()).or_insert_with(|| (0, path.clone()));
                *pixels = (*pixels).max((ground_of_texture(sampled) * zoom * zoom * finer) as u64);
            }
        }
        // The modest come first, and what they leave is shared among the rest.
        let mut wanted: Vec<_> = wanted.into_values().collect();
        wanted.sort_by_key(|&(pixels, _)| pixels);
        let (mut left, mut loaded) = (MOST_PIXELS, HashMap::new());
        for ((pixels, path), waiting) in wanted.iter().zip((1..=wanted.len() as u64).rev()) {
            let Some(image) = textures.decode(path, |header| side(header, *pixels, left / waiting)) else {
                continue;
            };
            left = left.saturating_sub(image.pixels.len() as u64);
            let levels = successors(Some(image), |last| (last.pixels.len() > 1).then(|| last.halved()));
            loaded.insert(path.path_hash(), levels.collect());
        }
        Self(loaded)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn coat<'a>(&'a self, surface: &'a Surface<'a>) -> Coat<'a> {
        let levels = surface.texture.as_ref().and_then(|path| self.0.get(&path.path_hash()));
        Coat { surface, levels: levels.map(Vec::as_slice).unwrap_or_default() }
    }
}

/// The ground that one whole texture covers on such triangles. It is endless where they pick single colours.
fn ground_of_texture(triangles: impl Iterator<Item = Face>) -> f64 {
    let area =
        |[a, b, c]: [[f64; 2]; 3]| ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])).abs();
    let areas = triangles
        .map(|(corners, uvs)| [corners.map(|[x, _, z]| [x, z]), uvs.map(|uv| uv.map(f64::from))].map(area));
    let finite = areas.filter(|areas| areas.iter().all(|area| area.is_finite()));
    // Each counts by the ground that it covers, so that walls do not blur the floor beside them.
    let (ground, texture) =
        finite.fold((0.0, 0.0), |(all, sum), [ground, uv]| (all + ground * ground, sum + ground * uv));
    ground / texture
}

/// The longer side of the smallest level with the `wanted` pixels, or else of the largest that is `allowed`.
fn side(header: &Header, wanted: u64, allowed: u64) -> u32 {
    let pixels = |level| header.size_of(level).map(u64::from).iter().product::<u64>();
    let fits = |&level: &u32| pixels(level) <= allowed && pixels(level + 1) < wanted;
    let [width, height] = header.size_of((0..32).find(fits).unwrap_or(32));
    width.max(height)
}
