//! A League map as on its minimap: meshes, the navigation grid, the bounds and the placed objects.

mod grid;
mod meshes;
mod objects;
mod paint;
mod textures;

use mapwright_diagnostic::count;
use mapwright_league::{Assets, Bounds, Conditions, Map, NameHash, Reading, Visibility};

use crate::Options;
use crate::preview::LAST_LAYER;
use crate::preview::drawing::style::{self, Stroke};
use crate::preview::drawing::{Axes, Drawing, Extent, Frame, Layer, Notes, State, world_positions};

const FORMAT: &str = "League of Legends map";
const AXES: Axes = Axes { upwards: true, ..Axes::new(["X", "Z"], "units") };
const LEAST_UNITS: f64 = 10.0;

pub(in crate::preview) fn draw(reading: &Reading, assets: &Assets<'_>, options: &Options) -> Drawing {
    let mut drawing = Drawing::of_report(Some(FORMAT), &reading.report);
    drawing.state = options.layer.unwrap_or(0);

    let Some(map) = &reading.map else { return drawing };
    let (geometry, container, nav_grid) = (reading.geometry(), map.container.as_ref(), reading.nav_grid());
    let placeables = container.map(|container| &*container.placeables).unwrap_or_default();

    let bounds = container.map(|container| container.bounds);
    let declared = Extent::around(bounds.into_iter().flat_map(corners)).filter(|extent| extent.span() > 0.0);
    let built = geometry.as_ref().map(meshes::corners).unwrap_or_default();
    let placed = placeables.iter().map(|placeable| ground(placeable.position()));
    let spots = placed.chain(reading.report.findings.iter().flat_map(world_positions));
    let Some(extent) = extent(declared, built, spots) else { return drawing };
    let frame = Frame::with_margin(extent, LEAST_UNITS, AXES);

    let gates = Gates::new(map);
    let mesh_states = geometry
        .as_ref()
        .map(|geometry| meshes::draw(&mut drawing, map, geometry, assets, &gates, &frame, options));
    if geometry.is_none() {
        drawing.omissions.push("the geometry is not drawn: it is missing or damaged".to_owned());
    }
    if let Some(nav_grid) = &nav_grid {
        grid::draw(&mut drawing, nav_grid, &frame);
    }
    let outline = bounds.and_then(|bounds| corners(bounds).map(|at| frame.point(at)).into_iter().collect());
    let strokes = Stroke::new(style::WHITE, 1.6).dashed(9.0, 6.0).cased();
    let outline = drawing.lines("Bounds", strokes, outline.into_iter().collect());
    drawing.add(Layer::new("Bounds", [outline]));
    objects::draw(&mut drawing, placeables, &gates, &frame);

    let object_states =
        Vec::from_iter(placeables.iter().map(|it| gates.states(it.layers, u8::MAX, it.controller)));
    let facts = |number: u8| {
        let share = |states: &[u8], noun| {
            format!(
                "{} of {}",
                states.iter().filter(|&mask| mask >> number & 1 == 1).count(),
                count(states.len(), noun)
            )
        };
        let meshes = mesh_states.as_ref().map(|states| share(states, "mesh"));
        let facts = [FORMAT.to_owned(), format!("layer {number}")].into_iter().chain(meshes);
        facts.chain([share(&object_states, "placed object")]).collect()
    };
    drawing.facts = facts(drawing.state);
    drawing.states =
        distinct_states(&drawing).into_iter().map(|number| State { number, facts: facts(number) }).collect();
    drawing.notes = Notes::in_world(&reading.report, &frame);
    drawing.frame = Some(frame);
    drawing
}

fn ground([x, _, z]: [f32; 3]) -> [f64; 2] {
    [x.into(), z.into()]
}

/// All the way round.
fn corners(Bounds { min, max, .. }: Bounds) -> [[f64; 2]; 5] {
    [min, [max[0], min[1]], max, [min[0], max[1]], min].map(|corner| corner.map(f64::from))
}

/// The bounds and what lies near them, or the meshes if those are elsewhere or far smaller.
fn extent(
    declared: Option<Extent>,
    built: Vec<[f64; 2]>,
    spots: impl Iterator<Item = [f64; 2]>,
) -> Option<Extent> {
    let core = match (declared, Extent::around(built.iter().copied())) {
        (Some(bounds), Some(meshes)) => {
            let near = bounds.padded(bounds.span());
            let inside = built.iter().filter(|&&corner| near.contains(corner)).count();
            let fits = 2 * inside > built.len() && bounds.span() < 10.0 * meshes.span();
            if fits { bounds.reaching(built) } else { meshes.reaching([bounds.min, bounds.max]) }
        }
        (Some(only), None) | (None, Some(only)) => only,
        (None, None) => return Extent::around(spots),
    };
    Some(core.reaching(spots))
}

/// What shows on each of the eight layers, at the best quality.
struct Gates(Vec<Visibility>);

impl Gates {
    fn new(map: &Map) -> Self {
        let on_layer = |layer: u8| {
            let mut conditions = Conditions::default();
            conditions.layers = 1 << layer;
            map.visibility(&conditions)
        };
        Self((0..=LAST_LAYER).map(on_layer).collect())
    }

    /// A bit for each layer on which something with these masks and this controller shows.
    fn states(&self, layers: u8, qualities: u8, controller: Option<NameHash>) -> u8 {
        let bits = self.0.iter().map(|gate| u8::from(gate.shows(layers, qualities, controller)));
        bits.enumerate().map(|(layer, bit)| bit << layer).sum()
    }
}

/// The chosen layer, and the first of each set of other layers that look alike.
fn distinct_states(drawing: &Drawing) -> Vec<u8> {
    let alike =
        |a: u8, b: u8| drawing.layers.iter().all(|layer| layer.states >> a & 1 == layer.states >> b & 1);
    let is_new = |state: u8| !(0..state).any(|earlier| alike(earlier, state));
    (0..=LAST_LAYER).filter(|&state| state == drawing.state || is_new(state)).collect()
}
