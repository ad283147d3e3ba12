//! The glTF scene that a map is drawn into.

use mapwright_gltf::{Glb, Matrix, NodeId};

use super::limits::within;
use super::{Error, Input, Limits, Options};

/// Metres along a Coilbox map's longer side in Ironlark: a few minutes' walk.
const COILBOX_LENGTH: f64 = 400.0;
/// Metres across the narrowest Coilbox map in Ironlark.
const COILBOX_BREADTH: f64 = 4.0;
/// Metres for each League unit in Ironlark, at which Summoner's Rift is 148 m across.
const LEAGUE_SCALE: f64 = 0.01;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Glb,
    Ironlark,
}

pub(super) struct World<'a> {
    pub glb: Glb,
    /// Holds all that is drawn, in the map's own units.
    pub root: NodeId,
    pub scale: f64,
    pub left_out: Vec<String>,
    pub limits: &'a Limits,
    target: Target,
}

impl<'a> World<'a> {
    pub(super) fn new(
        input: Input,
        target: Target,
        options: &Options,
        limits: &'a Limits,
    ) -> Result<Self, Error> {
        let (last_layer, walking_scale) = match input {
            #[cfg(feature = "coilbox")]
            Input::Coilbox { map, .. } => {
                let mapwright_manifest::coilbox::Size { width, height } = map.manifest().size;
                (0, (COILBOX_LENGTH / width.max(height)).max(COILBOX_BREADTH / width.min(height)))
            }
            #[cfg(feature = "league")]
            Input::League(_) | Input::TexturedLeague(..) => (7, LEAGUE_SCALE),
        };
        if let Some(layer) = options.layer.filter(|&layer| layer > last_layer) {
            return Err(Error::Layer(layer));
        }
        let scale = options.scale.unwrap_or(if target == Target::Ironlark { walking_scale } else { 1.0 });
        if scale <= 0.0 || !(scale as f32).is_normal() {
            return Err(Error::Scale(scale));
        }
        let mut glb = Glb::new();
        let root = glb.add_node(None, "map", Matrix::from_scale([scale; 3]), None)?;
        Ok(Self { glb, root, scale, left_out: Vec::new(), limits, target })
    }

    /// Fails unless there is room for that many more bytes.
    pub(super) fn afford(&self, bytes: u64) -> Result<(), Error> {
        let copies = if self.target == Target::Ironlark { 4 } else { 2 };
        let held = self.glb.held_bytes().saturating_add(bytes).saturating_mul(copies);
        within(held, self.limits.max_held_bytes, "bytes", "max_held_bytes")
    }

    /// The bytes that can be added when nothing is read back any more but the finished file.
    #[cfg(feature = "league")]
    pub(super) fn room(&self) -> u64 {
        (self.limits.max_held_bytes / 2).saturating_sub(self.glb.held_bytes())
    }

    /// The name for a node or a mesh. Ironlark must not take it for a collider's, or for a misspelt one.
    pub(super) fn name<'n>(&self, name: &'n str) -> &'n str {
        let is_marked = |lower: &str| lower.contains("col") || lower.contains("ucx");
        if self.target == Target::Ironlark && is_marked(&name.to_ascii_lowercase()) {
            "scenery"
        } else {
            name
        }
    }
}
