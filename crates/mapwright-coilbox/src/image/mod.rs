//! Images, recognised by their content as the game's web view recognises them.

mod cut;
mod held;
mod jpeg;
mod plain;
mod profile;
mod runs;
mod shrunk;
mod squares;
mod streamed;
mod turn;

use std::fmt;
use std::io::{Read, Seek};

use image::ImageFormat::{self, Avif, Bmp, Gif, Jpeg, Png, Tiff, WebP};
use mapwright_diagnostic::quote;
use mapwright_source::{File, Source};
use serde::Serialize;

use crate::limits::admit;
use crate::{Error, Limits};
use held::Held;
pub use profile::without_color_profile;
pub(crate) use profile::{Profile, removal};
pub(crate) use runs::Runs;
use streamed::Streamed;
use turn::Turn;

pub(crate) const NOT_FETCHED: &str = "it is a Git LFS pointer, and the image itself was never fetched";

/// The size of an image in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct PixelSize {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
}

impl PixelSize {
    /// The size that [`Image::read`] would give, without decoding the pixels.
    pub fn read(source: &dyn Source, name: &str, limits: &Limits) -> Result<Self, Error> {
        Ok(Decoder::open(source, name, limits)?.size())
    }

    pub(crate) fn pixels(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    fn within(self, limits: &Limits, file: &str) -> Result<Self, Error> {
        let (side, limits) = (self.width.max(self.height), &limits.trace);
        admit(side.into(), limits.max_side.into(), "pixels on a side", "trace.max_side", file)?;
        admit(self.pixels(), limits.max_pixels.into(), "pixels", "trace.max_pixels", file)?;
        if self.pixels() == 0 { Err(Error::unreadable(file, "it has no pixels")) } else { Ok(self) }
    }
}

impl fmt::Display for PixelSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} by {}", self.width, self.height)
    }
}

/// A decoded image, turned as its EXIF data says where the game does that. No colour profile is applied.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Image {
    /// Its size, which is at least 1 by 1.
    pub size: PixelSize,
    /// Red, green, blue and straight alpha, row by row from the top left.
    pub pixels: Vec<[u8; 4]>,
}

impl Image {
    /// Decodes a PNG, JPEG, WebP, GIF or BMP file, whatever its name.
    pub fn read(source: &dyn Source, name: &str, limits: &Limits) -> Result<Self, Error> {
        let decoder = Decoder::open(source, name, limits)?;
        Ok(Self { size: decoder.size(), pixels: decoder.collect(name, |pixel| pixel)? })
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image").field("size", &self.size).finish_non_exhaustive()
    }
}

/// Pixels of one row, from column `x` and `stride` apart. Only an interlaced PNG gives less than a whole row.
pub(crate) struct Strip<'a> {
    pub(crate) x: u32,
    pub(crate) y: u32,
    pub(crate) stride: u32,
    pub(crate) pixels: &'a [[u8; 4]],
}

/// An image whose header has been read. A fault in the file is [`Error::UnreadableImage`].
pub(crate) enum Decoder<'a> {
    Streamed(Box<Streamed<'a>>),
    Held(Held<'a>),
}

impl<'a> Decoder<'a> {
    pub(crate) fn open(source: &'a dyn Source, name: &'a str, limits: &Limits) -> Result<Self, Error> {
        let (format, file) = recognise(source, name, limits)?;
        Ok(match format {
            Png => Self::Streamed(Box::new(Streamed::open(file, name, limits)?)),
            format => Self::Held(Held::open(file, format, name, limits)?),
        })
    }

    pub(crate) fn size(&self) -> PixelSize {
        match self {
            Self::Streamed(png) => png.size,
            Self::Held(image) => image.size,
        }
    }

    pub(crate) fn turn(&self) -> Turn {
        match self {
            Self::Streamed(png) => png.turn,
            Self::Held(image) => image.turn,
        }
    }

    /// Whether asking for its pixels would run into a limit.
    pub(crate) fn is_too_large(&self) -> bool {
        match self {
            Self::Streamed(png) => png.is_too_large(),
            Self::Held(image) => image.is_too_large(),
        }
    }

    /// What a report says of an image that [is too large](Self::is_too_large).
    pub(crate) fn not_decoded(&self, name: &str) -> String {
        format!("{} was not decoded: its {} pixels are past max_held_pixels", quote(name), self.size())
    }

    /// Whether the header shows that every pixel is grey.
    pub(crate) fn is_grey(&self) -> bool {
        match self {
            Self::Streamed(png) => png.is_grey(),
            Self::Held(image) => !image.color.has_color(),
        }
    }

    fn has_alpha(&self) -> bool {
        match self {
            Self::Streamed(png) => png.has_alpha(),
            Self::Held(image) => image.color.has_alpha(),
        }
    }

    /// Makes sure that it opens in the game, or says in `unchecked` why that is not known.
    pub(crate) fn verify(self, name: &str, unchecked: &mut Vec<String>) -> Result<(), Error> {
        match self {
            Self::Streamed(png) => png.verify()?,
            // The game shows a JPEG's damaged pixels, so only its parts have to be there.
            Self::Held(image) if image.format == Jpeg => {
                if !jpeg::has_quantization_tables(&image.bytes) {
                    return Err(Error::damaged(name, "a quantization table is missing"));
                }
            }
            Self::Held(ref image) if image.is_too_large() => unchecked.push(self.not_decoded(name)),
            Self::Held(image) => drop(image.decode()?),
        }
        Ok(())
    }

    /// Visits every pixel once.
    pub(crate) fn strips(self, visit: impl FnMut(Strip<'_>)) -> Result<(), Error> {
        match self {
            Self::Streamed(png) => png.strips(visit),
            Self::Held(image) => image.strips(visit),
        }
    }

    /// What `keep` takes from each pixel, row by row.
    pub(crate) fn collect<T: Clone>(self, name: &str, keep: impl Fn([u8; 4]) -> T) -> Result<Vec<T>, Error> {
        collect(self.size(), name, |visit| self.strips(visit), keep)
    }
}

/// What `keep` takes from each pixel that `strips` visits. The others are transparent.
fn collect<T: Clone>(
    size: PixelSize,
    name: &str,
    strips: impl FnOnce(&mut dyn FnMut(Strip<'_>)) -> Result<(), Error>,
    keep: impl Fn([u8; 4]) -> T,
) -> Result<Vec<T>, Error> {
    let (width, mut image) = (size.width as usize, reserve(size.pixels(), name)?);
    strips(&mut |Strip { x, y, stride, pixels }| {
        // Grown as rows arrive, so that a header alone commits no memory.
        let row = y as usize * width..(y as usize + 1) * width;
        image.resize(image.len().max(row.end), keep([0; 4]));
        let places = image[row].iter_mut().skip(x as usize).step_by(stride as usize);
        places.zip(pixels).for_each(|(place, &pixel)| *place = keep(pixel));
    })?;
    image.resize(size.pixels() as usize, keep([0; 4]));
    Ok(image)
}

/// Room for `len` items. Running out of memory is an error, not an abort.
fn reserve<T>(len: u64, name: &str) -> Result<Vec<T>, Error> {
    let mut room = Vec::new();
    let len = usize::try_from(len).unwrap_or(usize::MAX);
    room.try_reserve_exact(len).map_err(|cause| mapwright_source::Error::io(name, cause.into()))?;
    Ok(room)
}

/// Opens a file and tells its format from its first bytes.
fn recognise<'a>(
    source: &'a dyn Source,
    name: &str,
    limits: &Limits,
) -> Result<(ImageFormat, File<'a>), Error> {
    let mut file = source.open(name)?;
    admit(file.len(), limits.max_total_bytes, "bytes in all", "max_total_bytes", name)?;
    let mut head = Vec::new();
    let peeked = file.by_ref().take(32).read_to_end(&mut head).and_then(|_| file.rewind());
    peeked.map_err(|cause| mapwright_source::Error::io(name, cause))?;

    let in_format = |format| Err(Error::unreadable(name, format!("it is {format}")));
    match image::guess_format(&head) {
        Ok(format @ (Png | Jpeg | WebP | Gif | Bmp)) => Ok((format, file)),
        Ok(Avif) => Err(Error::UnsupportedImage { file: name.to_owned(), format: "AVIF" }),
        Ok(Tiff) => in_format("a TIFF file"),
        _ => match head.as_slice() {
            [] => Err(Error::unreadable(name, "the file is empty")),
            [b'<', ..] => in_format("SVG or a web page"),
            head if head.starts_with(b"8BPS") => in_format("a Photoshop document"),
            head if head.starts_with(b"gimp xcf") => in_format("a GIMP project"),
            head if mapwright_core::is_lfs_pointer(head) => Err(Error::unreadable(name, NOT_FETCHED)),
            _ => Err(Error::unreadable(name, "its content is not PNG, JPEG or WebP")),
        },
    }
}
