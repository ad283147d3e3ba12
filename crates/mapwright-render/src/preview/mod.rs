//! Previews. Each format fills in one [`Drawing`], which the page shows as it is, and which a
//! [`Sheet`] lays out for the two kinds of picture.

mod drawing;
mod formats;
mod relief;
mod sheet;
mod write;

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use mapwright_diagnostic::{Fix, Report};

use self::drawing::{Drawing, Memo, Notes};
use self::sheet::Sheet;

const SIZES: RangeInclusive<u32> = 256..=8192;
const LAST_LAYER: u8 = 7;
/// Pixels along the longer side of any image inside a drawing.
const MOST_DETAIL: u32 = 4096;

/// How to draw a [`Preview`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Pixels along the map's longer side, from 256 to 8192. The default is 1400.
    ///
    /// Text keeps its size, so a larger picture has room for more names.
    pub size: u32,
    /// The layer of a League map, from 0 to 7. Without one it is layer 0, on which a match starts.
    pub layer: Option<u8>,
    /// The height in metres above which nothing of an Ironlark map is drawn: Blender's Z, which is glTF's y.
    pub cut: Option<f64>,
    /// Whether the page watches its own file, and shows each new version with the same pan and zoom.
    pub live: bool,
    /// A preview of an earlier version of the map. The images and outlines that have not changed are taken from it.
    pub previous: Option<Preview>,
}

// A cut at NaN, which alone is unequal to itself, is refused.
impl Eq for Options {}

impl Default for Options {
    fn default() -> Self {
        Self { size: 1400, layer: None, cut: None, live: false, previous: None }
    }
}

impl Options {
    /// Pixels along the longer side of the images that are made from meshes.
    fn detail(&self) -> u32 {
        (2 * self.size).min(MOST_DETAIL)
    }

    fn memo(&self) -> Memo {
        self.previous.as_ref().map(|previous| previous.drawing.memo.next()).unwrap_or_default()
    }
}

/// Why there is no [`Preview`]. The map is never the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// [`Options::size`] is out of range.
    #[error("the size is {0} pixels, and must be from {min} to {max}", min = SIZES.start(), max = SIZES.end())]
    Size(u32),
    /// [`Options::layer`] is out of range.
    #[error("there is no layer {0}: a map has layers 0 to {LAST_LAYER}")]
    Layer(u8),
    /// [`Options::cut`] is infinite or NaN.
    #[error("the height of the cut must be a finite number of metres")]
    Cut,
}

/// A map seen from above with its findings marked, ready to be written as a picture or a page.
#[derive(Clone)]
pub struct Preview {
    drawing: Arc<Drawing>,
    size: u32,
    is_live: bool,
}

impl Preview {
    /// Draws a Coilbox map. `source` and `limits` are those that it was read with.
    ///
    /// A map that is refused at the manifest shows its images, if they can be found.
    #[cfg(feature = "coilbox")]
    pub fn coilbox(
        reading: &mapwright_coilbox::Reading,
        source: &dyn mapwright_source::Source,
        options: &Options,
        limits: &mapwright_coilbox::Limits,
    ) -> Result<Self, Error> {
        Self::new(options, || formats::coilbox::draw(reading, source, limits, options.memo()))
    }

    /// Draws an Ironlark map, as Blender's top view shows it, with the ground that a player can walk on.
    #[cfg(feature = "ironlark")]
    pub fn ironlark(reading: &mapwright_ironlark::Reading, options: &Options) -> Result<Self, Error> {
        Self::new(options, || formats::ironlark::draw(reading, options))
    }

    /// Draws a League map as its minimap shows it, with X to the right and Z upwards. It has no textures.
    #[cfg(feature = "league")]
    pub fn league(reading: &mapwright_league::Reading, options: &Options) -> Result<Self, Error> {
        Self::textured_league(reading, &Default::default(), options)
    }

    /// The same with the textures that `assets` has. If it has none of them, the colours tell the height.
    #[cfg(feature = "league")]
    pub fn textured_league(
        reading: &mapwright_league::Reading,
        assets: &mapwright_league::Assets<'_>,
        options: &Options,
    ) -> Result<Self, Error> {
        Self::new(options, || formats::league::draw(reading, assets, options))
    }

    /// Lists the findings of something that gave no reading, such as a refused zip.
    pub fn of_report(report: &Report, options: &Options) -> Result<Self, Error> {
        Self::new(options, || Drawing::of_report(None, report))
    }

    fn new(options: &Options, draw: impl FnOnce() -> Drawing) -> Result<Self, Error> {
        if !SIZES.contains(&options.size) {
            return Err(Error::Size(options.size));
        }
        if let Some(layer) = options.layer.filter(|&layer| layer > LAST_LAYER) {
            return Err(Error::Layer(layer));
        }
        if options.cut.is_some_and(|height| !height.is_finite()) {
            return Err(Error::Cut);
        }
        let mut drawing = draw();
        drawing.memo.drop_unused();
        Ok(Self { drawing: Arc::new(drawing), size: options.size, is_live: options.live })
    }

    /// This map with the findings of a later version that is too `broken` to draw, and a word on that.
    #[must_use]
    pub fn with_findings_of(&self, broken: &Self) -> Self {
        let mut notes = broken.drawing.notes.clone();
        if !self.drawing.frame.zip(broken.drawing.frame).is_some_and(|(old, new)| old.is_like(&new)) {
            notes.forget_spots();
        }
        self.stale(
            notes,
            "This is the last good version of the map. Fix the error to see it as it is now.".to_owned(),
        )
    }

    /// This map with no verdict, for a later version that cannot be checked for that `reason`.
    #[must_use]
    pub fn without_verdict(&self, reason: &str) -> Self {
        let about = if self.drawing.frame.is_some() {
            "This is the last good version of the map. It"
        } else {
            "The map"
        };
        let remark = format!("{about} cannot be checked now: {reason}.");
        self.stale(Notes::without_verdict(), remark)
    }

    fn stale(&self, notes: Notes, remark: String) -> Self {
        Self {
            drawing: Arc::new(Drawing { notes, stale: Some(remark), ..Drawing::clone(&self.drawing) }),
            ..*self
        }
    }

    /// One of the fixes of one of the findings that it lists, both counted from 0.
    pub fn fix(&self, finding: usize, fix: usize) -> Option<&Fix> {
        self.drawing.notes.listed.get(finding)?.fixes.get(fix)
    }

    /// What could not be drawn and why, one sentence each. Every picture and page says so too.
    pub fn omissions(&self) -> &[String] {
        &self.drawing.omissions
    }

    /// A PNG file: a heading, the map, its legend and the first findings.
    pub fn to_png(&self) -> Vec<u8> {
        write::png(&Sheet::new(&self.drawing, self.size))
    }

    /// The same picture as an SVG file, with a group for each layer.
    pub fn to_svg(&self) -> String {
        write::svg(&Sheet::new(&self.drawing, self.size))
    }

    /// A page that needs no other file and no network.
    pub fn to_html(&self) -> String {
        write::html(&self.drawing, self.is_live)
    }

    /// The data of the [`viewer`](crate::viewer), without the parts that it has already: those whose keys are `known`.
    pub fn to_json(&self, known: impl Fn(&str) -> bool) -> String {
        write::data(&self.drawing, &known)
    }
}

/// A preview equals only its own clones.
impl PartialEq for Preview {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.drawing, &other.drawing)
    }
}

impl fmt::Debug for Preview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Preview").field("title", &self.drawing.title).finish_non_exhaustive()
    }
}
