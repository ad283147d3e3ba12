//! The resolved map.

mod details;
mod fingerprint;
mod layout;
mod terrain;
mod unlisted;

use std::ops::Deref;

use mapwright_fingerprint::Fingerprint;

pub use layout::Layout;
pub use terrain::Terrain;

/// A map that the game accepts. It is a [`Layout`] with nothing missing, and has all its methods.
///
/// It serialises as one object with the manifest's keys resolved: `fingerprint`, `locations` with `pos` and
/// `outline`, `links`, `blockedBorders`, `warpath` with `ranks`, `steps` and `scenery`, and `neededFiles`.
#[derive(Clone, Debug)]
pub struct Map(Layout);

impl Map {
    pub(crate) fn new(layout: Layout) -> Self {
        Self(layout)
    }

    /// The 16 digits by which a challenge code knows this version of the map. Worked out on each call.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(fingerprint::text(self))
    }

    /// The one line of text whose hash is the fingerprint. It holds all that changes how the map plays.
    pub fn fingerprint_text(&self) -> String {
        fingerprint::text(self).to_string()
    }
}

impl Deref for Map {
    type Target = Layout;

    fn deref(&self) -> &Layout {
        &self.0
    }
}
