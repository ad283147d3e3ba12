//! Provinces as files for other programs: GeoJSON, TopoJSON, SVG and a table of neighbours.
//!
//! Polygons are valid, have their holes, and share their borders with no gap or overlap.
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
mod svg;
mod topojson;

use std::io::{self, BufWriter, Write};
use std::path::Path;

use mapwright_trace::Trace;

use self::atlas::Atlas;
#[cfg(feature = "coilbox")]
pub use self::coilbox::coilbox;

/// A kind of file that [`trace`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A `MultiPolygon` feature for each painted province. Its properties are `id`, `index`, `name`, `color`,
    /// `area`, `centroid`, `anchor`, `bounds`, `neighbours` and, in the same order, `borderLengths`.
    GeoJson,
    /// The same provinces as the object `provinces`, with each border stored once.
    TopoJson,
    /// A path for each province in its own colour, with the borders and the names in groups of their own.
    Svg,
    /// A row for each pair of neighbours: `from,to,length,from_color,to_color,from_name,to_name`.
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
pub struct Options {
    /// How far an outline may stray from the painted one, in pixels. Areas and lengths stay the painted ones.
    pub tolerance: f64,
    labels: Vec<Label>,
}

#[derive(Clone, Debug)]
struct Label {
    id: Option<String>,
    name: Option<String>,
}

impl Options {
    /// Sets the [`tolerance`](Self::tolerance).
    #[must_use]
    pub fn with_tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Gives the provinces an id and a name each, in the order of [`Trace::colors`].
    ///
    /// Where only some have an id, the others go by their colour, which no id is likely to equal.
    #[must_use]
    pub fn with_labels<'a>(
        self,
        labels: impl IntoIterator<Item = (Option<&'a str>, Option<&'a str>)>,
    ) -> Self {
        let owned = |text: Option<&str>| text.filter(|text| !text.is_empty()).map(str::to_owned);
        let labels = labels.into_iter().map(|(id, name)| Label { id: owned(id), name: owned(name) });
        Self { labels: labels.collect(), ..self }
    }
}

/// Writes the painted provinces of a trace, one at a time. `out` needs no buffer, and the errors are its own.
pub fn trace(trace: &Trace, format: Format, options: &Options, out: impl Write) -> io::Result<()> {
    let (atlas, mut out) = (Atlas::new(trace, &options.labels), BufWriter::new(out));
    let polygons = || trace.polygons(options.tolerance);
    match format {
        Format::GeoJson => geojson::write(&atlas, &polygons(), &mut out),
        Format::TopoJson => topojson::write(&atlas, &polygons(), &mut out),
        Format::Svg => svg::write(&atlas, &polygons(), &mut out),
        Format::Csv => adjacency::write(&atlas, &mut out),
    }?;
    out.flush()
}
