//! Warnings about the geometry, worded for someone who has it open in Blender.

mod export;
mod floors;
mod names;
mod shapes;
mod spawns;
mod whole;

use mapwright_diagnostic::{Code, Finding, Group, Place, Value, list, quote};

pub(crate) use self::export::on_export;
pub(crate) use self::floors::{on_floating, on_holes};
pub(crate) use self::names::on_names;
pub(crate) use self::shapes::{on_extent, on_shapes};
pub use self::spawns::Aim;
pub(crate) use self::spawns::{Surroundings, on_fallback, on_spawns};
pub(crate) use self::whole::{on_nothing_drawn, on_scale};
use crate::{Node, Scene};

/// Characters of a name that each point or place keeps, so that memory is not their product. Blender allows 255.
const LONGEST_NAME: usize = 256;

/// Makes findings about the objects of one geometry file.
struct Objects<'a> {
    file: &'a str,
    scene: &'a Scene,
}

impl<'a> Objects<'a> {
    fn filter(&self, keep: impl Fn(&Node) -> bool) -> Vec<&'a Node> {
        self.scene.nodes.iter().filter(|node| keep(node)).collect()
    }

    /// One finding for all of `nodes`, if there are any. Its message is `fault`, then their names.
    fn warn(&self, code: &Code, nodes: &[&Node], fault: &str) -> Option<Finding> {
        let message = format!("{fault}: {}", list(nodes.iter().map(|node| self.label(node))));
        let group = Group::of(nodes, |node| {
            let centre = self.centre(node);
            let message = format!("{fault}: {} at {}", self.label(node), in_blender(centre));
            Finding::new(code, Place::file(self.file), message).with_data("position", centre)
        });
        let finding = group
            .finish_as(message)?
            .with_data("objects", nodes.iter().map(|node| &node.name).collect::<Value>())
            .with_data("positions", nodes.iter().map(|node| self.centre(node)).collect::<Value>());
        Some(finding)
    }

    /// How an author would look for the object.
    fn label(&self, node: &Node) -> String {
        match node.parent.map(|parent| &self.scene[parent]) {
            Some(parent) if node.name.is_empty() && !parent.name.is_empty() => {
                format!("an unnamed child of {}", quote(&parent.name))
            }
            _ => name_of(node),
        }
    }

    fn centre(&self, node: &Node) -> [f64; 3] {
        let bounds = node.mesh.and_then(|mesh| self.scene[mesh].bounds);
        let local =
            bounds.map_or([0.0; 3], |bounds| [0, 1, 2].map(|i| bounds.min[i].midpoint(bounds.max[i])));
        node.placements().next().unwrap_or(node.world).point(local)
    }
}

fn name_of(node: &Node) -> String {
    if node.name.is_empty() { format!("the unnamed node {}", node.index) } else { quote(&node.name) }
}

pub(crate) fn short_name(node: &Node) -> String {
    node.name.chars().take(LONGEST_NAME).collect()
}

/// A position as Blender shows it, with Z up.
fn in_blender(position: [f64; 3]) -> String {
    let [x, y, z] = position.map(rounded);
    format!("Blender's X {x}, Y {}, Z {y}", 0.0 - z)
}

/// A length to the centimetre, with no zeros at its end.
pub(crate) fn rounded(metres: f64) -> f64 {
    (metres * 100.0).round() / 100.0 + 0.0
}
