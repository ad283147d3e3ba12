//! Opening a map's three images, side by side where they are large.

use mapwright_diagnostic::{Finding, Place, quote};
use mapwright_manifest::coilbox::{Document, Entry, Manifest};
use mapwright_source::Source;
use mapwright_trace::{Color, Options, Pixel, Strip, Trace};

use super::Folder;
use crate::image::{Decoder, read_runs};
use crate::{Error, Limits, PixelSize, codes};

/// Below this many pixels in the picture, waking a thread costs more than it saves.
const WORTH_A_THREAD: u64 = 1 << 20;
/// How far the channels of a grey pixel may stray from each other, as lossy formats make them.
const GREY_TOLERANCE: u8 = 8;

pub(super) struct Images {
    pub(super) paint: Paint,
    pub(super) picture: PixelSize,
    /// `None` where the map names none, or it is not found.
    pub(super) heightmap: Option<Heightmap>,
}

/// What is kept of the province image.
pub(super) struct Paint {
    pub(super) trace: Trace,
    pub(super) strips: Vec<Strip>,
    pub(super) has_color_profile: bool,
    pub(super) is_jpeg: bool,
    /// Whether there is unlisted paint, and none in the background colour.
    pub(super) lacks_background: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Heightmap {
    pub(super) size: PixelSize,
    /// A pixel that is not grey.
    pub(super) tint: Option<(Pixel, Color)>,
}

/// The errors for the images that do not open, and the paint if that did.
type Unreadable = (Vec<Finding>, Option<Paint>);

/// The province image and the picture must have been found.
pub(super) fn open(
    document: &Document,
    folder: &mut Folder<'_>,
    unchecked: &mut Vec<String>,
) -> Result<Result<Images, Unreadable>, Error> {
    let (manifest, source, limits) = (document.manifest(), folder.source, folder.limits);
    let heightmap = manifest.files.heightmap.as_deref().filter(|name| folder.find(name));
    let picture = Decoder::open(source, &manifest.files.picture, limits);
    let is_large = picture.as_ref().is_ok_and(|picture| picture.size().pixels() >= WORTH_A_THREAD);
    let (paint, (picture, heightmap)) = join(
        is_large,
        || Paint::read(manifest, source, limits),
        || {
            let picture = picture.and_then(|picture| finish(picture, &manifest.files.picture, unchecked));
            (picture, heightmap.map(|name| Heightmap::read(source, name, limits, unchecked)).transpose())
        },
    );

    let mut errors = Vec::new();
    let paint = opened(paint, document, ("files.provinces", "the province image"), &mut errors)?;
    let picture = opened(picture, document, ("files.picture", "the picture"), &mut errors)?;
    let heightmap = opened(heightmap, document, ("files.heightmap", "the heightmap"), &mut errors)?;
    Ok(match (paint, picture, heightmap) {
        (Some(paint), Some(picture), Some(heightmap)) => Ok(Images { paint, picture, heightmap }),
        (paint, ..) => Err((errors, paint)),
    })
}

/// Turns an image's own fault into a finding, and passes on every other failure.
fn opened<T>(
    image: Result<T, Error>,
    document: &Document,
    (key, what): (&str, &str),
    errors: &mut Vec<Finding>,
) -> Result<Option<T>, Error> {
    let Err(Error::UnreadableImage { file, reason }) = image else { return image.map(Some) };
    let message = format!("{what} {} does not open: {reason}", quote(&file));
    let finding = Finding::new(&codes::IMAGE_UNREADABLE, Place::file(&file), message)
        .with_help("export it again from the image editor, as a PNG")
        .with_related(document.place(Entry::Root, key), "named here");
    errors.push(finding.with_data("file", file));
    Ok(None)
}

/// The size of an image that opens.
pub(super) fn verify(
    source: &dyn Source,
    name: &str,
    limits: &Limits,
    unchecked: &mut Vec<String>,
) -> Result<PixelSize, Error> {
    finish(Decoder::open(source, name, limits)?, name, unchecked)
}

fn finish(decoder: Decoder<'_>, name: &str, unchecked: &mut Vec<String>) -> Result<PixelSize, Error> {
    let size = decoder.size();
    if decoder.is_too_large() {
        unchecked.push(format!(
            "only the header of {} was read: its {size} pixels are past max_held_pixels",
            quote(name)
        ));
    } else {
        decoder.verify()?;
    }
    Ok(size)
}

impl Paint {
    pub(super) fn read(manifest: &Manifest, source: &dyn Source, limits: &Limits) -> Result<Self, Error> {
        let name = &manifest.files.provinces;
        let (image, is_jpeg) = read_runs(source, name, limits)?;
        let options = Options::coilbox()
            .with_colors(manifest.locations.iter().filter_map(|location| location.color()))
            .with_background(manifest.background);
        let trace =
            Trace::new(&image, &options, &limits.trace).map_err(|cause| Error::from_trace(name, cause))?;
        Ok(Self {
            strips: trace.absorbed_strips(&image),
            has_color_profile: image.has_color_profile(),
            is_jpeg,
            lacks_background: !trace.unlisted().is_empty()
                && manifest.background.is_some_and(|color| image.colors().binary_search(&color).is_err()),
            trace,
        })
    }
}

impl Heightmap {
    fn read(
        source: &dyn Source,
        name: &str,
        limits: &Limits,
        unchecked: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let decoder = Decoder::open(source, name, limits)?;
        if decoder.is_grey() || decoder.is_too_large() {
            return Ok(Self { size: finish(decoder, name, unchecked)?, tint: None });
        }
        let is_tinted = |&[red, green, blue, alpha]: &[u8; 4]| {
            (red.abs_diff(green).max(red.abs_diff(blue)) > GREY_TOLERANCE) & (alpha > 0)
        };
        let (size, mut tint) = (decoder.size(), None);
        decoder.strips(|strip| {
            tint = tint.or_else(|| {
                let step = strip.pixels.iter().position(is_tinted)?;
                let [red, green, blue, _] = strip.pixels[step];
                Some((
                    Pixel { x: strip.x + step as u32 * strip.stride, y: strip.y },
                    Color::new(red, green, blue),
                ))
            });
        })?;
        Ok(Self { size, tint })
    }
}

fn join<A: Send, B: Send>(
    in_parallel: bool,
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    match in_parallel {
        #[cfg(feature = "parallel")]
        true => rayon::join(a, b),
        _ => (a(), b()),
    }
}
