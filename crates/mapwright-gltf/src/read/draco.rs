//! Guards around draco-core.
//!
//! A few hundred bytes of Draco can honestly describe millions of faces. The decoder caps its output
//! when asked to, but not its working memory, and checks the cap only after some allocations. So the
//! counts in the stream's header are weighed first.

use std::panic::catch_unwind;

use draco_core::{DecodeLimits, DecoderBuffer, DracoError, ErrorKind, Mesh, MeshDecoder};

use super::accessor::Layout;
use super::log::Item;
use super::{Reader, Step};
use crate::mesh::Topology;

/// Working memory of the decoder for each face, and for each face and further attribute with seams.
const BYTES_PER_FACE: u64 = 96;
const BYTES_PER_SEAMED_FACE: u64 = 48;
/// Working memory for each byte of attribute values, which are widened and mapped while decoding.
const BYTES_PER_VALUE_BYTE: u64 = 8;

const EDGEBREAKER: u8 = 1;
const HAS_METADATA: u16 = 0x8000;
/// Real metadata is a level or two deep. The decoder would recurse a thousand.
const METADATA_DEPTH: usize = 16;

pub(super) struct Decoded(Mesh);

impl Decoded {
    pub(super) fn new(reader: &Reader, mesh: Item, view: u32) -> Step<Self> {
        let Reader { log, budget, .. } = reader;
        let damaged = || log.invalid(mesh, "has damaged Draco data");
        let stream = reader.view(mesh, view)?;
        if log.is_full() {
            return Err(log.unchecked("Draco data after that many errors was not examined"));
        }
        let (faces, seamed) = counts(stream).map_err(|_| damaged())?;
        let left = budget.decoded_bytes.left();
        if faces > left / (BYTES_PER_FACE + BYTES_PER_SEAMED_FACE * u64::from(seamed)) {
            return Err(budget.decoded_bytes.exceeded().into());
        }
        // The decoder's faces and ours, and the work of each table of seams.
        budget.hold::<[u32; 3]>(faces as usize * (2 + usize::from(seamed)))?;
        let limits =
            DecodeLimits::default().with_max_faces(faces).with_max_decoded_bytes(left / BYTES_PER_VALUE_BYTE);
        // The decoder means to return errors only, but it indexes with numbers that come from the stream.
        let outcome = catch_unwind(|| {
            let mut decoded = Mesh::new();
            MeshDecoder::new()
                .decode(&mut DecoderBuffer::new(stream).with_limits(limits), &mut decoded)
                .map(|()| decoded)
        });
        let decoded = match outcome {
            Ok(Ok(decoded)) => decoded,
            Ok(Err(error)) if error.kind() == ErrorKind::LimitExceeded => {
                return Err(budget.decoded_bytes.exceeded().into());
            }
            _ => return Err(damaged()),
        };
        for attribute in (0..decoded.num_attributes()).map(|id| decoded.attribute(id)) {
            let map = attribute.explicit_mapping().map_or(0, size_of_val);
            budget.decoded_bytes.spend(attribute.buffer().data_size() + map)?;
        }
        Ok(Self(decoded))
    }

    pub(super) fn topology(&self) -> Topology {
        Topology::new(self.0.faces().iter().map(|face| face.map(|point| point.0)).collect(), Vec::new())
    }

    pub(super) fn values<const N: usize>(
        &self,
        reader: &Reader,
        mesh: Item,
        id: u32,
        layout: &Layout,
    ) -> Step<Vec<[f32; N]>> {
        let attribute =
            self.0.attribute_by_unique_id(id).filter(|found| usize::from(found.num_components()) == N);
        let absent = || reader.log.invalid(mesh, format_args!("lacks Draco attribute {id} of {N} numbers"));
        let attribute = attribute.ok_or_else(absent)?;
        reader.budget.hold::<[f32; N]>(self.0.num_points())?;
        let mut numbers = attribute.read_f32s(self.0.num_points(), N);
        layout.normalize(&mut numbers);
        Ok(numbers.as_chunks().0.to_vec())
    }
}

/// The faces that a stream declares, and how many of its attributes have seams of their own.
fn counts(stream: &[u8]) -> Result<(u64, u8), DracoError> {
    let mut header = DecoderBuffer::new(stream);
    // glTF allows version 2.2 only, and the third byte says that this is a mesh.
    if header.decode_slice(8)? != b"DRACO\x02\x02\x01" {
        return Err(DracoError::bitstream_version_unsupported());
    }
    let method = header.decode_u8()?;
    if header.decode_u16()? & HAS_METADATA != 0 {
        for _ in 0..header.decode_varint()? {
            let _attribute = header.decode_varint()?;
            skip_metadata(&mut header, METADATA_DEPTH)?;
        }
        skip_metadata(&mut header, METADATA_DEPTH)?;
    }
    if method != EDGEBREAKER {
        return Ok((header.decode_varint()?, 0));
    }
    let (_traversal, _vertices) = (header.decode_u8()?, header.decode_varint()?);
    Ok((header.decode_varint()?, header.decode_u8()?))
}

fn skip_metadata(header: &mut DecoderBuffer, depth: usize) -> Result<(), DracoError> {
    let depth = depth.checked_sub(1).ok_or_else(|| DracoError::general("metadata is nested too deeply"))?;
    let skip_name =
        |header: &mut DecoderBuffer| header.decode_u8().and_then(|length| header.try_advance(length.into()));
    for _ in 0..header.decode_varint()? {
        skip_name(header)?;
        let length = header.decode_varint()?;
        header.try_advance(length.try_into().unwrap_or(usize::MAX))?;
    }
    for _ in 0..header.decode_varint()? {
        skip_name(header)?;
        skip_metadata(header, depth)?;
    }
    Ok(())
}
