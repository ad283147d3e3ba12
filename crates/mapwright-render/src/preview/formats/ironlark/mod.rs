//! An Ironlark map: the visual meshes, the ground and the colliders over them, the spawn points and the sun.

mod ground;
mod meshes;
mod roof;
mod scenery;
mod spawns;
mod stamp;
mod sun;

use mapwright_ironlark::Reading;

use self::ground::Ground;
use self::meshes::Meshes;
use self::scenery::Scenery;
use crate::Options;
use crate::preview::drawing::{Axes, Drawing, Extent, Frame, Notes, figure, world_positions};
use crate::preview::relief::Cut;

const FORMAT: &str = "Ironlark map";
const AXES: Axes = Axes { negated: true, ..Axes::new(["X", "Y"], "m") };
const LEAST_METRES: f64 = 4.0;

pub(in crate::preview) fn draw(reading: &Reading, options: &Options) -> Drawing {
    let mut drawing = Drawing { memo: options.memo(), ..Drawing::of_report(Some(FORMAT), &reading.report) };
    if let (None, Some(file)) = (&reading.report.id, &reading.geometry) {
        drawing.title.clone_from(file);
    }
    let scenery = Scenery::of(reading);
    let Some(frame) = frame(reading, &scenery) else { return drawing };
    drawing.omissions.extend_from_slice(&scenery.notes);
    let cut = options.cut.map(Cut);
    drawing.facts.extend(options.cut.map(|height| format!("cut at Z {} m", figure(height))));
    match &reading.scene {
        Some(scene) => {
            let meshes = Meshes { scene, scenery: &scenery, frame: &frame, detail: options.detail(), cut };
            let level = drawing.memo.get(stamp::stamp(&meshes, reading), || level(&meshes, reading));
            drawing.facts.extend_from_slice(&level.facts);
            drawing.omissions.extend_from_slice(&level.omissions);
            (drawing.layers, drawing.legend) = (level.layers.clone(), level.legend.clone());
        }
        None => drawing.omissions.push("the geometry is not drawn: it could not be read".to_owned()),
    }
    spawns::draw(&mut drawing, reading, &frame, cut);
    drawing.facts.extend(reading.walk.iter().flat_map(|walk| ground::facts(walk)));
    if let Some(environment) = &reading.environment {
        sun::draw(&mut drawing, environment, &frame);
    }
    drawing.notes = Notes::in_world(&reading.report, &frame);
    drawing.frame = Some(frame);
    drawing
}

/// The images, which take far longer than all the rest.
fn level(meshes: &Meshes<'_>, reading: &Reading) -> Drawing {
    let mut drawing = Drawing::default();
    let visuals = &meshes.draw_visuals(&mut drawing, reading.environment.as_ref());
    let colliders = &meshes.draw_colliders(&mut drawing);
    if let Some(walk) = reading.walk.as_deref() {
        Ground { walk, frame: meshes.frame, cut: meshes.cut, visuals, colliders }.draw(&mut drawing);
        drawing.omissions.extend(meshes.cut.is_none().then(|| roof::advice(walk, visuals)).flatten());
    }
    drawing
}

/// A position as Blender shows it, with Z up.
fn in_blender([x, y, z]: [f64; 3]) -> String {
    format!("X {}, Y {}, Z {}", figure(x), figure(-z), figure(y))
}

fn ground([x, _, z]: [f64; 3]) -> [f64; 2] {
    [x, z]
}

fn frame(reading: &Reading, scenery: &Scenery) -> Option<Frame> {
    let spawns = reading.spawn_points.iter().map(|spawn| ground(spawn.position));
    let spots = spawns.chain(reading.report.findings.iter().flat_map(world_positions));
    let extent = match scenery.extent {
        Some(meshes) => meshes.reaching(spots),
        None => Extent::around(spots)?,
    };
    Some(Frame::with_margin(extent, LEAST_METRES, AXES))
}
