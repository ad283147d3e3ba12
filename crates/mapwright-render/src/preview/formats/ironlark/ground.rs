//! The ground that a body can reach, the ground that it cannot, and the floor that it falls through.

use mapwright_diagnostic::quote;
use mapwright_ironlark::Walk;
use mapwright_ironlark::walk::{Body, Patch};

use super::{ground, in_blender};
use crate::preview::drawing::style::{Hatch, INK, Rgba, Shading, Symbol, WHITE};
use crate::preview::drawing::{Drawing, Frame, Item, Layer, Marker, SIDE, Swatch, brief, figure};
use crate::preview::relief::{Cover, Cut, Tops};

// Blue and yellow stay apart from each other and from grey without red or green vision. The hatches need no hue.
const REACHED: Rgba = Rgba::hex(0x00aaff);
const CUT_OFF: Rgba = Rgba::hex(0xffe24d);
const HOLE: Rgba = Rgba::hex(0xe3261c);
/// In the open, and under cover.
const REACHED_LOOKS: [Shading; 2] = [
    Shading { fill: REACHED.alpha(120), edge: Rgba::hex(0xa5e6ff), hatch: Hatch::None },
    Shading { fill: REACHED.alpha(72), edge: REACHED, hatch: Hatch::None },
];
const CUT_OFF_LOOKS: [Shading; 2] = [
    Shading { fill: INK.alpha(85), edge: CUT_OFF, hatch: Hatch::Stripes(CUT_OFF.alpha(230)) },
    Shading { fill: INK.alpha(0), edge: CUT_OFF.alpha(200), hatch: Hatch::Stripes(CUT_OFF.alpha(130)) },
];
const HOLE_LOOK: Shading =
    Shading { fill: HOLE.alpha(240), edge: WHITE, hatch: Hatch::Crosses(Rgba::hex(0x5c0a08)) };
/// A hole whose area is that of a smaller square, in the drawing's units, gets a marker.
const LEAST_HOLE: f64 = SIDE as f64 / 100.0;
/// Ground is under cover where something is drawn this share of the body's height above it.
const COVER: f64 = 0.25;
/// What is cut within so many times the body's height above ground is a lintel, and the doorway shows through it.
/// Anything higher is a wall of another storey.
const LINTEL: f64 = 1.7;
const MOST_MARKERS: usize = 5_000;

pub(super) struct Ground<'a> {
    pub walk: &'a Walk,
    pub frame: &'a Frame,
    pub cut: Option<Cut>,
    pub visuals: &'a Tops,
    pub colliders: &'a Tops,
}

impl Ground<'_> {
    pub(super) fn draw(&self, drawing: &mut Drawing) {
        let Walk { ground, reach, .. } = self.walk;
        let kinds = [
            (true, "Reachable ground", reach.area(), REACHED_LOOKS),
            (false, "Cut-off ground", self.walk.area() - reach.area(), CUT_OFF_LOOKS),
        ];
        let mut layers = Vec::new();
        for (is_reached, name, total, looks) in kinds {
            let mut cover = Cover::new(self.visuals);
            for (patch, region) in ground.patches() {
                if reach.contains(region) == is_reached && (is_reached || !ground.regions()[region].is_inside)
                {
                    self.add(&mut cover, patch);
                }
            }
            // The collider too, since a drawn wall may be full of gaps.
            for tops in [self.visuals, self.colliders] {
                cover.hide_under_cut(tops, LINTEL * ground.body().height);
            }
            note_if_partial(drawing, &cover, name);
            let roofs = (self.visuals, COVER * ground.body().height);
            let tips = vec![vec![name.to_owned()]];
            let Some((raster, is_roofed)) = cover.paint(looks, roofs, ground.cell_size(), tips) else {
                continue;
            };
            drawing.explain(format!("{name}, {}", area(total)), Swatch::Shading(looks[0]));
            if is_roofed {
                drawing.explain(format!("{name} under cover"), Swatch::Shading(looks[1]));
            }
            layers.push(Layer::new(name, [Item::Raster(raster)]));
        }
        // Reachable ground goes on top, or the stripes of a flat roof would drown the room below it.
        drawing.layers.extend(layers.into_iter().rev());
        self.draw_holes(drawing);
    }

    /// A large patch has one height though it may slope, so the collider gives the rest wherever it shows.
    fn add(&self, cover: &mut Cover, Patch { min, size, height }: Patch) {
        let (body, cell) = (self.walk.ground.body(), self.walk.ground.cell_size());
        let is_kept = |height: &f64| !self.cut.is_some_and(|cut| cut.removes(*height));
        // Less than the headroom, so that it cannot be another storey.
        let slack = size.min(0.6 * body.height);
        let surface = |at| Some(self.colliders.at(at)).filter(|top| (top - height).abs() <= slack);
        let middle = surface(min.map(|part| part + size / 2.0)).filter(is_kept);
        // What shows below a floor that is cut away may be its own underside.
        if size <= cell || !is_kept(&height) && middle.is_some() {
            return cover.add(min, size, 0, |_| Some(height).filter(is_kept));
        }
        let rises_through_cut = |at| !is_kept(&(height + slack)) && self.colliders.at(at) < height;
        cover.add(min, size, 0, |at| {
            surface(at).or_else(|| (!rises_through_cut(at)).then_some(height)).filter(is_kept)
        });
    }

    /// Holes show in full through whatever is above them, and however small they are.
    fn draw_holes(&self, drawing: &mut Drawing) {
        const NAME: &str = "Floor not solid";
        let Walk { holes, hole_objects, .. } = self.walk;
        let (mut cover, mut tips, mut markers) = (Cover::new(self.visuals), Vec::new(), Vec::new());
        // The edge goes around a hole, which leaves even the narrowest its colour.
        let edge = cover.edge();
        for (hole, object) in holes.iter().zip(hole_objects) {
            let is_kept = |patch: &&Patch| !self.cut.is_some_and(|cut| cut.removes(patch.height));
            let mut patches = hole.patches.iter().filter(is_kept).peekable();
            if patches.peek().is_none() {
                continue;
            }
            for &Patch { min, size, height } in patches {
                cover.add(min.map(|part| part - edge), size + 2.0 * edge, tips.len(), |_| Some(height));
            }
            let tip = vec![NAME.to_owned(), format!("{} of {}", area(hole.area), quote(&brief(object)))];
            if hole.area.sqrt() * self.frame.scale[0] < LEAST_HOLE && markers.len() < MOST_MARKERS {
                let tip = [&tip[..], &[format!("At Blender's {}", in_blender(hole.position))]].concat();
                markers.extend(self.frame.point(ground(hole.position)).map(|at| Marker::new(at, tip)));
            }
            tips.push(tip);
        }
        note_if_partial(drawing, &cover, NAME);
        // Not smoothed, which could wipe out a hole of one cell.
        let Some((raster, _)) = cover.paint([HOLE_LOOK; 2], (self.visuals, 0.0), 0.0, tips) else { return };
        let total = holes.iter().map(|hole| hole.area).sum();
        drawing.explain(format!("{NAME}, {}", area(total)), Swatch::Shading(HOLE_LOOK));
        let small =
            drawing.markers("Small piece of it", Symbol::diamond(7.0, HOLE).edged(WHITE, 1.4), markers);
        drawing.add(Layer::new(NAME, [Item::Raster(raster), small]));
    }
}

fn note_if_partial(drawing: &mut Drawing, cover: &Cover, name: &str) {
    if !cover.is_whole() {
        let kind = name.to_lowercase();
        drawing.omissions.push(format!("some of the {kind} is left out: there are too many storeys to draw"));
    }
}

pub(super) fn facts(walk @ Walk { ground, reach, .. }: &Walk) -> [String; 2] {
    let Body { radius, height, step, slope } = ground.body();
    [
        format!("{} reachable of {} walkable", area(reach.area()), area(walk.area())),
        format!("body of radius {radius} m, height {height} m, step {step} m, slope {slope}°"),
    ]
}

fn area(square_metres: f64) -> String {
    format!("{} m²", figure(if square_metres < 10.0 { square_metres } else { square_metres.round() }))
}
