//! Provinces as files for other programs: GeoJSON, TopoJSON, SVG and a table of neighbours.
//!
//! Polygons are valid, have their holes, and share their borders with no gap or overlap. Every file carries the
//! [notes](Legend::notes) on pixels that are unlisted or were reassigned, and on entries that are left out.
//!
//! GeoJSON and TopoJSON lie on a plane and **not in longitude and latitude**. The origin is the bottom left
//! corner and y runs up, so that a GIS shows the map upright: the image's corner (x, y) is at
//! (x, height − y). Outer rings run anticlockwise and holes clockwise.
//!
//! ```
//! use mapwright_render::export::{self, Format};
//! use mapwright_trace::{Image, Layout, Limits, Options, Trace};
//!
//! let limits = Limits::default();
//! let image = Image::from_pixels(&[0, 0, 255, 255, 0, 0], 2, Layout::Rgb, &limits)?;
//! let trace = Trace::new(&image, &Options::default(), &limits)?;
//!
//! let options = export::Options::default().with_labels([(Some("sea"), None), (Some("fen"), Some("Alder Fen"))]);
//! let mut table = Vec::new();
//! export::trace(&trace, Format::Csv, &options, &mut table)?;
//! assert!(table.ends_with(b"sea,fen,1,#0000ff,#ff0000,,Alder Fen\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adjacency;
mod atlas;
#[cfg(feature = "coilbox")]
mod coilbox;
mod geojson;
mod json;
mod label;
mod legend;
mod name;
mod svg;
mod topojson;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use mapwright_trace::{LimitError, Trace};

use self::atlas::Atlas;
#[cfg(feature = "coilbox")]
pub use self::coilbox::coilbox;
pub use self::label::Label;
pub use self::legend::Legend;

/// A kind of file that [`trace`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A `MultiPolygon` feature for each painted province. Its properties are `id`, `index`, `name`, `color`,
    /// `area`, `centroid`, `anchor`, `bounds`, `neighbours` and, in the same order, `borderLengths`, and
    /// then the [columns](Options::with_columns). The top object has `notes` and `leftOut`, where there are any.
    GeoJson,
    /// The same provinces as the object `provinces`, with each border stored once.
    TopoJson,
    /// A path for each province in its own colour, with the borders and the names in groups of their own.
    /// A border has its provinces' ids as `data-from` and `data-to`. Columns are `data-` attributes too, and the
    /// notes are the `desc`.
    Svg,
    /// A row for each pair of neighbours: `from,to,length,from_color,to_color,from_name,to_name`, then `from_`
    /// and `to_` of each column. Each note is the title of an empty column after those.
    Csv,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::GeoJson, Self::TopoJson, Self::Svg, Self::Csv];

    /// The file extension, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::GeoJson => "geojson",
            Self::TopoJson => "topojson",
            Self::Svg => "svg",
            Self::Csv => "csv",
        }
    }

    /// The format that a file's extension names, in any letter case.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        let extension = path.as_ref().extension()?;
        Self::ALL.iter().copied().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }
}

/// How a trace is written. By default it is exact to the pixel, and its provinces are numbered from 0.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// How far an outline may stray from the painted one, in pixels. Areas and lengths stay the painted ones.
    pub tolerance: f64,
    labels: Vec<Label<'a>>,
    columns: Vec<&'a str>,
    notes: Vec<String>,
}

impl<'a> Options<'a> {
    /// Sets the [`tolerance`](Self::tolerance).
    #[must_use]
    pub fn with_tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Gives the provinces a [`Label`] each, or a pair of an id and a name, in the order of [`Trace::colors`].
    ///
    /// Where only some have an id, the others go by their colour. So does one whose id an earlier province has.
    #[must_use]
    pub fn with_labels(self, labels: impl IntoIterator<Item: Into<Label<'a>>>) -> Self {
        Self { labels: labels.into_iter().map(Into::into).collect(), ..self }
    }

    /// Names the labels' [values](Label::values), which become properties. A title that is one of our own
    /// properties gets `table_` in front, and a repeated one `_2` behind.
    #[must_use]
    pub fn with_columns(self, titles: impl IntoIterator<Item = &'a str>) -> Self {
        Self { columns: titles.into_iter().collect(), ..self }
    }

    /// Adds sentences to the [notes](Legend::notes), on what was lost before the trace.
    #[must_use]
    pub fn with_notes(self, notes: impl IntoIterator<Item = String>) -> Self {
        Self { notes: notes.into_iter().collect(), ..self }
    }
}

/// With the trace itself, that keeps an export within 1 GiB.
const MOST_POLYGON_BYTES: u64 = 600_000_000;

/// Writes the painted provinces of a trace, one at a time. `out` needs no buffer.
///
/// The errors are those of `out`, or a [`LimitError`] inside one, for polygons that
/// [need](Trace::polygon_bytes) more than 600 MB.
pub fn trace(trace: &Trace, format: Format, options: &Options, out: impl Write) -> io::Result<()> {
    if format != Format::Csv && trace.polygon_bytes() > MOST_POLYGON_BYTES {
        return Err(io::Error::other(LimitError::new(MOST_POLYGON_BYTES, "bytes of polygons")));
    }
    let (legend, mut out) = (Legend::new(trace, options), BufWriter::new(out));
    let (atlas, polygons) = (|| Atlas::new(&legend), || trace.polygons(options.tolerance));
    match format {
        Format::GeoJson => geojson::write(&atlas(), &polygons(), &mut out),
        Format::TopoJson => topojson::write(&atlas(), &polygons(), &mut out),
        Format::Svg => svg::write(&atlas(), &polygons(), &mut out),
        Format::Csv => adjacency::write(&legend, &mut out),
    }?;
    out.flush()
}
