//! The geometry and the spawn points, held against each other.

use mapwright_diagnostic::Report;
use mapwright_manifest::ironlark::{Draft, MapManifest};

use crate::probe::{Steps, Surfaces};
use crate::{Bounds, CheckedSpawn, Error, Scene, advice, is_collider};

pub(crate) struct Level {
    pub file: Option<String>,
    pub scene: Option<Scene>,
    pub spawn_points: Vec<CheckedSpawn>,
    /// The box around all meshes.
    pub bounds: Option<Bounds>,
    /// The height of the highest collider on the vertical through the origin.
    pub top_at_origin: Option<f64>,
}

impl Level {
    /// A level of which only the declared points are known so far.
    pub(crate) fn new(manifest: &MapManifest) -> Self {
        let spawn_points = manifest.spawn_points.iter().map(CheckedSpawn::unchecked).collect();
        Self { file: None, scene: None, spawn_points, bounds: None, top_at_origin: None }
    }

    /// Finds the ground of each spawn point, and gives all advice on the geometry.
    pub(crate) fn examine(
        &mut self,
        draft: &Draft<MapManifest>,
        steps: &Steps,
        report: &mut Report,
    ) -> Result<(), Error> {
        let (Some(file), Some(scene)) = (&self.file, &self.scene) else { return Ok(()) };
        advice::on_export(file, scene, &mut report.findings);
        advice::on_names(file, scene, &mut report.findings);
        advice::on_shapes(file, scene, &mut report.findings);
        let [solid, drawn] = [true, false]
            .map(|kind| scene.bounds(scene.nodes.iter().filter(|node| is_collider(node) == kind)));
        self.bounds = solid.into_iter().chain(drawn).reduce(Bounds::union);
        if let (Some(solid), Some(drawn), true) = (solid, drawn, scene.is_complete()) {
            report.findings.extend(advice::on_extent(file, solid, drawn));
        }
        if scene.nodes.iter().any(|node| is_collider(node) && !node.is_complete) {
            report.unchecked.push("the spawn points were not checked: a collider's shape is unknown".into());
            return Ok(());
        }
        let mut colliders = Surfaces::new(scene, is_collider, steps);
        let mut visuals = Surfaces::new(scene, |node| !is_collider(node), steps);
        if self.spawn_points.is_empty() {
            self.top_at_origin = colliders.around([0.0, f64::MAX, 0.0])?.below.map(|hit| hit.height);
            if self.top_at_origin.is_none() && !colliders.is_empty() {
                report.findings.push(advice::on_fallback(draft));
            }
        }
        let manifest = draft.place("map.gltf").file;
        let is_whole = !report.findings.iter().any(|found| found.is_error() && found.place.file == manifest);
        let findings =
            advice::on_spawns(&mut self.spawn_points, draft, is_whole, &mut colliders, &mut visuals)?;
        // Without any collider every point falls, and one finding has said so.
        report.findings.extend(findings.into_iter().filter(|_| !colliders.is_empty()));
        Ok(())
    }
}
