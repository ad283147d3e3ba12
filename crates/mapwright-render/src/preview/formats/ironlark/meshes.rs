//! The visual meshes as a relief, and the colliders as outlines.

use mapwright_diagnostic::count;
use mapwright_ironlark::{Environment, Node, Scene, is_collider};

use super::AXES;
use super::scenery::Scenery;
use crate::preview::drawing::style::{Rgba, Stroke};
use crate::preview::drawing::{Drawing, Frame, Item, Layer, Raster, Swatch, brief, figure};
use crate::preview::relief::{Budget, CUT, Cut, Light, Palette, Relief, Tops};

const COLLIDER: Rgba = Rgba::hex(0xff8ae8);

pub(super) struct Meshes<'a> {
    pub scene: &'a Scene,
    pub scenery: &'a Scenery,
    pub frame: &'a Frame,
    pub detail: u32,
    pub cut: Option<Cut>,
}

impl Meshes<'_> {
    pub(super) fn draw_visuals(&self, drawing: &mut Drawing, environment: Option<&Environment>) -> Tops {
        let nodes = self.nodes(false);
        let triangles = nodes.iter().map(|node| self.scene.triangle_count(node) as usize).sum();
        drawing.facts.push(count(triangles, "visual triangle"));
        if !self.scene.is_complete() {
            drawing.omissions.push("some meshes are left out: they could not be decoded".to_owned());
        }
        let relief = self.relief(&nodes, "Visual mesh", Budget::new(), drawing);
        let light = environment.and_then(|environment| {
            let [x, y, z] = environment.sun_direction;
            Light::new([x, z, -y], environment.shadows)
        });
        let is_cut = self.cut.is_some() && relief.is_cut_anywhere();
        let ramp = relief.ramp(if is_cut { Palette::DARK_STONE } else { Palette::STONE });
        if let Some(ramp) = ramp {
            ramp.explain(drawing, AXES.unit);
        }
        if let Some(Cut(height)) = self.cut {
            if is_cut {
                drawing.explain(format!("Cut through at Z {} m", figure(height)), Swatch::Colors(vec![CUT]));
            } else if ramp.is_none() && triangles > 0 {
                drawing.omissions.push(format!("nothing that is drawn lies below Z {} m", figure(height)));
            }
        }
        let (tops, heights) = (relief.tops(), Some(relief.heights()));
        let shaded = ramp.and_then(|ramp| relief.shaded(ramp, light.unwrap_or(Light::CUSTOMARY)));
        drawing.add(Layer::new("Visual meshes", shaded.map(|it| Item::Raster(Raster { heights, ..it }))));
        tops
    }

    pub(super) fn draw_colliders(&self, drawing: &mut Drawing) -> Tops {
        let nodes = self.nodes(true);
        drawing.facts.push(count(nodes.len(), "collider"));
        let relief = self.relief(&nodes, "Collider", Budget::small(), drawing);
        let (tops, heights) = (relief.tops(), Some(relief.heights()));
        if let Some(outlined) = relief.outlined(COLLIDER) {
            drawing.explain("Collider", Swatch::Line(vec![Stroke::new(COLLIDER, 1.5)]));
            drawing.add(Layer::new("Colliders", [Item::Raster(Raster { heights, ..outlined })]));
        }
        tops
    }

    fn nodes(&self, are_colliders: bool) -> Vec<&Node> {
        let nodes = self.scene.nodes.iter();
        nodes.filter(|node| node.mesh.is_some() && is_collider(node) == are_colliders).collect()
    }

    fn relief(&self, nodes: &[&Node], kind: &str, mut budget: Budget, drawing: &mut Drawing) -> Relief {
        let mut relief = Relief::new(self.frame, self.detail).with_cut(self.cut);
        for node in nodes {
            let triangles = self.scene.triangle_count(node) as usize;
            let name = if node.name.is_empty() { format!("Node {}", node.index) } else { brief(&node.name) };
            if triangles > 0 && budget.spend_on(1) {
                let tip = || vec![name, format!("{kind}, {}", count(triangles, "triangle"))];
                // A cut tells what is solid by the way that the triangles face.
                relief.add(
                    self.scene.outward_triangles(node).filter(self.scenery.shown(node)),
                    &mut budget,
                    tip,
                );
            }
        }
        let omission = budget.omission().filter(|omission| !drawing.omissions.contains(omission));
        drawing.omissions.extend(omission);
        relief
    }
}
