//! `.tex` and `.dds` files.

use super::bytes::Bytes;

/// How pixels are stored. A block of BC1 or BC3 gets its darkest and its lightest colour, and those between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A pixel with less than half alpha is transparent.
    Bc1,
    /// With smooth alpha.
    Bc3,
    /// Exact.
    Bgra8,
}

/// A texture.
///
/// ```
/// use mapwright_testkit::league::texture::{Format, Texture};
///
/// assert_eq!(Texture::flat(Format::Bc3, 128, 128, [255, 0, 0, 255]).to_tex().len(), 16_396);
/// let probe = Texture::new(Format::Bc1, 8, 8, |x, _| [x as u8 * 32, 0, 0, 255]).with_levels().cube();
/// assert_eq!(probe.to_dds().len(), 128 + 6 * (32 + 8 + 8 + 8));
/// ```
#[derive(Clone, Debug)]
pub struct Texture {
    /// How it is stored.
    pub format: Format,
    /// Width and height.
    pub size: [u32; 2],
    /// The RGBA pixels of each level, largest first.
    pub levels: Vec<Vec<[u8; 4]>>,
    /// Whether it is a cube map, whose six faces are alike.
    pub is_cube: bool,
}

impl Texture {
    /// One level, with the colour that `paint` gives for each x and y.
    pub fn new(format: Format, width: u32, height: u32, paint: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let pixels = (0..width * height).map(|at| paint(at % width, at / width)).collect();
        Self { format, size: [width, height], levels: vec![pixels], is_cube: false }
    }

    /// One level of one colour.
    pub fn flat(format: Format, width: u32, height: u32, color: [u8; 4]) -> Self {
        Self::new(format, width, height, |_, _| color)
    }

    /// Adds the smaller levels, down to one pixel.
    #[must_use]
    pub fn with_levels(mut self) -> Self {
        while self.size_of(self.levels.len() - 1) != [1, 1] {
            let last = self.levels.len() - 1;
            let [width, height] = self.size_of(last + 1);
            let mean = |at: u32| {
                let four =
                    [0, 1, 2, 3].map(|n| self.at(last, at % width * 2 + n % 2, at / width * 2 + n / 2));
                [0, 1, 2, 3].map(|part| (four.iter().map(|one| u32::from(one[part])).sum::<u32>() / 4) as u8)
            };
            self.levels.push((0..width * height).map(mean).collect());
        }
        self
    }

    /// Makes it a cube map.
    #[must_use]
    pub fn cube(self) -> Self {
        Self { is_cube: true, ..self }
    }

    /// A `.tex` file.
    pub fn to_tex(&self) -> Vec<u8> {
        let format = [10, 12, 20][self.format as usize];
        let mut file = tex_header(self.size, format, self.levels.len() > 1);
        file[10] = self.is_cube.into();
        file.extend((0..self.levels.len()).rev().flat_map(|level| self.encode(level).repeat(self.faces())));
        file
    }

    /// A `.dds` file.
    pub fn to_dds(&self) -> Vec<u8> {
        let pixels = match self.format {
            Format::Bc1 => DdsPixels::Code(*b"DXT1"),
            Format::Bc3 => DdsPixels::Code(*b"DXT5"),
            Format::Bgra8 => DdsPixels::Masks(0x41, 32, [0xff_0000, 0xff00, 0xff, 0xff00_0000]),
        };
        let header = dds_header(self.size, self.levels.len() as u32, pixels, self.is_cube);
        let face: Vec<u8> = (0..self.levels.len()).flat_map(|level| self.encode(level)).collect();
        [header, face.repeat(self.faces())].concat()
    }

    fn faces(&self) -> usize {
        if self.is_cube { 6 } else { 1 }
    }

    fn size_of(&self, level: usize) -> [u32; 2] {
        self.size.map(|side| (side >> level).max(1))
    }

    fn at(&self, level: usize, x: u32, y: u32) -> [u8; 4] {
        let [width, height] = self.size_of(level);
        self.levels[level][(y.min(height - 1) * width + x.min(width - 1)) as usize]
    }

    fn encode(&self, level: usize) -> Vec<u8> {
        if self.format == Format::Bgra8 {
            return self.levels[level].iter().flat_map(|&[r, g, b, a]| [b, g, r, a]).collect();
        }
        let (mut out, [across, down]) = (Bytes::default(), self.size_of(level).map(|side| side.div_ceil(4)));
        for at in 0..across * down {
            let pixel = |n| self.at(level, at % across * 4 + n as u32 % 4, at / across * 4 + n as u32 / 4);
            let block = std::array::from_fn(pixel);
            if self.format == Format::Bc3 {
                alpha_block(&block, &mut out);
            }
            color_block(&block, self.format == Format::Bc1, &mut out);
        }
        out.0
    }
}

fn alpha_block(block: &[[u8; 4]; 16], out: &mut Bytes) {
    let (least, most) =
        block.iter().fold((255, 0), |(least, most), one| (one[3].min(least), one[3].max(most)));
    let range = usize::from(most - least).max(1);
    let index = |alpha: u8| [0, 2, 3, 4, 5, 6, 7, 1][(usize::from(most - alpha) * 7 + range / 2) / range];
    let indexes = block.iter().rfold(0_u64, |all, one| all << 3 | index(one[3]));
    out.u8(most).u8(least).raw(&indexes.to_le_bytes()[..6]);
}

fn color_block(block: &[[u8; 4]; 16], may_cut: bool, out: &mut Bytes) {
    let is_cut = |one: &[u8; 4]| may_cut && one[3] < 128;
    let light = |one: &[u8; 4]| u32::from(one[0]) * 3 + u32::from(one[1]) * 6 + u32::from(one[2]);
    let packed =
        |one: [u8; 4]| u16::from(one[0] >> 3) << 11 | u16::from(one[1] >> 2) << 5 | u16::from(one[2] >> 3);
    let seen = || block.iter().copied().filter(|one| !is_cut(one));
    let mut ends = [seen().min_by_key(light), seen().max_by_key(light)].map(Option::unwrap_or_default);
    ends.sort_by_key(|&end| packed(end));
    // The order of the ends chooses between four colours, and three with a transparent one.
    let has_three = block.iter().any(is_cut) || packed(ends[0]) == packed(ends[1]);
    let [a, b] = if has_three { ends } else { [ends[1], ends[0]] };
    let sixths: &[i32] = if has_three { &[0, 6, 3] } else { &[0, 6, 2, 4] };
    let index = |one: &[u8; 4]| {
        let error = |share: i32, part: usize| {
            let [a, b, own] = [a, b, *one].map(|color| i32::from(color[part]));
            (a * (6 - share) + b * share - own * 6).abs()
        };
        let errors = sixths.iter().map(|&share| (0..3).map(|part| error(share, part)).sum::<i32>());
        if is_cut(one) { 3 } else { errors.zip(0..).min().map_or(0, |(_, index)| index) }
    };
    out.u16(packed(a)).u16(packed(b)).u32(block.iter().rfold(0, |all, one| all << 2 | index(one)));
}

/// The header of a flat `.tex` file, with any byte for its format.
pub fn tex_header([width, height]: [u32; 2], format: u8, has_levels: bool) -> Vec<u8> {
    let mut out = Bytes::default();
    out.raw(b"TEX\0").u16(width as u16).u16(height as u16).raw(&[1, format, 0, has_levels.into()]);
    out.0
}

/// How a `.dds` header names its format.
#[derive(Clone, Copy, Debug)]
pub enum DdsPixels {
    /// Four letters.
    Code([u8; 4]),
    /// A DXGI number, in a `DX10` header.
    Dxgi(u32),
    /// The pixel format's flags, the bits of a pixel, and the masks of red, green, blue and alpha.
    Masks(u32, u32, [u32; 4]),
}

/// The header of a `.dds` file.
pub fn dds_header([width, height]: [u32; 2], levels: u32, pixels: DdsPixels, is_cube: bool) -> Vec<u8> {
    let (flags, code, bits, masks) = match pixels {
        DdsPixels::Code(code) => (4, code, 0, [0; 4]),
        DdsPixels::Dxgi(_) => (4, *b"DX10", 0, [0; 4]),
        DdsPixels::Masks(flags, bits, masks) => (flags, [0; 4], bits, masks),
    };
    let mut out = Bytes::default();
    out.raw(b"DDS ").u32(124).u32(0x2_1007).u32(height).u32(width).zeros(8).u32(levels).zeros(44);
    out.u32(32).u32(flags).raw(&code).u32(bits).each(&masks, |out, &mask| out.u32(mask));
    out.u32(0x1000).u32(if is_cube { 0xfe00 } else { 0 }).zeros(12);
    if let DdsPixels::Dxgi(number) = pixels {
        out.u32(number).u32(3).u32(if is_cube { 4 } else { 0 }).u32(1).u32(0);
    }
    out.0
}
