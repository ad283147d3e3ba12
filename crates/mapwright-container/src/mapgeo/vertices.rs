use std::array;
use std::fmt;

use super::{Buffer, Declaration, Format, Meaning};
use crate::cursor::floats;

/// One element of each of a mesh's vertices, such as their positions, decoded on access.
#[derive(Clone, Copy)]
pub struct Attribute<'a> {
    /// Whole vertices, as many as the mesh has.
    vertices: &'a [u8],
    stride: usize,
    start: usize,
    size: usize,
    format: Format,
}

impl<'a> Attribute<'a> {
    pub(crate) fn new(
        declaration: Declaration<'a>,
        buffer: Buffer<'a>,
        count: u32,
        meaning: Meaning,
    ) -> Option<Self> {
        let stride = declaration.stride()?;
        let vertices = buffer.data.get(..stride.checked_mul(count as usize)?)?;
        let mut start = 0;
        for element in declaration.elements() {
            let size = element.format.size()?;
            if element.meaning == meaning {
                return Some(Self { vertices, stride, start, size, format: element.format });
            }
            start += size;
        }
        None
    }

    /// How it is stored.
    pub fn format(self) -> Format {
        self.format
    }

    /// The number of vertices.
    pub fn len(self) -> usize {
        self.vertices.len() / self.stride
    }

    /// Whether the mesh has no vertices.
    pub fn is_empty(self) -> bool {
        self.vertices.is_empty()
    }

    /// The first `N` components at one vertex. Those that the format lacks are 0.
    #[inline]
    pub fn get<const N: usize>(self, vertex: usize) -> Option<[f32; N]> {
        let vertex = self.vertices.get(vertex.checked_mul(self.stride)?..)?.get(..self.stride)?;
        Some(self.decode(vertex))
    }

    /// The first `N` components at every vertex. Those that the format lacks are 0.
    #[inline]
    pub fn iter<const N: usize>(self) -> impl ExactSizeIterator<Item = [f32; N]> + Clone + use<'a, N> {
        self.vertices.chunks_exact(self.stride).map(move |vertex| self.decode(vertex))
    }

    #[inline]
    fn decode<const N: usize>(self, vertex: &[u8]) -> [f32; N] {
        let bytes = &vertex[self.start..][..self.size];
        let byte = |index: usize| bytes.get(index).map_or(0.0, |&byte| f32::from(byte));
        match self.format {
            Format::Bgra => array::from_fn(|index| byte(if index < 3 { 2 - index } else { index }) / 255.0),
            Format::Normalized4 => array::from_fn(|index| byte(index) / 255.0),
            Format::Byte4 => array::from_fn(byte),
            Format::Half2 | Format::Half4 => {
                let halves = bytes.as_chunks().0;
                array::from_fn(|index| halves.get(index).map_or(0.0, |half| widen(u16::from_le_bytes(*half))))
            }
            _ => floats(bytes),
        }
    }
}

/// The `f32` that equals an IEEE half float.
#[inline]
fn widen(half: u16) -> f32 {
    const EXPONENT: u16 = 0x7c00;
    let shifted = u32::from(half & 0x7fff) << 13;
    let magnitude = match half & EXPONENT {
        0 => (f32::from(half & 0x3ff) / (1 << 24) as f32).to_bits(),
        EXPONENT => shifted | f32::INFINITY.to_bits(),
        _ => shifted + ((127 - 15) << 23),
    };
    f32::from_bits(u32::from(half & 0x8000) << 16 | magnitude)
}

impl fmt::Debug for Attribute<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Attribute").field("format", &self.format).field("len", &self.len()).finish()
    }
}
