//! An Ironlark map: the visual meshes, the colliders over them, the spawn points and the sun.

use mapwright_diagnostic::count;
use mapwright_ironlark::{CheckedSpawn, Environment, Node, Reading, Scene, SpawnFault, is_collider};

use crate::Options;
use crate::preview::drawing::style::{self, Rgba, Stroke, Symbol};
use crate::preview::drawing::{
    Axes, Drawing, Extent, Frame, Item, Label, Layer, Marker, Notes, SIDE, Swatch, brief, figure, position,
    world_positions,
};
use crate::preview::relief::{Budget, Light, Relief};

const FORMAT: &str = "Ironlark map";
const AXES: Axes = Axes { names: ["x", "z"], unit: "m", upwards: false };
const LEAST_METRES: f64 = 4.0;
const COLLIDER: Rgba = Rgba::hex(0xee6bff);

pub(in crate::preview) fn draw(reading: &Reading, options: &Options) -> Drawing {
    let mut drawing = Drawing::of_report(Some(FORMAT), &reading.report);

    let Some(frame) = frame(reading) else { return drawing };
    let environment = reading.environment.as_ref();
    match &reading.scene {
        Some(scene) => meshes(&mut drawing, scene, &frame, environment, options),
        None => drawing.omissions.push("the geometry is not drawn: it could not be read".to_owned()),
    }
    spawns(&mut drawing, reading, &frame);
    if let Some(environment) = environment {
        sun(&mut drawing, environment, &frame);
    }
    drawing.notes = Notes::in_world(&reading.report, &frame);
    drawing.frame = Some(frame);
    drawing
}

fn ground([x, _, z]: [f64; 3]) -> [f64; 2] {
    [x, z]
}

fn frame(reading: &Reading) -> Option<Frame> {
    let boxes =
        reading.scene.iter().flat_map(|scene| scene.nodes.iter().filter_map(|node| scene.bounds([node])));
    let spawns = reading.spawn_points.iter().map(|spawn| ground(spawn.position));
    let spots = spawns.chain(reading.report.findings.iter().flat_map(world_positions));
    let extent = match Extent::around(boxes.flat_map(|bounds| [bounds.min, bounds.max].map(ground))) {
        Some(meshes) => meshes.reaching(spots),
        None => Extent::around(spots)?,
    };
    Some(Frame::with_margin(extent, LEAST_METRES, AXES))
}

fn meshes(
    drawing: &mut Drawing,
    scene: &Scene,
    frame: &Frame,
    environment: Option<&Environment>,
    options: &Options,
) {
    let with_mesh = scene.nodes.iter().filter(|node| node.mesh.is_some());
    let (colliders, visuals): (Vec<&Node>, Vec<&Node>) = with_mesh.partition(|node| is_collider(node));
    let triangles = visuals.iter().map(|node| scene.triangle_count(node) as usize).sum();
    drawing.facts.extend([count(triangles, "visual triangle"), count(colliders.len(), "collider")]);

    let relief = |nodes: &[&Node], kind: &str, mut budget: Budget, omissions: &mut Vec<String>| {
        let mut relief = Relief::new(frame, options.detail());
        for node in nodes {
            let triangles = scene.triangle_count(node) as usize;
            let name = if node.name.is_empty() { format!("Node {}", node.index) } else { brief(&node.name) };
            if triangles > 0 && budget.spend_on(1) {
                let tip = || vec![name, format!("{kind}, {}", count(triangles, "triangle"))];
                relief.add(scene.triangles(node), &mut budget, tip);
            }
        }
        omissions.extend(budget.omission().filter(|omission| !omissions.contains(omission)));
        relief
    };

    let visible = relief(&visuals, "Visual mesh", Budget::new(), &mut drawing.omissions);
    let light = environment.and_then(|environment| {
        let [x, y, z] = environment.sun_direction;
        Light::new([x, z, -y], environment.shadows)
    });
    let shaded = visible.ramp().and_then(|ramp| {
        ramp.explain(drawing, AXES.unit);
        visible.shaded(ramp, light.unwrap_or(Light::CUSTOMARY))
    });
    drawing.add(Layer::new("Visual meshes", shaded.map(Item::Raster)));

    let outlined = relief(&colliders, "Collider", Budget::small(), &mut drawing.omissions).outlined(COLLIDER);
    if outlined.is_some() {
        drawing.explain("Collider, hatched", Swatch::Line(vec![Stroke::new(COLLIDER, 2.0)]));
    }
    drawing.add(Layer::new("Colliders", outlined.map(Item::Raster)));
    if !scene.is_complete() {
        drawing.omissions.push("some meshes are left out: they could not be decoded".to_owned());
    }
}

fn spawns(drawing: &mut Drawing, reading: &Reading, frame: &Frame) {
    let (mut good, mut bad, mut labels) = (Vec::new(), Vec::new(), Vec::new());
    for (index, spawn) in reading.spawn_points.iter().enumerate() {
        let Some(at) = frame.point(ground(spawn.position)) else { continue };
        let name = format!("spawn_points[{index}]");
        labels.push(Label::new(at, &format!("Spawn {index}")));
        let facts = [name, position(spawn.position), format!("Yaw {}°", figure(spawn.yaw))];
        let marker = Marker::new(at, facts.into_iter().chain(footing(spawn)).collect()).turned(spawn.yaw);
        if spawn.fault.is_some() { &mut bad } else { &mut good }.push(marker);
    }
    let is_undeclared = reading.map.is_some() && reading.spawn_points.is_empty();
    let tip = vec!["Fallback spawn".to_owned(), "The map declares no spawn point".to_owned()];
    let fallback = frame.point([0.0; 2]).filter(|_| is_undeclared).map(|at| Marker::new(at, tip));
    drawing.facts.push(count(reading.spawn_points.len(), "spawn point"));
    let items = [
        drawing.markers("Spawn and its facing", Symbol::arrow(12.0, style::WHITE), good),
        drawing.markers("Bad spawn", Symbol::arrow(12.0, style::ERROR), bad),
        drawing.markers("Fallback spawn", Symbol::arrow(12.0, style::MUTED), fallback.into_iter().collect()),
        Item::Labels { labels },
    ];
    drawing.add(Layer::new("Spawn points", items));
}

fn footing(spawn: &CheckedSpawn) -> Option<String> {
    if let Some(collider) = &spawn.inside_collider {
        return Some(format!("Inside {}", brief(collider)));
    }
    match (spawn.fault, spawn.ground_below) {
        (Some(SpawnFault::NoGround), _) => Some("No collider lies below it".to_owned()),
        (Some(SpawnFault::VisualGround), _) => Some("The ground below it is only visual".to_owned()),
        (_, ground) => {
            ground.map(|ground| format!("{} m above a collider", figure(spawn.position[1] - ground)))
        }
    }
}

/// The sun stands at the edge of the frame from which its light comes, and an arrow shows the way.
fn sun(drawing: &mut Drawing, environment: &Environment, frame: &Frame) {
    let [x, y, z] = environment.sun_direction;
    let level = libm::hypot(x, z);
    let elevation = libm::atan2(-y, level).to_degrees().round() + 0.0;
    let way = if level > 0.0 { [x / level, z / level] } else { [0.0, 1.0] };
    let half = frame.size.map(|side| f64::from(side) / 2.0);
    let step = f64::from(SIDE) * 0.03;
    let reach = [0, 1].map(|axis| (half[axis] - step).max(1.0) / way[axis].abs());
    let at = |inwards: f64| {
        [0, 1].map(|axis| (half[axis] - way[axis] * (reach[0].min(reach[1]) - inwards)) as i32)
    };
    let tip = vec![
        "Sun".to_owned(),
        format!("{elevation}° above the horizon"),
        format!("{} lux", figure(environment.sun_illuminance)),
        if environment.shadows { "Casts shadows" } else { "Casts no shadows" }.to_owned(),
    ];
    let head = Marker { at: at(2.0 * step), facing: way.map(|part| part as f32), tip: tip.clone() };
    let mut items = Vec::new();
    if level > 0.0 {
        let strokes = Stroke::new(style::GOLD, 2.0).cased();
        items.push(Item::Lines { strokes, lines: vec![vec![at(0.0), head.at]] });
        items.push(Item::Markers { symbol: Symbol::arrow(8.0, style::GOLD), markers: vec![head] });
    }
    let disc = vec![Marker::new(at(0.0), tip)];
    items.push(drawing.markers(&format!("Sun, {elevation}° high"), Symbol::sun(14.0, style::GOLD), disc));
    drawing.add(Layer::new("Sun", items));
}
