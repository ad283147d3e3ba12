//! Where a player can walk in a level.

use mapwright_diagnostic::Report;
use mapwright_gltf::Primitive;
use mapwright_walk::{Comparison, Error, Ground, Hole, Limits, Mesh, Reach};

use crate::advice::{self, rounded};
use crate::liquid::looks_passable;
use crate::{Body, Cache, Node, Scene, is_collider};

/// The ground of a level, as one body finds it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Walk {
    /// All the ground on its colliders.
    pub ground: Ground,
    /// What a body can get to from the spawn points. For geometry alone, from the largest region.
    pub reach: Reach,
    /// The floors that are drawn and not solid, the largest first.
    pub holes: Vec<Hole>,
    /// For each hole, the name of the object that has the most of it, to 256 characters.
    pub hole_objects: Vec<String>,
}

impl Walk {
    /// The square metres on which a body can stand. Ground that seems sealed inside a solid counts if it is reached.
    pub fn area(&self) -> f64 {
        let regions = self.ground.regions().iter().enumerate();
        let counted = regions.filter(|&(id, region)| !region.is_inside || self.reach.contains(id));
        counted.fold(0.0, |sum, (_, region)| sum + region.area)
    }
}

/// Some of a scene's nodes as meshes for [`walk`](crate::walk), one for each placed primitive, and the node of each.
pub fn walk_meshes(scene: &Scene, keep: impl Fn(&Node) -> bool) -> (Vec<Mesh<'_>>, Vec<&Node>) {
    placed(scene, keep).map(|(mesh, node, _)| (mesh, node)).unzip()
}

fn placed(
    scene: &Scene,
    keep: impl Fn(&Node) -> bool,
) -> impl Iterator<Item = (Mesh<'_>, &Node, &Primitive)> {
    let nodes = scene.nodes.iter().filter(move |node| keep(node));
    let parts = nodes.flat_map(|node| {
        node.mesh.into_iter().flat_map(|mesh| &scene[mesh].primitives).map(move |part| (node, part))
    });
    parts.filter(|(_, part)| !part.triangles().is_empty()).flat_map(|(node, part)| {
        node.placements().map(move |matrix| {
            let [x, y, z] = matrix.axes;
            let transform = [x, y, z, matrix.translation];
            (Mesh { positions: part.positions(), triangles: part.triangles(), transform }, node, part)
        })
    })
}

/// Finds the ground of one level and holds it against what is drawn. Past the limits it names what was not checked,
/// since the game's verdict does not depend on it.
pub(crate) struct Survey<'a> {
    pub file: &'a str,
    pub scene: &'a Scene,
    pub limits: &'a Limits,
    pub steps: u64,
    /// Whether the floors were checked, and are all solid.
    pub found_no_hole: bool,
}

impl<'a> Survey<'a> {
    /// `None` for a level without colliders.
    pub(crate) fn ground(
        &mut self,
        body: &Body,
        cache: Option<&Cache>,
        report: &mut Report,
    ) -> Option<Ground> {
        let found = self.meshes(is_collider).and_then(|(solid, _)| {
            let find = || match cache {
                Some(cache) => cache.ground(self.scene, &solid, body, self.limits),
                None => Ground::new(&solid, body, self.limits),
            };
            (!solid.is_empty()).then(find).transpose()
        });
        let ground = self.or_unchecked(found, "where a player can walk was not checked", report)??;
        self.steps += ground.steps();
        if ground.is_coarse() {
            let lost = if sees_doors(&ground) {
                ""
            } else {
                ", which is too coarse to tell what doors and stairs join, or to find holes under a roof"
            };
            report.unchecked.push(format!(
                "the level is large, and the grid for its walkable ground was coarsened: to {} m in the open and {} m \
                 near walls and ledges{lost}",
                rounded(ground.tile_size()),
                rounded(ground.cell_size()),
            ));
        }
        Some(ground)
    }

    /// Follows a body from the regions where it `starts`, and warns of the floors that deceive it.
    pub(crate) fn walk(&mut self, ground: Ground, starts: Vec<usize>, report: &mut Report) -> Walk {
        // While no spawn point is good, the floors are still worth checking.
        let instead = starts.is_empty().then(|| ground.reach(ground.largest_region()));
        let reach = ground.reach(starts);
        let compared = self.meshes(|node| !is_collider(node)).and_then(|(drawn, nodes)| {
            let parts = placed(self.scene, |node| !is_collider(node));
            let is_floor: Vec<bool> =
                parts.map(|(_, node, part)| !looks_passable(self.scene, node, part)).collect();
            Ok((
                ground.compare(
                    instead.as_ref().unwrap_or(&reach),
                    &drawn,
                    |mesh| is_floor[mesh],
                    self.limits,
                )?,
                nodes,
            ))
        });
        self.found_no_hole = compared.as_ref().is_ok_and(|(found, _)| found.holes.is_empty());
        let (Comparison { holes, floating, steps, .. }, drawn) = self
            .or_unchecked(compared, "it was not checked whether the drawn floors are solid", report)
            .unwrap_or_default();
        self.steps += steps;
        report.findings.extend(advice::on_holes(self.file, self.scene, &holes, &drawn));
        if !floating.is_empty() {
            let (_, solid) = walk_meshes(self.scene, is_collider);
            report.findings.extend(advice::on_floating(self.file, self.scene, &floating, &solid, &drawn));
        }
        let hole_objects = holes.iter().map(|hole| advice::short_name(drawn[hole.meshes[0]])).collect();
        Walk { ground, reach, holes, hole_objects }
    }

    /// As [`walk_meshes`], unless their list alone would take a good part of the memory.
    fn meshes(&self, keep: impl Fn(&Node) -> bool) -> Result<(Vec<Mesh<'a>>, Vec<&'a Node>), Error> {
        let most = self.limits.max_bytes / 2 / size_of::<Mesh>() as u64;
        let parts = |node: &Node| {
            node.mesh
                .map_or(0, |mesh| self.scene[mesh].primitives.len() as u64 * node.placements().len() as u64)
        };
        if self.scene.nodes.iter().filter(|node| keep(node)).map(parts).sum::<u64>() > most {
            return Err(crate::LimitError::new(most, "placed meshes").into());
        }
        Ok(walk_meshes(self.scene, keep))
    }

    fn or_unchecked<T>(&mut self, result: Result<T, Error>, what: &str, report: &mut Report) -> Option<T> {
        if let Err(cause) = &result {
            self.steps += self.limits.max_steps;
            report.unchecked.push(format!("{what}: {cause}"));
        }
        result.ok()
    }
}

/// Whether the cells are fine enough to tell which doors and stairs a body passes.
pub(crate) fn sees_doors(ground: &Ground) -> bool {
    ground.cell_size() <= ground.body().radius
}
