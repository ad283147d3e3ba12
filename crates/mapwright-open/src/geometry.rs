//! What there is to tell of a glTF file that is read without a mod around it.

use mapwright_ironlark::walk::Body;
use mapwright_ironlark::{Reading, is_collider};
use serde::Serialize;

/// Its keys are those of [`Map`](mapwright_ironlark::Map) that need no manifest.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Geometry<'a> {
    pub geometry: &'a str,
    pub colliders: Vec<Collider<'a>>,
    pub visual_triangles: u64,
    pub lights: usize,
    pub bounds: Option<Bounds>,
    pub extensions_required: &'a [String],
    pub is_complete: bool,
    pub walkable_area: Option<f64>,
    pub reachable_area: Option<f64>,
    pub cell_size: Option<f64>,
    pub body: Option<Body>,
}

#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Collider<'a> {
    pub name: &'a str,
    pub triangles: u64,
}

#[derive(Serialize)]
pub(crate) struct Bounds {
    pub min: [f64; 3],
    pub max: [f64; 3],
}

impl<'a> Geometry<'a> {
    /// `None` if the file has errors.
    pub(crate) fn of(reading: &'a Reading) -> Option<Self> {
        let scene = reading.scene.as_ref().filter(|_| reading.report.is_ok())?;
        let nodes = |are_colliders| scene.nodes.iter().filter(move |node| is_collider(node) == are_colliders);
        let mut colliders: Vec<_> = nodes(true)
            .map(|node| Collider { name: &node.name, triangles: scene.triangle_count(node) })
            .collect();
        colliders.sort_unstable();
        let rounded = |area: f64| (area * 100.0).round() / 100.0;
        let walk = reading.walk.as_deref();
        Some(Self {
            geometry: reading.geometry.as_deref()?,
            colliders,
            visual_triangles: nodes(false).map(|node| scene.triangle_count(node)).sum(),
            lights: scene.nodes.iter().filter(|node| node.light.is_some()).count(),
            bounds: scene.bounds(&scene.nodes).map(|it| Bounds { min: it.min, max: it.max }),
            extensions_required: &scene.extensions_required,
            is_complete: scene.is_complete(),
            walkable_area: walk.map(|walk| rounded(walk.area())),
            reachable_area: walk.map(|walk| rounded(walk.reach.area())),
            cell_size: walk.map(|walk| walk.ground.cell_size()),
            body: walk.map(|walk| *walk.ground.body()),
        })
    }
}
