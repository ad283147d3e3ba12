//! Guards around meshoptimizer, which checks a stream's bytes but only asserts on sizes and counts.

use super::document::{Meshopt, MeshoptFilter as Filter, MeshoptMode as Mode};

/// The safe bindings take the stride from a type.
#[derive(Clone)]
struct Vertex<const WORDS: usize>([[u8; 4]; WORDS]);

impl<const WORDS: usize> Default for Vertex<WORDS> {
    fn default() -> Self {
        Self([[0; 4]; WORDS])
    }
}

/// `count` elements of `byte_stride` bytes, unless the stream or its description is wrong.
pub(super) fn decode(stream: &[u8], packed: &Meshopt) -> Option<Vec<u8>> {
    let Meshopt { count, byte_stride: stride, .. } = *packed;
    let indices = match packed.mode {
        Mode::Attributes => return unfilter(vertices(stream, count, stride)?, stride, packed.filter),
        _ if !matches!(stride, 2 | 4) => return None,
        Mode::Triangles if !count.is_multiple_of(3) => return None,
        Mode::Triangles => meshopt::decode_index_buffer::<u32>(stream, count),
        Mode::Indices => meshopt::decode_index_sequence::<u32>(stream, count),
    };
    Some(indices.ok()?.into_iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect())
}

fn vertices(stream: &[u8], count: usize, stride: usize) -> Option<Vec<u8>> {
    fn of<const WORDS: usize>(stream: &[u8], count: usize) -> Option<Vec<u8>> {
        let vertices = meshopt::decode_vertex_buffer::<Vertex<WORDS>>(stream, count).ok()?;
        Some(
            vertices.into_iter().map(|vertex| vertex.0).collect::<Vec<_>>().into_flattened().into_flattened(),
        )
    }
    macro_rules! by_words {
        ($($words:literal)*) => {
            match (stride / 4, stride % 4) {
                $(($words, 0) => of::<$words>(stream, count),)*
                _ => None,
            }
        };
    }
    by_words!(
        1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36
        37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64
    )
}

fn unfilter(mut bytes: Vec<u8>, stride: usize, filter: Filter) -> Option<Vec<u8>> {
    macro_rules! apply {
        ($filter:path, $number:ty) => {{
            let (chunks, _) = bytes.as_chunks_mut();
            let mut numbers: Vec<$number> = chunks.iter().copied().map(<$number>::from_le_bytes).collect();
            $filter(numbers.as_chunks_mut().0);
            chunks.iter_mut().zip(numbers).for_each(|(chunk, number)| *chunk = number.to_le_bytes());
        }};
    }
    match (filter, stride) {
        (Filter::None, _) => {}
        (Filter::Octahedral, 4) => apply!(meshopt::decode_filter_oct, i8),
        (Filter::Octahedral, 8) => apply!(meshopt::decode_filter_oct, i16),
        (Filter::Quaternion, 8) => apply!(meshopt::decode_filter_quat, i16),
        (Filter::Exponential, _) => apply!(meshopt::decode_filter_exp::<1>, u32),
        (Filter::Color, 4) => apply!(meshopt::decode_filter_color, u8),
        (Filter::Color, 8) => apply!(meshopt::decode_filter_color, u16),
        _ => return None,
    }
    Some(bytes)
}
