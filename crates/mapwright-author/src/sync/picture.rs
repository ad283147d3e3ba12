//! The map's picture, which still shows the provinces as they were before the repaint.

use std::collections::{BTreeMap, HashMap};

use mapwright_coilbox::{Image, Limits};
use mapwright_diagnostic::quote;
use mapwright_source::{Memory, Source};
use mapwright_trace::{Pixel, Trace};

use super::drawn::{self, Rgba, shades};
use super::repaint::Repaint;
use super::{Synced, colors};
use crate::new::images;

pub(super) struct Picture {
    bytes: Vec<u8>,
    pub(super) image: Image,
    /// Whether mapwright drew it, and nobody has painted on it.
    pub(super) is_ours: bool,
    /// How it lies under the province image, if it shows the provinces in mapwright's tints.
    pub(super) fit: Option<Fit>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    /// The picture's top left is now at this pixel, since the canvas grew or was cropped.
    Shifted([i64; 2]),
    /// The image was scaled as a whole.
    Scaled,
}

impl Picture {
    /// `None` if it does not open, which is for the check to report.
    pub(super) fn read(source: &dyn Source, repaint: &Repaint<'_>, limits: &Limits) -> Option<Self> {
        let file = &repaint.manifest.files.picture;
        let bytes = source.read(file, limits.max_file_bytes).ok()?.into_owned();
        let image = decode(&bytes, limits)?;
        let mut provinces = [&colors(repaint.manifest), repaint.trace.colors()].concat();
        provinces.sort_unstable();
        provinces.dedup();
        let is_ours = bytes.starts_with(b"\x89PNG") && drawn::is_untouched(&image, &provinces);
        let mut picture = Self { bytes, image, is_ours, fit: None };
        picture.fit = picture.best_fit(repaint);
        Some(picture)
    }

    pub(super) fn has_size_of(&self, trace: &Trace) -> bool {
        (self.image.size.width, self.image.size.height) == (trace.width(), trace.height())
    }

    /// What the picture shows at a pixel of the province image.
    pub(super) fn under(&self, fit: Fit, trace: &Trace, Pixel { x, y }: Pixel) -> Option<Rgba> {
        let [width, height, x, y] = [self.image.size.width, self.image.size.height, x, y].map(i64::from);
        let (x, y) = match fit {
            Fit::Shifted([left, top]) => (x - left, y - top),
            Fit::Scaled => (x * width / i64::from(trace.width()), y * height / i64::from(trace.height())),
        };
        ((0..width).contains(&x) && (0..height).contains(&y))
            .then(|| self.image.pixels[(y * width + x) as usize])
    }

    /// The fit under which most of the listed provinces lie on their own tints.
    fn best_fit(&self, repaint: &Repaint<'_>) -> Option<Fit> {
        let trace = &repaint.trace;
        let listed = colors(repaint.manifest).into_iter().zip(trace.provinces());
        let painted: Vec<_> =
            listed.filter_map(|(color, area)| Some((shades(color), area.as_ref()?))).collect();
        let agreeing = |fit| {
            let shown = |anchor| self.under(fit, trace, anchor);
            painted
                .iter()
                .filter(|(own, area)| shown(area.anchor).is_some_and(|pixel| own.contains(&pixel)))
                .count()
        };
        let unmoved = Fit::Shifted([0, 0]);
        if self.has_size_of(trace)
            && (self.is_ours && painted.is_empty() || agreeing(unmoved) * 2 > painted.len())
        {
            return Some(unmoved);
        }

        // Each province votes with how far its first pixel has moved.
        let (mut firsts, mut votes) = (HashMap::new(), BTreeMap::<[i64; 2], usize>::new());
        let (width, mut at) = (i64::from(self.image.size.width), 0);
        for run in self.image.pixels.chunk_by(|a, b| a == b) {
            if drawn::is_shade(run[0]) {
                firsts.entry(run[0]).or_insert(at);
            }
            at += run.len() as i64;
        }
        for (own, area) in &painted {
            let now = area.pieces.iter().map(|piece| (piece.first.y, piece.first.x)).min();
            if let (Some(then), Some((y, x))) = (own.iter().filter_map(|shade| firsts.get(shade)).min(), now)
            {
                *votes.entry([i64::from(x) - then % width, i64::from(y) - then / width]).or_default() += 1;
            }
        }
        let shift = votes.into_iter().max_by_key(|&(_, votes)| votes).map(|(shift, _)| Fit::Shifted(shift));
        // Among equals, the last wins.
        let best = [unmoved, Fit::Scaled].into_iter().chain(shift).max_by_key(|&fit| agreeing(fit))?;
        (agreeing(best) * 2 > painted.len()).then_some(best)
    }

    /// Draws it again if it is ours and out of date.
    pub(super) fn refresh(self, file: &str, trace: &Trace, limits: &Limits, synced: &mut Synced) {
        if !self.is_ours {
            if !synced.added.is_empty() || !synced.removed.is_empty() || !self.has_size_of(trace) {
                synced.notes.push(format!("{} is your own work, and is left for you to update", quote(file)));
            }
            return;
        }
        let new = images::picture(trace);
        // Another release or program may pack the same pixels into other bytes.
        if new != self.bytes
            && !(self.has_size_of(trace) && decode(&new, limits).is_some_and(|new| new == self.image))
        {
            synced.redrawn = true;
            synced.fixed.replace(file, self.bytes, new, "drew it again");
        }
    }
}

fn decode(bytes: &[u8], limits: &Limits) -> Option<Image> {
    Image::read(&Memory::new().with("picture", bytes), "picture", limits).ok()
}
