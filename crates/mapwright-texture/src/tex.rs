//! The header of a `.tex` file.

use crate::header::first;
use crate::{Container, Error, Format, Header, Shape};

pub(crate) const MAGIC: &[u8; 4] = b"TEX\0";
const LEN: usize = 12;

pub(crate) fn header(start: &[u8]) -> Result<Header, Error> {
    let &[.., w0, w1, h0, h1, depth, format, kind, flags] = first::<LEN>(start)?;
    let (shape, pictures) = match kind {
        1 => (Shape::Cube, 6),
        0 | 2 if depth <= 1 => (Shape::Flat, 1),
        0 | 2 | 3 => (Shape::Volume, depth.max(1)),
        _ => return Err(Error::UnknownShape(kind)),
    };
    Ok(Header {
        width: u16::from_le_bytes([w0, w1]).into(),
        height: u16::from_le_bytes([h0, h1]).into(),
        pictures: pictures.into(),
        has_cube_flag: false,
        // A file has one level or all of them.
        levels: if flags & 1 == 0 { 1 } else { u32::MAX },
        format: match format {
            1 => Format::Etc1,
            2 | 3 => Format::Etc2,
            10 | 11 => Format::Bc1,
            12 => Format::Bc3,
            13 => Format::Bc7,
            14 => Format::Bc5Signed,
            20 => Format::Bgra8,
            21 => Format::Rgba16Float,
            22 => Format::Rgba32Float,
            other => Format::Unknown(other.into()),
        },
        shape,
        container: Container::Tex,
        len: LEN,
    })
}
