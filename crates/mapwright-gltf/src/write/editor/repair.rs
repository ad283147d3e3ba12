//! Faults that exporters and asset kits commonly have, and for which the Khronos validator refuses a file.

use std::collections::HashMap;

use mapwright_core::json::Raw;

use super::Editor;
use super::json::{index, member, patch, value};
use crate::matrix::{length, unit};
use crate::write::part::unit_normals;
use crate::{Bounds, Primitive, Scene};

const FLOAT: usize = 5126;
/// How far from 1 the length of a direction may be. The validator allows a little more.
const SLACK: f64 = 0.005;

/// Where the elements of an accessor lie in the binary data.
struct Run {
    start: usize,
    stride: usize,
    count: usize,
}

impl Editor {
    /// Corrects the bounds of positions, normals and tangents that are not of unit length, and references to a skin
    /// or camera that is not there. Gives the number of normals and tangents. A valid file looks the same afterwards.
    pub fn repair(&mut self, scene: &Scene) -> usize {
        self.drop_dangling();
        let decoded: HashMap<_, _> =
            scene.meshes.iter().filter(|it| it.is_complete).map(|it| (it.index, it)).collect();
        let (mut is_done, mut repaired) = (vec![false; self.accessors.len()], 0);
        // Accessors may overlap, and could ask for the same bytes without end.
        let mut allowance = self.binary.len();
        for at in 0..self.meshes.len() {
            let parts = member(&self.meshes[at], "primitives").items();
            let named =
                |part: &Raw| part.pick(["attributes"])[0].pick(["POSITION", "NORMAL", "TANGENT"]).map(index);
            let parts: Vec<_> = parts.iter().map(named).filter(|[position, ..]| position.is_some()).collect();
            for (number, accessors) in parts.into_iter().enumerate() {
                let primitive = decoded.get(&at).and_then(|mesh| mesh.primitives.get(number));
                let is_new = |at: &usize, is_done: &mut [bool]| {
                    is_done.get_mut(*at).is_some_and(|it| !std::mem::replace(it, true))
                };
                let [position, normal, tangent] =
                    accessors.map(|it| it.filter(|at| is_new(at, &mut is_done)));
                if let Some((accessor, primitive)) = position.zip(primitive) {
                    self.correct_bounds(accessor, primitive);
                }
                for (accessor, shape) in [(normal, "VEC3"), (tangent, "VEC4")] {
                    let Some(run) = accessor.and_then(|it| self.run(it, shape)) else { continue };
                    let Some(left) = allowance.checked_sub(12 * run.count) else { continue };
                    allowance = left;
                    repaired += self.normalize(&run, primitive.filter(|_| shape == "VEC3"));
                }
            }
        }
        repaired
    }

    fn drop_dangling(&mut self) {
        for (key, list) in [("skin", "skins"), ("camera", "cameras")] {
            let known = member(&self.root, list).items().len();
            for node in &mut self.nodes {
                if index(member(node, key)).is_some_and(|at| at >= known) {
                    patch(node, &[(key, None)]);
                }
            }
        }
    }

    fn correct_bounds(&mut self, accessor: usize, primitive: &Primitive) {
        let accessor = &mut self.accessors[accessor];
        let [component, view, min, max] =
            Raw::unchecked(accessor).pick(["componentType", "bufferView", "min", "max"]);
        let stated = [min, max].map(|it| serde_json::from_str::<[f32; 3]>(it.as_str()).ok());
        // Compression moves vertices a little, so what is stated for them stands.
        if index(component) != Some(FLOAT) || view.is_absent() && !stated.contains(&None) {
            return;
        }
        if let Some(Bounds { min, max }) =
            Bounds::around(primitive.positions().iter().map(|it| it.map(f64::from)))
            && stated != [min, max].map(|corner| Some(corner.map(|part| part as f32)))
        {
            patch(accessor, &[("min", value(&min[..])), ("max", value(&max[..]))]);
        }
    }

    /// `None` unless it holds plain floats, uncompressed.
    fn run(&self, accessor: usize, shape: &str) -> Option<Run> {
        let keys = ["bufferView", "byteOffset", "count", "componentType", "type", "sparse"];
        let [view, offset, count, component, own_shape, sparse] =
            Raw::unchecked(&self.accessors[accessor]).pick(keys);
        let keys = ["buffer", "byteOffset", "byteStride", "extensions"];
        let [buffer, view_offset, stride, extensions] =
            Raw::unchecked(self.views.get(index(view)?)?).pick(keys);
        let is_plain = index(component)? == FLOAT && own_shape.is(shape) && index(buffer)? == 0;
        let start = index(view_offset).unwrap_or(0).checked_add(index(offset).unwrap_or(0))?;
        let stride = index(stride).unwrap_or(0).max(if shape == "VEC3" { 12 } else { 16 });
        let count = index(count)?;
        let end = count.checked_sub(1)?.checked_mul(stride)?.checked_add(start)?.checked_add(12)?;
        let is_ours = is_plain && sparse.is_absent() && extensions.is_absent() && end <= self.binary.len();
        is_ours.then_some(Run { start, stride, count })
    }

    /// One without a direction takes that of the faces of `primitive`.
    fn normalize(&mut self, run: &Run, primitive: Option<&Primitive>) -> usize {
        let (mut of_faces, mut repaired) = (None, 0);
        for at in 0..run.count {
            let numbers = self.binary[run.start + at * run.stride..][..12].as_chunks_mut::<4>().0;
            let given = [0, 1, 2].map(|i| f64::from(f32::from_le_bytes(numbers[i])));
            if (length(given) - 1.0).abs() <= SLACK {
                continue;
            }
            let right = unit(given).map(|it| it.map(|part| part as f32)).or_else(|| {
                let (positions, triangles) = (primitive?.positions(), primitive?.triangles());
                let all = || unit_normals(positions.iter().map(|_| [0.0; 3]), positions, triangles);
                of_faces.get_or_insert_with(all).get(at).copied()
            });
            numbers.copy_from_slice(&right.unwrap_or([1.0, 0.0, 0.0]).map(f32::to_le_bytes));
            repaired += 1;
        }
        repaired
    }
}
