use crate::{Color, Error, LimitError};

/// How to trace. By default every pixel stays what it is painted as.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The provinces' colours. A colour listed twice goes to its last entry. With `None`, the default,
    /// every painted colour but the background is a province, in ascending order.
    pub colors: Option<Vec<Color>>,
    /// A colour that belongs to nobody, as transparent pixels do.
    pub background: Option<Color>,
    /// Unlisted colours this many pixels from listed paint join the neighbour closest in colour.
    /// The default is 0, which leaves them to nobody.
    pub edge_softness: u8,
    /// Detached pieces of this many pixels or fewer pass to the owner around them.
    /// The default is 0, which keeps them all.
    pub speck_size: u32,
    /// Whether the left and right edges meet, as on a world map. Borders, centroids and bounds then reach
    /// across that seam, and a piece that goes on beyond it is not a speck. Rings are still cut there.
    pub wrap_x: bool,
    /// Keeps all work on the calling thread. Otherwise large images use rayon's current pool, if the
    /// feature `parallel` is on. The result is the same either way.
    pub single_thread: bool,
}

impl Options {
    /// The rules of the game Coilbox, whose result this gives vertex for vertex: soft edges of 2 pixels
    /// and specks of 8. They change who borders whom, so they are wrong for another game's map.
    pub fn coilbox() -> Self {
        Self { edge_softness: 2, speck_size: 8, ..Self::default() }
    }

    /// Lists the provinces' colours.
    #[must_use]
    pub fn with_colors(self, colors: impl IntoIterator<Item = impl Into<Color>>) -> Self {
        Self { colors: Some(colors.into_iter().map(Into::into).collect()), ..self }
    }

    /// Sets or clears the background.
    #[must_use]
    pub fn with_background(self, background: impl Into<Option<Color>>) -> Self {
        Self { background: background.into(), ..self }
    }
}

/// Bounds on the work that one image can ask for. Past one, the result is [`Error::Limit`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Pixels across or down. The default is 65,535, and values above 2²⁴ count as that.
    pub max_side: u32,
    /// Pixels in all. The default is 268,435,456, which is 16,384 squared.
    pub max_pixels: u32,
    /// Pixels of a BMP of a kind that has to be decoded whole. The default is 134,217,728.
    pub max_held_pixels: u32,
    /// Stretches of one colour within a row, over all rows. An [`Image`](crate::Image) takes 8 bytes for each.
    /// Those of an interlaced PNG are also counted over its passes. The default is 32,000,000, and
    /// values above 2³⁰ count as that.
    pub max_runs: u32,
    /// Stretches of one owner within a row, which are fewer where edges are soft. The memory of a trace
    /// follows this number. The default is 12,000,000, and values above 2²⁹ count as that.
    pub max_owner_runs: u32,
    /// Connected areas of one province. The default is 1,100,000.
    pub max_pieces: u32,
    /// Connected areas of unlisted paint, into which thin soft edges fall apart. The default is 4,000,000.
    pub max_patches: u32,
    /// Corners where three or four areas meet, and two more for each piece, which takes twice a corner's
    /// memory. The default is 3,300,000, and values above 2²⁸ count as that.
    pub max_junctions: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_side: 65_535,
            max_pixels: 1 << 28,
            max_held_pixels: 1 << 27,
            max_runs: 32_000_000,
            max_owner_runs: 12_000_000,
            max_pieces: 1_100_000,
            max_patches: 4_000_000,
            max_junctions: 3_300_000,
        }
    }
}

impl Limits {
    pub(crate) fn check_size(&self, width: u32, height: u32) -> Result<(), Error> {
        check(width.max(height).into(), self.max_side.min(1 << 24), "max_side", "pixels on a side")?;
        check(u64::from(width) * u64::from(height), self.max_pixels, "max_pixels", "pixels")
    }

    pub(crate) fn check_held(&self, width: u32, height: u32) -> Result<(), Error> {
        let unit = "pixels in a BMP that is compressed, or has neither 8, 24 nor 32 bits";
        check(u64::from(width) * u64::from(height), self.max_held_pixels, "max_held_pixels", unit)
    }

    pub(crate) fn check_runs(&self, runs: usize) -> Result<(), Error> {
        check(runs as u64, self.max_runs.min(1 << 30), "max_runs", "runs of one colour")
    }

    pub(crate) fn check_owner_runs(&self, runs: usize) -> Result<(), Error> {
        check(runs as u64, self.max_owner_runs.min(1 << 29), "max_owner_runs", "runs of one province")
    }

    pub(crate) fn check_pieces(&self, pieces: usize) -> Result<(), Error> {
        check(pieces as u64, self.max_pieces, "max_pieces", "separate pieces")
    }

    pub(crate) fn check_patches(&self, patches: usize) -> Result<(), Error> {
        check(patches as u64, self.max_patches, "max_patches", "patches of unlisted paint")
    }

    pub(crate) fn check_junctions(&self, junctions: usize, pieces: usize) -> Result<(), Error> {
        let limit = self.max_junctions.min(1 << 28);
        let unit = "corners where three or four areas meet, with two for each piece";
        check(junctions as u64 + 2 * pieces as u64, limit, "max_junctions", unit)
    }
}

fn check(amount: u64, limit: u32, name: &'static str, unit: &'static str) -> Result<(), Error> {
    let value = limit.into();
    if amount > value { Err(LimitError::new(value, unit).named(name).into()) } else { Ok(()) }
}
