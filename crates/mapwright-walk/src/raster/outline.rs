//! The edges at which the floors of a mesh may end.
//!
//! Each such edge has a hash. The triangle on its other side, of whichever mesh, runs along it the other way and has
//! the negative. So the hashes in a tile add up to 0 unless a floor really ends there.

use super::triangle::Vertex;

/// For each vertex, the vertices that follow it in a floor's triangles, less those before it. That is 0 amid a floor,
/// which spares nearly all the hashing of edges.
#[derive(Default)]
pub(super) struct Balance(Vec<u32>);

impl Balance {
    pub(super) fn reset(&mut self, vertices: usize) {
        self.0.clear();
        self.0.resize(vertices, 0);
    }

    #[inline]
    pub(super) fn add(&mut self, [a, b, c]: [u32; 3], is_reversed: bool) {
        let factor = if is_reversed { 0x9e37_79b9_u32.wrapping_neg() } else { 0x9e37_79b9 };
        let scatter = |index: u32| (index ^ index << 13).wrapping_mul(index | 1).wrapping_mul(factor);
        let (x, y, z) = (scatter(a), scatter(b), scatter(c));
        self.0[a as usize] = self.0[a as usize].wrapping_add(y.wrapping_sub(z));
        self.0[b as usize] = self.0[b as usize].wrapping_add(z.wrapping_sub(x));
        self.0[c as usize] = self.0[c as usize].wrapping_add(x.wrapping_sub(y));
    }

    #[inline]
    pub(super) fn is_open(&self, vertex: u32) -> bool {
        self.0.get(vertex as usize).is_some_and(|&sum| sum != 0)
    }

    /// Whether an edge of the triangle joins two open vertices.
    #[inline]
    pub(super) fn may_end(&self, [a, b, c]: [u32; 3]) -> bool {
        let (a, b) = (self.is_open(a), self.is_open(b));
        (a | b) && (a & b || self.is_open(c))
    }
}

pub(super) fn edge_hash([from, to]: [Vertex; 2]) -> u64 {
    let (from, to) = (hash(from), hash(to));
    let edge = mix(from.wrapping_add(to));
    if from < to { edge } else { edge.wrapping_neg() }
}

/// Heights within a quarter of a millimetre mostly hash alike, so that meshes placed side by side still join.
fn hash(Vertex { x, z, y }: Vertex) -> u64 {
    mix(mix(u64::from(x as u32) << 32 | u64::from(z as u32)) ^ (f64::from(y) * 4096.0 + 0.3) as i64 as u64)
}

#[inline]
fn mix(value: u64) -> u64 {
    let value = (value ^ value >> 32).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    value ^ value >> 29
}
