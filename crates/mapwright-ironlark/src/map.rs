use mapwright_manifest::ironlark::{MapManifest, ModManifest};
use serde::{Serialize, Serializer};

use crate::advice::rounded;
use crate::level::Level;
use crate::rules::MARKER;
use crate::{Body, Bounds, CheckedSpawn, Environment, ModId, Node, Spawn, Spawns, Version};

/// Metres between the fallback point and the highest collider below it.
const CLEARANCE: f64 = 2.0;

/// Whether a node is solid and unseen: it has a mesh, and its own name starts with exactly `col_`.
/// Every other node with a mesh is visual.
pub fn is_collider(node: &Node) -> bool {
    node.mesh.is_some() && node.name.starts_with(MARKER)
}

/// A map that the game takes, with everything resolved. Its geometry is [`Reading::scene`](crate::Reading).
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Map {
    /// Its id, unless it lies outside a workshop.
    pub id: Option<ModId>,
    /// The version of its mod.
    pub version: Version,
    /// The description of its mod.
    pub description: Option<String>,
    /// The name of its geometry file.
    pub geometry: String,
    /// Its spawn points as declared. [`spawns`](Self::spawns) gives them as a mod reads them.
    pub spawn_points: Vec<CheckedSpawn>,
    /// Its light.
    pub environment: Environment,
    /// Its colliders, sorted by name. Names can repeat.
    pub colliders: Vec<Collider>,
    /// The triangles that are drawn, counting a mesh each time that it is placed.
    pub visual_triangles: u64,
    /// The lights in its geometry.
    pub lights: usize,
    /// The box around all meshes, colliders included.
    #[serde(serialize_with = "min_and_max")]
    pub bounds: Option<Bounds>,
    /// The square metres on which a player can stand. `None` without colliders, or if that was not checked.
    pub walkable_area: Option<f64>,
    /// The part of that to which a player can get from the spawn points.
    pub reachable_area: Option<f64>,
    /// The metres between two samples of the ground near walls and ledges.
    pub cell_size: Option<f64>,
    /// The player that all this was found for.
    pub body: Body,
    /// The glTF extensions that its geometry requires, sorted.
    pub extensions_required: Vec<String>,
    /// False when this build lacks a decoder for some mesh. The counts, the bounds and the ground below
    /// the spawn points then leave that mesh out.
    pub is_complete: bool,
    #[serde(skip)]
    top_at_origin: Option<f64>,
}

/// A solid, unseen object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Collider {
    /// The object's name.
    pub name: String,
    /// Its triangles.
    pub triangles: u64,
}

impl Map {
    pub(crate) fn new(
        id: Option<ModId>,
        about: &ModManifest,
        manifest: &MapManifest,
        level: &Level,
    ) -> Option<Self> {
        let scene = level.scene.as_ref()?;
        let (solid, visual): (Vec<&Node>, Vec<&Node>) =
            scene.nodes.iter().partition(|node| is_collider(node));
        let collider =
            |node: &Node| Collider { name: node.name.clone(), triangles: scene.triangle_count(node) };
        let mut colliders: Vec<Collider> = solid.into_iter().map(collider).collect();
        colliders.sort_by(|a, b| (&a.name, a.triangles).cmp(&(&b.name, b.triangles)));
        Some(Self {
            id,
            version: about.version.clone(),
            description: about.description.clone(),
            geometry: level.file.clone()?,
            spawn_points: level.spawn_points.clone(),
            environment: manifest.environment,
            colliders,
            visual_triangles: visual.into_iter().map(|node| scene.triangle_count(node)).sum(),
            lights: scene.nodes.iter().filter(|node| node.light.is_some()).count(),
            bounds: level.bounds,
            walkable_area: level.walk.as_ref().map(|walk| rounded(walk.area())),
            reachable_area: level.walk.as_ref().map(|walk| rounded(walk.reach.area())),
            cell_size: level.walk.as_ref().map(|walk| walk.ground.cell_size()),
            body: level.body,
            extensions_required: scene.extensions_required.clone(),
            is_complete: scene.is_complete(),
            top_at_origin: level.top_at_origin,
        })
    }

    /// The spawn points as a mod reads them.
    ///
    /// A map that declares none has one point above the origin. The game's height for it is not published:
    /// here it is `fallback_height`, or else 2 m above the origin and every collider over it.
    pub fn spawns(&self, fallback_height: Option<f32>) -> Spawns {
        let clear = self.top_at_origin.unwrap_or(0.0).max(0.0) + CLEARANCE;
        let fallback = Spawn { position: [0.0, fallback_height.unwrap_or(clear as f32), 0.0], yaw: 0.0 };
        Spawns::new(&self.spawn_points, fallback)
    }
}

fn min_and_max<S: Serializer>(bounds: &Option<Bounds>, serializer: S) -> Result<S::Ok, S::Error> {
    match bounds {
        Some(Bounds { min, max }) => serializer.collect_map([("min", min), ("max", max)]),
        None => serializer.serialize_none(),
    }
}
