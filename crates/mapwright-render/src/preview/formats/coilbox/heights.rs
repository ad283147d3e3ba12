//! The ground that the game makes of the heightmap.

use super::Land;
use crate::preview::drawing::{Drawing, Item, Layer, Part, Swatch, figure};
use crate::preview::relief;

pub(super) fn draw(drawing: &mut Drawing, land: &Land<'_>) {
    let manifest = land.layout.manifest();
    let Some(name) = &manifest.files.heightmap else { return };
    let scales = [Some(manifest.size.width), Some(manifest.size.height), manifest.height_scale];
    let inputs = ("relief", land.files.stamp(name), scales.map(|scale| scale.map(f64::to_bits)));
    match &*drawing.memo.get(inputs, || shade(land)) {
        Ok((veil, label)) => {
            drawing.add(Layer::new("Relief", [veil.clone()]));
            drawing.explain(label, Swatch::Colors(relief::height_colors()));
        }
        Err(cause) => drawing.omissions.push(format!("the relief is not drawn: {cause}")),
    }
}

/// Also gives its words in the legend.
fn shade(land: &Land<'_>) -> Result<(Part<Item>, String), String> {
    let terrain = land.layout.terrain(land.files.source, land.files.limits);
    let terrain = terrain.map_err(|cause| mapwright_core::with_causes(&cause).to_string())?;
    let heights = || terrain.vertices().map(|(_, height)| height);
    let veil = relief::veil(&land.frame, terrain.cells(), heights(), terrain.height_scale());
    let [low, high] = [f32::min, f32::max].map(|pick| {
        let height = f64::from(heights().reduce(pick).unwrap_or_default());
        figure(if height < 10.0 { height } else { height.round() })
    });
    Ok((Item::Raster(veil).into(), format!("Height, {low} to {high} {}", land.frame.axes.unit)))
}
