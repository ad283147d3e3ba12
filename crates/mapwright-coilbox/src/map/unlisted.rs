//! Outlines for the paint that belongs to no province.

use std::collections::HashSet;

use mapwright_source::Source;
use mapwright_trace::{Options, Trace};

use super::Layout;
use crate::{Error, Image, Limits};

impl Layout {
    /// Traces the province image again, as if the first `most_colors` unlisted colours were listed too. They follow
    /// the colours of [`trace`](Self::trace), those that findings name first. `None` where there is no unlisted paint.
    ///
    /// `source` is the one that the map was read from.
    pub fn trace_unlisted(
        &self,
        source: &dyn Source,
        most_colors: usize,
        limits: &Limits,
    ) -> Result<Option<Trace>, Error> {
        let Some(trace) = self.trace().filter(|trace| !trace.unlisted().is_empty()) else { return Ok(None) };
        let name = &self.manifest().files.provinces;
        let image = Image::read_runs(source, name, limits)?;
        let mut seen: HashSet<_> = trace.colors().iter().copied().chain(trace.background()).collect();
        // Unlisted colours that touch are one patch to the game, which names only the first.
        let unlisted = trace.unlisted().iter().map(|patch| patch.color).chain(image.flat_colors());
        let unlisted = unlisted.filter(|&color| seen.insert(color));
        let colors = trace.colors().iter().copied().chain(unlisted.take(most_colors));
        let options = Options::coilbox().with_colors(colors).with_background(trace.background());
        Trace::new(&image, &options, &limits.trace).map(Some).map_err(|cause| Error::from_trace(name, cause))
    }
}
