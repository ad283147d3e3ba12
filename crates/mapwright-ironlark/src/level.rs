//! The geometry and the spawn points, held against each other.

use std::sync::Arc;

use mapwright_diagnostic::Report;
use mapwright_manifest::ironlark::{Draft, MapManifest, SpawnPoint};

use crate::advice::Surroundings;
use crate::files::Files;
use crate::ground::Survey;
use crate::probe::Steps;
use crate::{Body, Bounds, CheckedSpawn, Error, Options, Scene, Walk, advice, is_collider};

#[derive(Default)]
pub(crate) struct Level {
    pub file: Option<String>,
    pub scene: Option<Scene>,
    pub spawn_points: Vec<CheckedSpawn>,
    /// The box around all meshes.
    pub bounds: Option<Bounds>,
    /// The height of the highest collider on the vertical through the origin.
    pub top_at_origin: Option<f64>,
    pub body: Body,
    pub walk: Option<Arc<Walk>>,
}

impl Level {
    /// Reads the geometry `file`, if there is one. Nothing is known yet of the spawn points but where they are.
    pub(crate) fn read(
        files: &mut Files,
        file: Option<String>,
        points: &[SpawnPoint],
        options: Options,
    ) -> Result<Self, Error> {
        let Options { detail, body } = options;
        body.check().map_err(Error::Body)?;
        let mut scene = None;
        if let Some(file) = &file {
            let report;
            (scene, report) = files.read_gltf(file, detail)?;
            files.absorb(report);
        }
        Ok(Self {
            file,
            scene,
            spawn_points: points.iter().map(CheckedSpawn::unchecked).collect(),
            body,
            ..Self::default()
        })
    }

    /// Gives all advice on the geometry, and on the spawn points of the `draft` if the level has a manifest.
    pub(crate) fn examine(
        &mut self,
        draft: Option<&Draft<MapManifest>>,
        files: &mut Files,
    ) -> Result<(), Error> {
        let (Some(file), Some(scene), report) = (&self.file, &self.scene, &mut files.report) else {
            return Ok(());
        };
        let [solid, drawn] = [true, false]
            .map(|kind| scene.bounds(scene.nodes.iter().filter(|node| is_collider(node) == kind)));
        self.bounds = solid.into_iter().chain(drawn).reduce(Bounds::union);
        advice::on_export(file, scene, &mut report.findings);
        advice::on_names(file, scene, &mut report.findings);
        advice::on_shapes(file, scene, &mut report.findings);
        let whole = self.bounds.filter(|_| scene.is_complete());
        report.findings.extend(whole.and_then(|bounds| advice::on_scale(file, scene, bounds, &self.body)));
        if scene.nodes.iter().any(|node| is_collider(node) && !node.is_complete) {
            let what = if draft.is_some() { "the spawn points were" } else { "where a player can walk was" };
            report.unchecked.push(format!("{what} not checked: a collider's shape is unknown"));
            return Ok(());
        }
        let mut survey = Survey { file, scene, limits: &files.limits.walk, steps: 0, found_no_hole: false };
        let ground = survey.ground(&self.body, files.cache, report);
        let steps = Steps::new(files.limits.max_spawn_steps);
        let starts = match draft {
            Some(draft) => {
                let mut level = Surroundings::new(scene, ground.as_ref(), self.body, &steps);
                match &mut self.spawn_points[..] {
                    [] => examine_fallback(draft, &mut level, &mut self.top_at_origin, report),
                    points => examine_spawns(points, draft, &mut level, &steps, report),
                }
            }
            None => Ok(ground.iter().filter_map(|ground| ground.largest_region()).collect()),
        };
        let walk = starts.map(|starts| ground.map(|ground| Arc::new(survey.walk(ground, starts, report))));
        files.cost.steps = steps.spent() + survey.steps;
        self.walk = walk?;
        // What lies beyond the colliders is scenery, unless a player can walk onto it.
        if scene.is_complete() && !survey.found_no_hole {
            report
                .findings
                .extend(solid.zip(drawn).and_then(|(solid, drawn)| advice::on_extent(file, solid, drawn)));
        }
        report.findings.extend(advice::on_nothing_drawn(file, scene));
        Ok(())
    }
}

/// Finds the `top` of the colliders at the origin, and gives the region in which a body lands there.
fn examine_fallback(
    draft: &Draft<MapManifest>,
    level: &mut Surroundings,
    top: &mut Option<f64>,
    report: &mut Report,
) -> Result<Vec<usize>, Error> {
    let around = level.colliders.around([0.0, f64::MAX, 0.0])?;
    *top = around.below.map(|below| below.hit.height);
    if top.is_none() && !level.colliders.is_empty() {
        report.findings.push(advice::on_fallback(draft));
    }
    Ok(level.landing([0.0; 3], &around).map(|spot| spot.region).into_iter().collect())
}

/// Gives the regions in which bodies land.
fn examine_spawns(
    points: &mut [CheckedSpawn],
    draft: &Draft<MapManifest>,
    level: &mut Surroundings,
    steps: &Steps,
    report: &mut Report,
) -> Result<Vec<usize>, Error> {
    let manifest = draft.place("map.gltf").file;
    let is_whole = !report.findings.iter().any(|found| found.is_error() && found.place.file == manifest);
    let (found, starts) = advice::on_spawns(points, draft, is_whole, level, steps)?;
    report.unchecked.extend(found.unchecked);
    // Without any collider every point falls, and one finding has said so.
    report.findings.extend(found.findings.into_iter().filter(|_| !level.colliders.is_empty()));
    Ok(starts)
}
