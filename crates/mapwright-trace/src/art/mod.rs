//! Sees the provinces that a person sees in a drawing: through border lines, an opaque sea and soft edges.
//!
//! ```
//! use mapwright_trace::art::{Art, Options};
//! use mapwright_trace::{Color, Image, Layout, Limits};
//!
//! // A black line between a red half and a blue one.
//! let row = [[[200, 40, 40]; 40].as_slice(), &[[0; 3]; 2], &[[40, 40, 200]; 40]].concat();
//! let limits = Limits::default();
//! let image = Image::from_pixels(row.repeat(80).as_flattened(), 82, Layout::Rgb, &limits)?;
//!
//! let art = Art::new(&image, &Options::default(), &limits)?;
//! assert_eq!(art.colors, [Color::new(40, 40, 200), Color::new(200, 40, 40)]);
//! assert_eq!(art.lines.unwrap().colors, [Color::new(0, 0, 0)]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod census;
mod corners;
mod edges;
mod flatness;
mod gaps;
mod gradients;
mod grain;
mod groups;
mod grow;
mod layout;
mod lines;
mod listed;
mod mixing;
mod noise;
mod options;
mod painting;
mod palette;
mod plateaus;
mod roles;
mod scraps;
mod sea;
mod sections;
mod see;
mod seeds;
mod shapes;

pub use options::{Options, Unit};
pub use palette::spare_colors;

use crate::{Color, Error, Image, Limits, Patch, Pixel};

/// The provinces of a drawing, and what was taken for something else.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Art {
    /// Each province in one flat colour, with hard edges, and all else unpainted.
    pub image: Image,
    /// The provinces: the drawing's own colours in ascending order, and then new ones for its `shared` colours.
    pub colors: Vec<Color>,
    /// The opaque colours that were taken for the sea.
    pub background: Vec<Color>,
    /// The areas of those colours that land encloses.
    pub lakes: usize,
    /// Whether nothing is sea, not even by being transparent.
    pub is_all_land: bool,
    /// Whether colours had to be evened out first, so that those a few levels apart are one.
    pub had_grain: bool,
    /// The lines that were dissolved into the areas on each side.
    pub lines: Option<Lines>,
    /// The colours that were dissolved as noise, the most used first.
    pub noise: Vec<Patch>,
    /// The colours of which each area became a province, with the number of those. `None` is transparency.
    pub shared: Vec<(Option<Color>, usize)>,
    /// Flat paint that is missing from [`Options::colors`], and so is nobody's.
    pub unlisted: Vec<Patch>,
    /// The first pixel and the size of what was too far from any flat colour, and so is nobody's.
    pub unclear: Option<(Pixel, u32)>,
}

/// The border lines of a drawing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lines {
    /// Their main colours. Empty for lines that are transparent.
    pub colors: Vec<Color>,
    /// Their usual width in pixels, with their soft edges.
    pub width: u32,
}

impl Art {
    /// Looks at an image. One that is clean already keeps every pixel.
    ///
    /// Large images are shared among the threads of rayon's current pool, with the same result. It gives
    /// [`Error::NotFlat`] where it cannot tell.
    pub fn new(image: &Image, options: &Options, limits: &Limits) -> Result<Self, Error> {
        see::see(&image.grid, options, limits)
    }
}
