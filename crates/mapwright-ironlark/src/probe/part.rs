use mapwright_gltf::Primitive;

use super::tree::{Cuboid, Slabs, Tree};
use crate::spawn::mix;

/// Steps for each triangle after which sorting them would have been cheaper.
const WORTH_SORTING: usize = 4;

/// One primitive with its tree.
///
/// An exporter writes neighbouring triangles together, so the first tree keeps their order and costs one
/// pass. Only when that proves slow are they sorted.
pub(super) struct Part<'a> {
    primitive: &'a Primitive,
    tree: Tree,
    /// The steps taken, until the triangles are sorted.
    unsorted_steps: Option<usize>,
    seams: Option<Seams>,
}

#[inline]
fn corners(primitive: &Primitive, index: usize) -> [[f32; 3]; 3] {
    let (positions, [a, b, c]) = (primitive.positions(), primitive.triangles()[index]);
    [positions[a as usize], positions[b as usize], positions[c as usize]]
}

impl<'a> Part<'a> {
    pub(super) fn new(primitive: &'a Primitive) -> Self {
        let tree =
            Tree::in_order(primitive.triangles().len(), |index| Cuboid::around(corners(primitive, index)));
        Self { primitive, tree, unsorted_steps: Some(0), seams: None }
    }

    /// Shows `each` the triangles that may meet the slabs, and gives the steps taken.
    pub(super) fn visit(&mut self, slabs: &Slabs, mut each: impl FnMut([[f32; 3]; 3])) -> usize {
        let (primitive, len) = (self.primitive, self.primitive.triangles().len());
        if self.unsorted_steps.take_if(|steps| *steps > WORTH_SORTING * len).is_some() {
            self.tree = Tree::sorted(len, |index| Cuboid::around(corners(primitive, index)));
        }
        let steps = self.tree.visit(slabs, &mut |index| each(corners(primitive, index)));
        self.unsorted_steps = self.unsorted_steps.map(|before| before + steps);
        steps
    }

    pub(super) fn seams(&mut self) -> Seams {
        let primitive = self.primitive;
        let seams = (0..primitive.triangles().len()).map(|index| Seams::of(corners(primitive, index)));
        *self.seams.get_or_insert_with(|| seams.fold(Seams::default(), Seams::join))
    }
}

/// Sums of the hashes of a mesh's edges, in which two triangles that share an edge cancel out.
///
/// Edges are told apart by their positions, since exporters split the vertices of flat faces.
#[derive(Clone, Copy, Default)]
pub(super) struct Seams {
    /// 0 when the mesh is closed.
    either_way: u64,
    /// 0 when its triangles also agree on which side is outside.
    directed: u64,
}

impl Seams {
    fn of(corners: [[f32; 3]; 3]) -> Self {
        // Adding zero turns -0 into 0.
        let hash = |corner: [f32; 3]| {
            corner.iter().fold(0, |hash, part| mix(hash ^ u64::from((part + 0.0).to_bits())))
        };
        let [a, b, c] = corners.map(hash);
        let edge = |(from, to): (u64, u64)| {
            let hash = if from == to { 0 } else { mix(from.wrapping_add(to)) };
            Self { either_way: hash, directed: if from < to { hash } else { hash.wrapping_neg() } }
        };
        [(a, b), (b, c), (c, a)].map(edge).into_iter().fold(Self::default(), Self::join)
    }

    pub(super) fn join(self, other: Self) -> Self {
        Self {
            either_way: self.either_way ^ other.either_way,
            directed: self.directed.wrapping_add(other.directed),
        }
    }

    /// Whether the mesh is closed around a point above which its turns add up to `winding`, which is not 0. An even sum
    /// means solids that overlap, but only if the triangles agree on their outside.
    pub(super) fn hold(self, winding: i64) -> bool {
        self.either_way == 0 && (winding % 2 != 0 || self.directed == 0)
    }
}
