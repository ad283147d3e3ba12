//! The ground that the game makes of the heightmap.

use mapwright_coilbox::Limits;
use mapwright_source::Source;

use super::Land;
use crate::preview::drawing::{Drawing, Item, Layer, Swatch, figure};
use crate::preview::relief;

pub(super) fn draw(drawing: &mut Drawing, land: &Land<'_>, source: &dyn Source, limits: &Limits) {
    if land.layout.manifest().files.heightmap.is_none() {
        return;
    }
    let terrain = match land.layout.terrain(source, limits) {
        Ok(terrain) => terrain,
        Err(cause) => {
            let cause = mapwright_core::with_causes(&cause);
            return drawing.omissions.push(format!("the relief is not drawn: {cause}"));
        }
    };
    let heights = || terrain.vertices().map(|(_, height)| height);
    let veil = relief::veil(&land.frame, terrain.cells(), heights(), terrain.height_scale());
    drawing.add(Layer::new("Relief", [Item::Raster(veil)]));
    let [low, high] = [f32::min, f32::max].map(|pick| {
        let height = f64::from(heights().reduce(pick).unwrap_or_default());
        figure(if height < 10.0 { height } else { height.round() })
    });
    let label = format!("Height, {low} to {high} {}", land.frame.axes.unit);
    drawing.explain(label, Swatch::Colors(relief::height_colors()));
}
