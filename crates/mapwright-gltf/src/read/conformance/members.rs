//! The rules that take more than one value to judge. Each gives the words that follow its subject.

use std::cell::OnceCell;
use std::ops::ControlFlow;

use gltf_json::accessor::ComponentType::{self, F32, I8, I16, U8, U16, U32};
use gltf_json::accessor::GenericComponentType;
use gltf_json::validation::Checked::Valid;
use mapwright_core::json::Raw;

use crate::read::document::{Accessor, Document, Primitive};
use crate::read::whole::whole;
use crate::{Bounds, Matrix, Scene};

/// The share of a mesh's size by which compression may move a vertex out of the declared box.
const BOX_SLACK: f64 = 0.02;
/// The cosine between two axes past which rounding does not explain it.
const SHEAR: f64 = 0.01;

/// Why an accessor does not suit one use.
pub(super) type Use = fn(&Facts, &Accessor) -> Option<&'static str>;

/// What reading the file has found out.
pub(super) struct Facts<'a> {
    pub(super) document: &'a Document<'a>,
    scene: &'a Scene,
    is_quantized: bool,
    /// Whether each mesh has joints in all its primitives.
    has_joints: OnceCell<Vec<bool>>,
}

impl<'a> Facts<'a> {
    pub(super) fn new(document: &'a Document<'a>, scene: &'a Scene) -> Self {
        let is_quantized = document.extensions_used.contains("KHR_mesh_quantization");
        Self { document, scene, is_quantized, has_joints: OnceCell::new() }
    }
}

/// The numbers in an element, and their type.
fn format(accessor: &Accessor) -> Option<(usize, ComponentType)> {
    match (accessor.shape, accessor.component_type) {
        (Valid(shape), Valid(GenericComponentType(component))) => Some((shape.multiplicity(), component)),
        _ => None,
    }
}

fn is_fraction(accessor: &Accessor, component: ComponentType) -> bool {
    component == F32 || matches!(component, U8 | U16) && accessor.normalized
}

fn unless(is_right: bool) -> Option<&'static str> {
    (!is_right).then_some("has the wrong type or component type for that")
}

pub(super) fn bounded(_: &Facts, accessor: &Accessor) -> Option<&'static str> {
    (accessor.min.is_absent() || accessor.max.is_absent()).then_some("lacks \"min\" or \"max\"")
}

pub(super) fn positions(facts: &Facts, accessor: &Accessor) -> Option<&'static str> {
    let (width, component) = format(accessor)?;
    unless(width == 3 && (component == F32 || facts.is_quantized && component != U32))
        .or_else(|| bounded(facts, accessor))
}

pub(super) fn direction<const WIDTH: usize>(facts: &Facts, accessor: &Accessor) -> Option<&'static str> {
    let (width, component) = format(accessor)?;
    let is_quantized = facts.is_quantized && matches!(component, I8 | I16) && accessor.normalized;
    unless(width == WIDTH && (component == F32 || is_quantized))
}

pub(super) fn uvs(facts: &Facts, accessor: &Accessor) -> Option<&'static str> {
    let (width, component) = format(accessor)?;
    unless(width == 2 && (is_fraction(accessor, component) || facts.is_quantized && component != U32))
}

pub(super) fn colors(_: &Facts, accessor: &Accessor) -> Option<&'static str> {
    let (width, component) = format(accessor)?;
    unless(matches!(width, 3 | 4) && is_fraction(accessor, component))
}

pub(super) fn joints(_: &Facts, accessor: &Accessor) -> Option<&'static str> {
    unless(matches!(format(accessor)?, (4, U8 | U16)) && !accessor.normalized)
}

pub(super) fn weights(_: &Facts, accessor: &Accessor) -> Option<&'static str> {
    let (width, component) = format(accessor)?;
    unless(width == 4 && is_fraction(accessor, component))
}

pub(super) fn matrices(_: &Facts, accessor: &Accessor) -> Option<&'static str> {
    unless(format(accessor)? == (16, F32))
}

pub(super) fn times(facts: &Facts, accessor: &Accessor) -> Option<&'static str> {
    unless(format(accessor)? == (1, F32)).or_else(|| bounded(facts, accessor))
}

pub(super) fn indices(facts: &Facts, accessor: &Accessor) -> Option<&'static str> {
    let view = facts.document.buffer_views.get(accessor.buffer_view? as usize)?;
    (view.byte_stride != 0).then_some("lies in a buffer view with a \"byteStride\"")
}

pub(super) fn node(facts: &Facts, index: usize) -> Option<String> {
    let node = facts.document.nodes.get(index)?;
    let is_odd = |columns: &[f32; 16]| {
        [3, 7, 11, 15].map(|at| columns[at].round()) != [0.0, 0.0, 0.0, 1.0]
            || Matrix::from_columns(*columns).is_skewed_past(SHEAR)
    };
    if node.matrix.as_deref().is_some_and(is_odd) {
        return Some("has a matrix with shear or perspective".into());
    }
    let mesh = node.skin.and(node.mesh)?;
    let has_joints = facts.has_joints.get_or_init(|| {
        let is_jointed = |part: &Primitive| !part.attributes.pick(["JOINTS_0"])[0].is_absent();
        facts.document.meshes.iter().map(|mesh| mesh.primitives.iter().all(is_jointed)).collect()
    });
    (!has_joints.get(mesh as usize)?).then(|| "has a skin, but its mesh has no joints".into())
}

/// Engines take a mesh's box from the file, and do not draw the mesh while that box is out of sight.
pub(super) fn mesh(facts: &Facts, index: usize) -> Option<String> {
    let Facts { document, scene, .. } = facts;
    let real = scene.meshes[scene.meshes.binary_search_by_key(&index, |mesh| mesh.index).ok()?].bounds?;
    let declared = |part: &Primitive| {
        let accessor =
            document.accessors.get(whole(part.attributes.pick(["POSITION"])[0].number()?)? as usize)?;
        let corners = [numbers(accessor.min)?, numbers(accessor.max)?];
        Bounds::around(corners).filter(|_| !accessor.normalized)
    };
    let mut boxes = document.meshes.get(index)?.primitives.iter().map(declared);
    let first = boxes.next()??;
    let Bounds { min, max } = boxes.try_fold(first, |all, next| Some(all.union(next?)))?;
    let size = (0..3).map(|axis| real.max[axis] - real.min[axis]).fold(0.0, f64::max);
    let is_outside = |axis: usize| {
        let slack = BOX_SLACK * size + 1e-6 * (1.0 + real.min[axis].abs());
        real.min[axis] < min[axis] - slack || real.max[axis] > max[axis] + slack
    };
    (0..3).any(is_outside).then(|| "has vertices outside the \"min\" and \"max\" of its positions".into())
}

pub(super) fn accessor(facts: &Facts, index: usize) -> Option<String> {
    let accessor = facts.document.accessors.get(index)?;
    let (width, component) = format(accessor)?;
    let view = accessor.buffer_view.and_then(|view| facts.document.buffer_views.get(view as usize));
    let offsets = [accessor.byte_offset, view.map_or(0, |view| view.byte_offset)];
    if accessor.normalized && matches!(component, F32 | U32) {
        Some("is normalized, which only 8-bit and 16-bit numbers can be".into())
    } else if offsets.iter().any(|offset| !offset.is_multiple_of(component.size())) {
        Some(format!("starts at a byte that is not a multiple of {}", component.size()))
    } else if [accessor.min, accessor.max].iter().any(|bound| bound.is_list() && len(*bound) != width) {
        Some(format!("has a \"min\" or \"max\" whose length is not {width}"))
    } else {
        None
    }
}

pub(super) fn view(facts: &Facts, index: usize) -> Option<String> {
    let stride = facts.document.buffer_views.get(index)?.byte_stride;
    (stride > 252 || !stride.is_multiple_of(4))
        .then(|| format!("has the \"byteStride\" {stride}, which is not a multiple of 4 up to 252"))
}

pub(super) fn buffer(facts: &Facts, index: usize) -> Option<String> {
    let data = facts.document.buffers.get(index)?.uri.as_ref()?.0.strip_prefix("data:")?;
    let is_known = |kind: &&str| data.get(..kind.len()).is_some_and(|start| start.eq_ignore_ascii_case(kind));
    (!["application/octet-stream", "application/gltf-buffer"].iter().any(is_known))
        .then(|| "has a data URI whose media type is not application/octet-stream".into())
}

/// The members of a list. Anything else has none.
pub(super) fn len(list: Raw) -> usize {
    let mut len = 0;
    list.each_item(|_| {
        len += 1;
        ControlFlow::Continue(())
    });
    len
}

/// A list of exactly `N` numbers.
pub(super) fn numbers<const N: usize>(list: Raw) -> Option<[f64; N]>
where
    [f64; N]: serde::de::DeserializeOwned,
{
    // Many meshes may share an accessor, so a list that is long with white space is not read for each.
    (list.is_list() && list.as_str().len() <= 1024).then(|| serde_json::from_str(list.as_str()).ok())?
}
