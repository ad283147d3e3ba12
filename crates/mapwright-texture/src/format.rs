use std::fmt;

/// How the pixels are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// DXT1: colour, and alpha that is on or off.
    Bc1,
    /// DXT3: colour, and 4 bits of alpha.
    Bc2,
    /// DXT5: colour, and smooth alpha.
    Bc3,
    /// One channel.
    Bc4,
    /// One channel from -1 to 1.
    Bc4Signed,
    /// Two channels.
    Bc5,
    /// Two channels from -1 to 1.
    Bc5Signed,
    /// Colour and alpha.
    Bc7,
    /// Colour.
    Etc1,
    /// Colour, and EAC alpha.
    Etc2,
    /// A byte each of blue, green, red and alpha.
    Bgra8,
    /// Any other pixel of up to 32 bits.
    Masked(Masks),
    /// Four 16-bit integers.
    Rgba16,
    /// Four 16-bit floats.
    Rgba16Float,
    /// Four 32-bit floats.
    Rgba32Float,
    /// One without a decoder: the number or the four letters that the file gives, or 0 if it gives neither.
    Unknown(u32),
}

/// Where the channels lie in a little-endian pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Masks {
    pub(crate) bytes: u8,
    pub(crate) rgba: [u32; 4],
}

impl Masks {
    pub(crate) const BGRA: Self = Self { bytes: 4, rgba: [0xff_0000, 0xff00, 0xff, 0xff00_0000] };

    /// The size of a pixel: 8, 16, 24 or 32.
    pub fn bits(self) -> u32 {
        u32::from(self.bytes) * 8
    }

    /// The bits of red, green, blue and alpha. In grey, the first three are the same.
    pub fn rgba(self) -> [u32; 4] {
        self.rgba
    }
}

impl Format {
    pub(crate) fn masked(bytes: u8, rgba: [u32; 4]) -> Self {
        let masks = Masks { bytes, rgba };
        if masks == Masks::BGRA { Self::Bgra8 } else { Self::Masked(masks) }
    }

    /// The side of a block in pixels, and its bytes.
    pub(crate) fn block(self) -> Option<(u32, u32)> {
        Some(match self {
            Self::Bc1 | Self::Bc4 | Self::Bc4Signed | Self::Etc1 => (4, 8),
            Self::Bc2 | Self::Bc3 | Self::Bc5 | Self::Bc5Signed | Self::Bc7 | Self::Etc2 => (4, 16),
            Self::Bgra8 => (1, 4),
            Self::Masked(masks) => (1, masks.bytes.into()),
            Self::Rgba16 | Self::Rgba16Float => (1, 8),
            Self::Rgba32Float => (1, 16),
            Self::Unknown(_) => return None,
        })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::Bc1 => "BC1",
            Self::Bc2 => "BC2",
            Self::Bc3 => "BC3",
            Self::Bc4 => "BC4",
            Self::Bc4Signed => "signed BC4",
            Self::Bc5 => "BC5",
            Self::Bc5Signed => "signed BC5",
            Self::Bc7 => "BC7",
            Self::Etc1 => "ETC1",
            Self::Etc2 => "ETC2",
            Self::Bgra8 => "BGRA8",
            Self::Rgba16 => "RGBA16",
            Self::Rgba16Float => "RGBA16F",
            Self::Rgba32Float => "RGBA32F",
            Self::Masked(masks) => return write!(f, "uncompressed {}-bit", masks.bits()),
            Self::Unknown(0) => "an unnamed format",
            Self::Unknown(code) if code.to_le_bytes().iter().all(u8::is_ascii_alphanumeric) => {
                return write!(f, "format {}", code.to_le_bytes().escape_ascii());
            }
            Self::Unknown(code) => return write!(f, "format {code}"),
        })
    }
}
