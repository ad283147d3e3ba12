//! What a preview shows, whatever the format and the writer. Serialised, it is the page's data.

mod frame;
mod heights;
mod label;
mod notes;
mod raster;
pub(super) mod style;

use mapwright_diagnostic::{Finding, Report};
use serde::Serialize;

pub(super) use self::frame::{Axes, Extent, Frame, Point, SIDE};
pub(super) use self::heights::Heights;
pub(super) use self::label::{Home, Label};
pub(super) use self::notes::{Locate, Note, Notes, world_positions};
pub(super) use self::raster::{Pixels, Raster};
use self::style::{Rgba, Shading, Stroke, Symbol};

#[derive(Default, Serialize)]
pub(super) struct Drawing {
    #[serde(skip)]
    pub title: String,
    /// The format and a few figures, for the line below the title.
    #[serde(skip)]
    pub facts: Vec<String>,
    /// `None` when nothing could be drawn.
    pub frame: Option<Frame>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// The state that is shown, as a bit number of [`Layer::states`].
    pub state: u8,
    /// The states that the page offers.
    #[serde(skip)]
    pub states: Vec<u8>,
    #[serde(skip)]
    pub legend: Vec<Key>,
    pub notes: Notes,
    #[serde(skip)]
    pub omissions: Vec<String>,
}

impl Drawing {
    /// A drawing of nothing but the findings.
    pub(super) fn of_report(format: Option<&str>, report: &Report) -> Self {
        Self {
            title: report.id.clone().unwrap_or_else(|| "Map without an id".to_owned()),
            facts: format.map(str::to_owned).into_iter().collect(),
            notes: Notes::new(report, |_: &Finding, _| Vec::new()),
            ..Self::default()
        }
    }

    /// Adds a layer on top, without its empty items, unless they all are.
    pub(super) fn add(&mut self, mut layer: Layer) {
        layer.items.retain(|item| !item.is_empty());
        if !layer.items.is_empty() {
            self.layers.push(layer);
        }
    }

    pub(super) fn explain(&mut self, label: impl Into<String>, swatch: Swatch) {
        self.legend.push(Key { label: label.into(), swatch });
    }

    /// Markers of one kind, which the legend explains if there are any.
    pub(super) fn markers(&mut self, label: &str, symbol: Symbol, markers: Vec<Marker>) -> Item {
        if !markers.is_empty() {
            self.explain(label, Swatch::Marker(symbol.clone()));
        }
        Item::Markers { symbol, markers }
    }

    /// Lines of one kind, which the legend explains if there are any.
    pub(super) fn lines(&mut self, label: &str, strokes: Vec<Stroke>, lines: Vec<Vec<Point>>) -> Item {
        if !lines.is_empty() {
            self.explain(label, Swatch::Line(strokes.clone()));
        }
        Item::Lines { strokes, lines }
    }

    /// The areas that names belong to, whether or not they show.
    pub(super) fn areas(&self) -> &[Area] {
        let mut items = self.layers.iter().flat_map(|layer| &layer.items);
        items
            .find_map(|item| if let Item::Areas { areas } = item { Some(&areas[..]) } else { None })
            .unwrap_or(&[])
    }

    /// The layers that show until the viewer chooses others.
    pub(super) fn shown(&self) -> impl Iterator<Item = &Layer> {
        self.layers.iter().filter(|layer| layer.shown && layer.states & (1 << self.state) != 0)
    }
}

/// Layers of one name share one switch on the page.
#[derive(Serialize)]
pub(super) struct Layer {
    pub name: &'static str,
    pub shown: bool,
    /// A bit for each state of the map in which it exists. League calls these states layers.
    pub states: u8,
    pub items: Vec<Item>,
}

impl Layer {
    pub(super) fn new(name: &'static str, items: impl IntoIterator<Item = Item>) -> Self {
        Self { name, shown: true, states: u8::MAX, items: items.into_iter().collect() }
    }

    pub(super) fn shown_if(self, shown: bool) -> Self {
        Self { shown, ..self }
    }
}

/// Things of one look.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub(super) enum Item {
    Raster(Raster),
    Areas {
        areas: Vec<Area>,
    },
    /// All lines get the first stroke, then all get the next.
    Lines {
        strokes: Vec<Stroke>,
        lines: Vec<Vec<Point>>,
    },
    Markers {
        symbol: Symbol,
        markers: Vec<Marker>,
    },
    /// The earlier label wins a contested spot.
    Labels {
        labels: Vec<Label>,
    },
}

impl Item {
    fn is_empty(&self) -> bool {
        match self {
            Self::Raster(_) => false,
            Self::Areas { areas } => areas.is_empty(),
            Self::Lines { lines, .. } => lines.is_empty(),
            Self::Markers { markers, .. } => markers.is_empty(),
            Self::Labels { labels } => labels.is_empty(),
        }
    }
}

/// What hovering tells: a heading, then a line for each fact.
pub(super) type Tip = Vec<String>;

#[derive(Serialize)]
pub(super) struct Area {
    /// Outer edges and holes alike.
    pub rings: Vec<Vec<Point>>,
    pub fill: Option<Rgba>,
    pub tip: Tip,
}

#[derive(Serialize)]
pub(super) struct Marker {
    pub at: Point,
    /// The unit vector along which the top of its symbol points.
    pub facing: [f32; 2],
    pub tip: Tip,
}

impl Marker {
    pub(super) const UPRIGHT: [f32; 2] = [0.0, -1.0];

    pub(super) fn new(at: Point, tip: Tip) -> Self {
        Self { at, facing: Self::UPRIGHT, tip }
    }

    /// Turns it anticlockwise.
    pub(super) fn turned(self, degrees: f64) -> Self {
        let (sin, cos) = libm::sincos(if degrees.is_finite() { degrees.to_radians() } else { 0.0 });
        Self { facing: [-sin as f32, -cos as f32], ..self }
    }
}

/// One entry of the legend.
pub(super) struct Key {
    pub label: String,
    pub swatch: Swatch,
}

pub(super) enum Swatch {
    /// Side by side.
    Colors(Vec<Rgba>),
    Shading(Shading),
    Line(Vec<Stroke>),
    Marker(Symbol),
}

/// At most that many characters of a map's text, and an ellipsis for the rest.
pub(super) fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", text[..end].trim_end()),
        None => text.to_owned(),
    }
}

/// A map's text at a length that suits a [`Tip`].
pub(super) fn brief(text: &str) -> String {
    shorten(text, 200)
}

/// A number to two decimals at most.
pub(super) fn figure(number: f64) -> String {
    if number.abs() < 1e9 {
        ((number * 100.0).round() / 100.0 + 0.0).to_string()
    } else {
        format!("{number:.1e}")
    }
}

/// A position in the world, for a [`Tip`].
pub(super) fn position(world: [f64; 3]) -> String {
    format!("At {}", world.map(figure).join(", "))
}
