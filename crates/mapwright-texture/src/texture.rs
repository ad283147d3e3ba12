use mapwright_core::LimitError;

use crate::shrink::Shrinker;
use crate::{Error, Header, Image, blocks, pixels};

/// A longer side than a `.tex` can have, and four times what Direct3D takes. It bounds the rows being decoded.
const MAX_SIDE: u32 = 1 << 16;

/// How much decoding may cost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The pixels of one decoded image, at 4 bytes each. Default: 8,192 by 8,192.
    pub max_pixels: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_pixels: 1 << 26 }
    }
}

/// A file that is as long as its header says.
#[derive(Clone)]
pub struct Texture<'a> {
    header: Header,
    file: &'a [u8],
    limits: Limits,
}

impl<'a> Texture<'a> {
    /// Reads the header and checks the length. The limits apply to each image when it is decoded.
    pub fn parse(file: &'a [u8], limits: &Limits) -> Result<Self, Error> {
        let header = Header::parse(file)?;
        header.verify_len(file.len() as u64)?;
        Ok(Self { header, file, limits: limits.clone() })
    }

    /// Its size, levels and format.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// One level, of which 0 is the largest. The pictures of a cube, a volume or an array lie one below another.
    pub fn decode(&self, level: u32) -> Result<Image, Error> {
        if level >= self.header.levels {
            return Err(Error::NoLevel { level, last: self.header.levels - 1 });
        }
        self.stack(level, self.header.pictures_of(level))
    }

    /// The first picture, halved until no side is longer than `side`.
    ///
    /// That is a level of the file if it has the level. Otherwise its smallest level is scaled down.
    pub fn decode_within(&self, side: u32) -> Result<Image, Error> {
        let wanted = self.header.level_within(side);
        let level = wanted.min(self.header.levels - 1);
        let (from, to @ [width, height]) = (self.header.size_of(level), self.header.size_of(wanted));
        if from == to {
            return self.stack(level, 1);
        }
        let strips = self.strips(level, 0)?;
        self.allow(width, height.into())?;
        let mut shrinker = Shrinker::new(from, to);
        let mut buffer = vec![[0; 4]; from[0] as usize * 4];
        for (data, len) in strips {
            self.decode_strip(data, from[0], &mut buffer[..len]);
            buffer[..len].chunks_exact(from[0] as usize).for_each(|row| shrinker.take(row));
        }
        Ok(Image { width, height, pixels: shrinker.pixels })
    }

    fn stack(&self, level: u32, pictures: u32) -> Result<Image, Error> {
        let [width, height] = self.header.size_of(level);
        let mut pixels = Vec::new();
        for picture in 0..pictures {
            let strips = self.strips(level, picture)?;
            let all = self.allow(width, u64::from(height) * u64::from(pictures))?;
            pixels.reserve_exact(all - pixels.len());
            for (data, len) in strips {
                let start = pixels.len();
                pixels.resize(start + len, [0; 4]);
                self.decode_strip(data, width, &mut pixels[start..]);
            }
        }
        Ok(Image { width, height: height * pictures, pixels })
    }

    /// The pixels in an image of that size, if it is within the limits.
    fn allow(&self, width: u32, height: u64) -> Result<usize, LimitError> {
        // No more can be held on a 32-bit platform.
        let most = self.limits.max_pixels.min(i32::MAX as u64 / 4);
        let pixels = height.saturating_mul(width.into());
        if pixels > most {
            return Err(LimitError::new(most, "pixels").named("max_pixels"));
        }
        Ok(pixels as usize)
    }

    /// Each row of blocks in a picture, with the number of its pixels.
    fn strips(&self, level: u32, picture: u32) -> Result<impl Iterator<Item = (&'a [u8], usize)>, Error> {
        let [width, height] = self.header.size_of(level);
        let offset = self.header.offset_of(level, picture);
        let data = offset.and_then(|offset| self.file.get(usize::try_from(offset).ok()?..));
        let ((side, bytes), data) =
            self.header.format.block().zip(data).ok_or(Error::Undecodable(self.header.format))?;
        if width.max(height) > MAX_SIDE {
            return Err(LimitError::new(MAX_SIDE.into(), "pixels a side").into());
        }
        let lens =
            (0..height).step_by(side as usize).map(move |top| (side.min(height - top) * width) as usize);
        Ok(data.chunks_exact((width.div_ceil(side) * bytes) as usize).zip(lens))
    }

    fn decode_strip(&self, data: &[u8], width: u32, out: &mut [[u8; 4]]) {
        match self.header.format.block() {
            Some((1, _)) => pixels::decode(self.header.format, data, out),
            _ => blocks::decode(self.header.format, data, width as usize, out),
        }
    }
}

impl std::fmt::Debug for Texture<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Texture").field("header", &self.header).finish_non_exhaustive()
    }
}
