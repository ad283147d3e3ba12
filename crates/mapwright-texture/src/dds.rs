//! The header of a `.dds` file: Microsoft's `DDS_HEADER`, and perhaps a `DDS_HEADER_DXT10`.

use crate::header::first;
use crate::{Container, Error, Format, Header, Shape};

pub(crate) const MAGIC: &[u8; 4] = b"DDS ";
const LEN: usize = 128;
pub(crate) const EXTENDED_LEN: usize = LEN + 20;

// Flags of the pixel format.
const HAS_ALPHA: u32 = 0x1;
const ONLY_ALPHA: u32 = 0x2;
const HAS_CODE: u32 = 0x4;
const RGB: u32 = 0x40;
const GREY: u32 = 0x2_0000;
/// Palettes, YUV and bump maps.
const NOT_COLOR: u32 = 0x20 | 0x200 | 0x4_0000 | 0x8_0000;

// Flags of `dwCaps2`.
const CUBE: u32 = 0x200;
const FACES: u32 = 0xfc00;
const VOLUME: u32 = 0x20_0000;

pub(crate) fn header(start: &[u8]) -> Result<Header, Error> {
    let plain = first::<LEN>(start)?;
    let [flags, code, bits, masks @ ..] = [80, 84, 88, 92, 96, 100, 104].map(|at| word(plain, at));
    let caps = word(plain, 112);
    let (mut is_cube, mut is_volume, mut items, mut len) = (caps & CUBE != 0, caps & VOLUME != 0, 1, LEN);
    // Some writers leave a code behind that the flags disown, and others set no flag at all.
    let has_code = code != 0 && (flags & HAS_CODE != 0 || flags & (RGB | GREY | ONLY_ALPHA) == 0);
    let format = if !has_code {
        masked(flags, bits, masks)
    } else if code.to_le_bytes() == *b"DX10" {
        let extended = first::<EXTENDED_LEN>(start)?;
        is_volume |= word(extended, 132) == 4;
        is_cube |= word(extended, 136) & 4 != 0;
        (items, len) = (word(extended, 140).max(1), EXTENDED_LEN);
        of_dxgi(word(extended, 128))
    } else {
        of_code(code)
    };
    let (shape, pictures) = match (caps & FACES).count_ones() {
        faces @ 1.. if is_cube && len == LEN => (Shape::Cube, faces),
        _ if is_cube => (Shape::Cube, items.saturating_mul(6)),
        _ if is_volume => (Shape::Volume, word(plain, 24).max(1)),
        _ => (if items > 1 { Shape::Array } else { Shape::Flat }, items),
    };
    let [height, width, levels] = [12, 16, 28].map(|at| word(plain, at));
    let (container, has_cube_flag) = (Container::Dds, caps & CUBE != 0);
    Ok(Header { width, height, pictures, levels, format, shape, container, has_cube_flag, len })
}

fn word(header: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(header.as_chunks().0[at / 4])
}

fn of_code(code: u32) -> Format {
    match &code.to_le_bytes() {
        b"DXT1" => Format::Bc1,
        b"DXT3" => Format::Bc2,
        b"DXT5" => Format::Bc3,
        b"ATI1" | b"BC4U" => Format::Bc4,
        b"BC4S" => Format::Bc4Signed,
        b"ATI2" | b"BC5U" => Format::Bc5,
        b"BC5S" => Format::Bc5Signed,
        // The numbers of Direct3D 9.
        [36, 0, 0, 0] => Format::Rgba16,
        [113, 0, 0, 0] => Format::Rgba16Float,
        [116, 0, 0, 0] => Format::Rgba32Float,
        _ => Format::Unknown(code),
    }
}

/// Typeless and sRGB formats have the same bytes as their plain ones.
fn of_dxgi(number: u32) -> Format {
    match number {
        2 => Format::Rgba32Float,
        10 => Format::Rgba16Float,
        11 => Format::Rgba16,
        24 => Format::masked(4, [0x3ff, 0xf_fc00, 0x3ff0_0000, 0xc000_0000]),
        27..=29 => Format::masked(4, [0xff, 0xff00, 0xff_0000, 0xff00_0000]),
        49 => Format::masked(2, [0xff, 0xff00, 0, 0]),
        56 => Format::masked(2, [0xffff, 0xffff, 0xffff, 0]),
        61 => Format::masked(1, [0xff, 0xff, 0xff, 0]),
        65 => Format::masked(1, [0, 0, 0, 0xff]),
        70..=72 => Format::Bc1,
        73..=75 => Format::Bc2,
        76..=78 => Format::Bc3,
        79 | 80 => Format::Bc4,
        81 => Format::Bc4Signed,
        82 | 83 => Format::Bc5,
        84 => Format::Bc5Signed,
        85 => Format::masked(2, [0xf800, 0x7e0, 0x1f, 0]),
        86 => Format::masked(2, [0x7c00, 0x3e0, 0x1f, 0x8000]),
        87 | 90 | 91 => Format::Bgra8,
        88 | 92 | 93 => Format::masked(4, [0xff_0000, 0xff00, 0xff, 0]),
        97..=99 => Format::Bc7,
        115 => Format::masked(2, [0xf00, 0xf0, 0xf, 0xf000]),
        _ => Format::Unknown(number),
    }
}

fn masked(flags: u32, bits: u32, masks: [u32; 4]) -> Format {
    if flags & NOT_COLOR != 0 || ![8, 16, 24, 32].contains(&bits) {
        return Format::Unknown(0);
    }
    let [red, green, blue, alpha] = masks.map(|mask| mask & u32::MAX >> (32 - bits));
    let has_alpha = flags == 0 || flags & (HAS_ALPHA | ONLY_ALPHA) != 0;
    let rgba = if flags & GREY == 0 {
        [red, green, blue, if has_alpha { alpha } else { 0 }]
    } else {
        // Pillow writes masks of grey and its alpha that lie outside the pixel.
        let or = |mask, usual| if mask == 0 { usual } else { mask };
        let grey = or(red, 0xff);
        [grey, grey, grey, if has_alpha { or(alpha, if bits == 16 { 0xff00 & !grey } else { 0 }) } else { 0 }]
    };
    if rgba == [0; 4] { Format::Unknown(0) } else { Format::masked((bits / 8) as u8, rgba) }
}
