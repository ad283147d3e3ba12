//! Opening a map's three images, side by side where they are large.

use std::sync::Arc;

use mapwright_diagnostic::{Finding, Place, quote};
use mapwright_manifest::coilbox::{Document, Entry, Manifest};
use mapwright_trace::{Strip, Trace};

use super::profile::{self, Effect};
use super::sizes::Shown;
use super::{Folder, Heightmap};
use crate::image::{Decoder, Runs};
use crate::{Error, Limits, PixelSize, codes};

/// Below this many pixels in the picture, waking a thread costs more than it saves.
const WORTH_A_THREAD: u64 = 1 << 20;

pub(super) struct Images {
    pub(super) paint: Arc<Paint>,
    pub(super) picture: Shown,
    /// `None` where the map names none, or it is not found.
    pub(super) heightmap: Option<Heightmap>,
}

/// What is kept of the province image.
pub(super) struct Paint {
    pub(super) trace: Arc<Trace>,
    pub(super) strips: Vec<Strip>,
    pub(super) shown: Shown,
    pub(super) profile: Option<Effect>,
    pub(super) is_jpeg: bool,
    /// Whether there is unlisted paint, and none in the background colour.
    pub(super) lacks_background: bool,
}

/// The errors for the images that do not open, and the paint if that did.
type Unreadable = (Vec<Finding>, Option<Arc<Paint>>);

/// The province image and the picture must have been found.
pub(super) fn open(
    document: &Document,
    folder: &mut Folder<'_>,
    unchecked: &mut Vec<String>,
) -> Result<Result<Images, Unreadable>, Error> {
    let (manifest, source, limits) = (document.manifest(), folder.source, folder.limits);
    let heightmap = manifest.files.heightmap.as_deref().filter(|name| folder.find(name));
    let (folder, name) = (&*folder, &manifest.files.picture);
    // A cache does not open the picture for its size, which of a JPEG takes the whole file.
    let picture = folder.cache.is_none().then(|| Decoder::open(source, name, limits));
    let is_large = picture.iter().flatten().all(|picture| picture.size().pixels() >= WORTH_A_THREAD);
    let (paint, (picture, heightmap)) = join(
        is_large,
        || Paint::read(manifest, folder),
        || {
            let picture = match picture {
                Some(picture) => picture.and_then(|picture| finish(picture, name, unchecked)),
                None => shown(folder, name, unchecked),
            };
            let heightmap = heightmap.map(|name| match folder.cache {
                Some(cache) => cache.heightmap(source, name, limits, unchecked),
                None => Heightmap::read(source, name, limits, unchecked),
            });
            (picture, heightmap.transpose())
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
    let help = if reason == crate::image::NOT_FETCHED {
        "fetch it with `git lfs pull`"
    } else {
        "export it again from the image editor, as a PNG"
    };
    let finding = Finding::new(&codes::IMAGE_UNREADABLE, Place::file(&file), message)
        .with_help(help)
        .with_related(document.place(Entry::Root, key), "named here");
    errors.push(finding.with_data("file", file));
    Ok(None)
}

/// The size of an image that opens.
pub(super) fn shown(folder: &Folder<'_>, name: &str, unchecked: &mut Vec<String>) -> Result<Shown, Error> {
    match folder.cache {
        Some(cache) => cache.picture(folder.source, name, folder.limits, unchecked),
        None => finish(Decoder::open(folder.source, name, folder.limits)?, name, unchecked),
    }
}

pub(super) fn finish(decoder: Decoder<'_>, name: &str, unchecked: &mut Vec<String>) -> Result<Shown, Error> {
    let shown = Shown { size: decoder.size(), is_turned: decoder.turn().swaps_sides };
    decoder.verify(name, unchecked).map(|()| shown)
}

impl Paint {
    pub(super) fn read(manifest: &Manifest, folder: &Folder<'_>) -> Result<Arc<Self>, Error> {
        let &Folder { source, limits, cache, .. } = folder;
        match cache {
            Some(cache) => cache.paint(manifest, source, limits),
            None => Self::new(&Runs::read(source, &manifest.files.provinces, limits)?, manifest, limits)
                .map(Arc::new),
        }
    }

    /// The cache relies on this taking only the provinces' colours and the background from the manifest.
    pub(super) fn new(runs: &Runs, manifest: &Manifest, limits: &Limits) -> Result<Self, Error> {
        let Runs { image, profile, turn, is_jpeg } = runs;
        let (trace, profile) = profile::trace(image, profile.as_ref(), manifest, limits)?;
        let size = PixelSize { width: image.width(), height: image.height() };
        Ok(Self {
            strips: trace.absorbed_strips(image),
            shown: Shown { size, is_turned: turn.swaps_sides },
            profile,
            is_jpeg: *is_jpeg,
            lacks_background: !trace.unlisted().is_empty()
                && trace.background().is_some_and(|color| image.colors().binary_search(&color).is_err()),
            trace: Arc::new(trace),
        })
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
