//! Guards around the decoder, which checks a stream's bytes but only asserts on sizes and counts.

use optimesh::{indexcodec, vertexcodec, vertexfilter};

use super::document::{Meshopt, MeshoptFilter as Filter, MeshoptMode as Mode};

const WIDEST_VERTEX: usize = 256;

/// `count` elements of `byte_stride` bytes, unless the stream or its description is wrong.
pub(super) fn decode(stream: &[u8], packed: &Meshopt) -> Option<Vec<u8>> {
    let Meshopt { count, byte_stride: stride, .. } = *packed;
    let decode_indices = match packed.mode {
        Mode::Attributes => return unfilter(vertices(stream, count, stride)?, stride, packed.filter),
        _ if !matches!(stride, 2 | 4) => return None,
        Mode::Triangles if !count.is_multiple_of(3) => return None,
        Mode::Triangles => indexcodec::decode_index_buffer::<u32>,
        Mode::Indices => indexcodec::decode_index_sequence::<u32>,
    };
    let mut indices = vec![0; count];
    decode_indices(&mut indices, stream).ok()?;
    Some(indices.into_iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect())
}

fn vertices(stream: &[u8], count: usize, stride: usize) -> Option<Vec<u8>> {
    if !(1..=WIDEST_VERTEX).contains(&stride) || !stride.is_multiple_of(4) {
        return None;
    }
    let mut bytes = vec![0; count * stride];
    vertexcodec::decode_vertex_buffer(&mut bytes, count, stride, stream).ok()?;
    Some(bytes)
}

fn unfilter(mut bytes: Vec<u8>, stride: usize, filter: Filter) -> Option<Vec<u8>> {
    macro_rules! apply {
        ($filter:path, $number:ty) => {{
            let (chunks, _) = bytes.as_chunks_mut();
            let mut numbers: Vec<$number> = chunks.iter().copied().map(<$number>::from_le_bytes).collect();
            $filter(&mut numbers);
            chunks.iter_mut().zip(numbers).for_each(|(chunk, number)| *chunk = number.to_le_bytes());
        }};
    }
    match (filter, stride) {
        (Filter::None, _) => {}
        (Filter::Octahedral, 4) => apply!(vertexfilter::decode_filter_oct8, i8),
        (Filter::Octahedral, 8) => apply!(vertexfilter::decode_filter_oct16, i16),
        (Filter::Quaternion, 8) => apply!(vertexfilter::decode_filter_quat, i16),
        (Filter::Exponential, _) => apply!(vertexfilter::decode_filter_exp, u32),
        (Filter::Color, 4) => apply!(vertexfilter::decode_filter_color8, u8),
        (Filter::Color, 8) => apply!(vertexfilter::decode_filter_color16, u16),
        _ => return None,
    }
    Some(bytes)
}
