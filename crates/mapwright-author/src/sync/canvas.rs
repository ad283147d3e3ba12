//! Keeping the scale and all positions when the canvas has grown or been cropped.

use mapwright_manifest::coilbox::{Point, Site};

use super::picture::{Fit, Picture};
use super::repaint::Repaint;
use crate::change::{Change, Target};

/// `picture` is ours, and so has the size that the province image had.
pub(super) fn changes(repaint: &Repaint<'_>, picture: &Picture, notes: &mut Vec<String>) -> Vec<Change> {
    let (manifest, trace) = (repaint.manifest, &repaint.trace);
    let Some(Fit::Shifted(shift)) = picture.fit.filter(|_| !picture.has_size_of(trace)) else {
        return Vec::new();
    };
    let size = [manifest.size.width, manifest.size.height];
    let old = [picture.image.size.width, picture.image.size.height].map(f64::from);
    let new = [trace.width(), trace.height()].map(f64::from);
    let has_shape_of = |[width, height]: [f64; 2]| (size[0] * height / (size[1] * width) - 1.0).abs() < 1e-3;
    if manifest.files.heightmap.is_some() {
        notes.push("the canvas has changed, so give the heightmap the same margins".to_owned());
    }
    // Otherwise the author has seen to `size`, or may have.
    if !has_shape_of(old) || has_shape_of(new) {
        if !has_shape_of(new) || has_shape_of(old) {
            notes.push("the canvas has changed, so check `size` and all positions".to_owned());
        }
        return Vec::new();
    }

    let units = |axis: usize, pixels: f64| (pixels * size[axis] / old[axis] * 1000.0).round() / 1000.0;
    let [width, height] = [0, 1].map(|axis| units(axis, new[axis]));
    let mut changes = vec![
        Change::set(Target::Map, &["size", "width"], width),
        Change::set(Target::Map, &["size", "height"], height),
    ];
    let locations = manifest.locations.iter().filter_map(|location| match location.site {
        Site::Point { pos } | Site::Province { anchor: Some(pos), .. } => {
            Some((Target::Location(location.id.clone()), pos))
        }
        _ => None,
    });
    let models = manifest.models.iter().enumerate().map(|(index, model)| (Target::Model(index), model.pos));
    notes.push(format!(
        "the canvas has changed, so `size` is {width} by {height}, and positions stay on their pixels"
    ));
    for (target, Point { x, y }) in locations.chain(models) {
        let moved = [x + units(0, shift[0] as f64), y + units(1, shift[1] as f64)];
        let to = [moved[0].clamp(0.0, width), moved[1].clamp(0.0, height)];
        if to != moved {
            notes.push(format!("{target} lay on the part that was cropped, and is now on the map's edge"));
        }
        changes.extend((to != [x, y]).then_some(Change::Move { target, to }));
    }
    changes
}
