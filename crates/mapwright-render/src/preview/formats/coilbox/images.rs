//! The map's images, which are decoded again only when their bytes have changed.

use std::io::{self, Read};

use mapwright_coilbox::{Image, Limits, PixelSize};
use mapwright_core::with_causes;
use mapwright_source::Source;
use xxhash_rust::xxh3::Xxh3;

use crate::preview::MOST_DETAIL;
use crate::preview::drawing::{Drawing, Frame, Item, Part, Raster};

#[derive(Clone, Copy)]
pub(super) struct Files<'a> {
    pub source: &'a dyn Source,
    pub limits: &'a Limits,
}

#[derive(Clone, Copy, Hash, PartialEq)]
pub(super) enum Look {
    Smooth,
    Crisp,
    /// Crisp, and half transparent.
    Overlay,
}

impl Files<'_> {
    /// Stands for a file's name and bytes among the inputs of a [`Memo`](crate::preview::drawing::Memo).
    pub(super) fn stamp(self, name: &str) -> (String, Option<u128>) {
        let hash = self.source.open(name).ok().and_then(|file| {
            let mut hasher = Xxh3::new();
            io::copy(&mut file.take(self.limits.max_total_bytes), &mut hasher).ok()?;
            Some(hasher.digest128())
        });
        (name.to_owned(), hash)
    }

    pub(super) fn size(self, name: &str) -> Option<[u32; 2]> {
        let PixelSize { width, height } = PixelSize::read(self.source, name, self.limits).ok()?;
        Some([width, height])
    }

    /// An image over the whole frame, or a note on why it is not drawn.
    pub(super) fn image(
        self,
        drawing: &mut Drawing,
        name: &str,
        frame: &Frame,
        look: Look,
    ) -> Option<Part<Item>> {
        let decoded = drawing.memo.get(("image", self.stamp(name), frame.size, look), || {
            let read = Image::read_shrunk(self.source, name, MOST_DETAIL, self.limits);
            let (Image { size, mut pixels, .. }, _) =
                read.map_err(|cause| with_causes(&cause).to_string())?;
            if look == Look::Overlay {
                pixels.iter_mut().for_each(|pixel| pixel[3] /= 2);
            }
            let raster = Raster::new([size.width, size.height], pixels, frame.size);
            Ok::<_, String>(Part::from(Item::Raster(Raster { crisp: look != Look::Smooth, ..raster })))
        });
        let omit = |cause| drawing.omissions.push(format!("an image is not drawn: {cause}"));
        Result::as_ref(&decoded).map_err(omit).ok().cloned()
    }
}
