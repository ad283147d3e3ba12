//! The province image, as the runs of colour that the tracer takes.

use std::io::{Read, Seek};

use image::ImageFormat;
use mapwright_source::Source;
use mapwright_trace::{Image, ImageBuilder, Layout};

use super::{Decoder, Held, Profile, Streamed, Turn, recognise};
use crate::{Error, Limits};

/// The last bytes of a whole PNG.
const PNG_END: &[u8] = b"IEND\xae\x42\x60\x82";
/// More than is left of most PNGs after their last row.
const TAIL: u64 = 1 << 20;

pub(crate) struct Runs {
    /// In the stored colours, and turned as the game turns it.
    pub(crate) image: Image,
    pub(crate) profile: Option<Profile>,
    pub(crate) turn: Turn,
    pub(crate) is_jpeg: bool,
}

impl super::Image {
    /// As [`read`](Self::read), but as runs of one colour, which take far less memory than a drawing's pixels.
    pub fn read_runs(source: &dyn Source, name: &str, limits: &Limits) -> Result<Image, Error> {
        Ok(Runs::read(source, name, limits)?.image)
    }
}

impl Runs {
    pub(crate) fn read(source: &dyn Source, name: &str, limits: &Limits) -> Result<Self, Error> {
        let (format, mut file) = recognise(source, name, limits)?;
        let (profile, turn) = match format {
            ImageFormat::Png => {
                let png = Streamed::open(file, name, limits)?;
                file = png.file;
                (Profile::of_png(&png.info), png.turn)
            }
            ImageFormat::Bmp => {
                let profile = Profile::of_bmp(&mut file).and_then(|profile| file.rewind().map(|()| profile));
                (profile.map_err(|cause| mapwright_source::Error::io(name, cause))?, Turn::default())
            }
            _ => return Self::from_held(Held::open(file, format, name, limits)?, name, limits),
        };
        let image = Image::read(&mut file, &limits.trace).map_err(|cause| Error::from_trace(name, cause))?;
        if format == ImageFormat::Png {
            // The tracer is content with the last row. Whether the game is takes a second pass, if the end is odd.
            let mut tail = Vec::new();
            file.take(TAIL)
                .read_to_end(&mut tail)
                .map_err(|cause| mapwright_source::Error::io(name, cause))?;
            if !tail.ends_with(PNG_END) {
                Decoder::open(source, name, limits)?.verify(name, &mut Vec::new())?;
            }
        }
        Ok(Self { image, profile, turn, is_jpeg: false })
    }

    fn from_held(held: Held<'_>, name: &str, limits: &Limits) -> Result<Self, Error> {
        let failed = |cause| Error::from_trace(name, cause);
        let (profile, turn, is_jpeg) = (held.profile(), held.turn, held.format == ImageFormat::Jpeg);
        let mut builder = ImageBuilder::new(held.size.width, Layout::Rgba, &limits.trace).map_err(failed)?;
        let mut pushed = Ok(());
        held.strips(|row| {
            if pushed.is_ok() {
                pushed = builder.push_row(row.pixels.as_flattened());
            }
        })?;
        pushed.map_err(failed)?;
        Ok(Self { image: builder.finish(), profile, turn, is_jpeg })
    }
}
