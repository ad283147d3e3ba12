//! What a preview shows, whatever the format and the writer.

mod frame;
mod heights;
mod label;
mod notes;
mod part;
mod raster;
pub(super) mod style;

use mapwright_diagnostic::{Finding, Report};
use serde::Serialize;

pub(super) use self::frame::{Axes, Extent, Frame, Point, SIDE};
pub(super) use self::heights::Heights;
pub(super) use self::label::{Home, Label};
pub(super) use self::notes::{Locate, Note, Notes, PixelPlace, world_positions};
pub(super) use self::part::{Memo, Part};
pub(super) use self::raster::{Closeups, Pixels, Raster};
use self::style::{Rgba, Shading, Stroke, Symbol};

#[derive(Clone, Default)]
pub(super) struct Drawing {
    pub title: String,
    /// The format and a few figures, for the line below the title.
    pub facts: Vec<String>,
    /// `None` when nothing could be drawn.
    pub frame: Option<Frame>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// The state that is shown, as a bit number of [`Layer::states`].
    pub state: u8,
    /// The states that the page offers.
    pub states: Vec<State>,
    pub legend: Vec<Key>,
    pub notes: Notes,
    /// One for each image in which a finding names a pixel.
    pub closeups: Vec<Part<Closeups>>,
    pub omissions: Vec<String>,
    /// What to say if the layers are those of an earlier version than the notes.
    pub stale: Option<String>,
    pub memo: Memo,
}

#[derive(Clone, Serialize)]
pub(super) struct State {
    pub number: u8,
    /// In the place of [`Drawing::facts`].
    pub facts: Vec<String>,
}

impl Drawing {
    /// A drawing of nothing but the findings.
    pub(super) fn of_report(format: Option<&str>, report: &Report) -> Self {
        Self {
            title: report.id.clone().unwrap_or_else(|| "Map without an id".to_owned()),
            facts: format.map(str::to_owned).into_iter().collect(),
            notes: Notes::new(report, &mut |_: &Finding, _| Vec::new()),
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

    /// The shapes that names belong to, whether or not they show.
    pub(super) fn shapes(&self) -> &[Shape] {
        let mut items = self.layers.iter().flat_map(|layer| &layer.items);
        items
            .find_map(|item| if let Item::Areas { shapes, .. } = &**item { Some(&shapes[..]) } else { None })
            .unwrap_or(&[])
    }

    /// The layers that show until the viewer chooses others.
    pub(super) fn shown(&self) -> impl Iterator<Item = &Layer> {
        self.layers.iter().filter(|layer| layer.shown && layer.states & (1 << self.state) != 0)
    }
}

/// Layers of one name share one switch on the page.
#[derive(Clone, Serialize)]
pub(super) struct Layer {
    pub name: &'static str,
    pub shown: bool,
    /// A bit for each state of the map in which it exists. League calls these states layers.
    pub states: u8,
    pub items: Vec<Part<Item>>,
}

impl Layer {
    pub(super) fn new(name: &'static str, items: impl IntoIterator<Item: Into<Part<Item>>>) -> Self {
        Self { name, shown: true, states: u8::MAX, items: items.into_iter().map(Into::into).collect() }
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
    /// Each area has the shape at its own place.
    Areas {
        shapes: Part<Vec<Shape>>,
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
            Self::Areas { areas, .. } => areas.is_empty(),
            Self::Lines { lines, .. } => lines.is_empty(),
            Self::Markers { markers, .. } => markers.is_empty(),
            Self::Labels { labels } => labels.is_empty(),
        }
    }
}

/// What hovering tells: a heading, then a line for each fact.
pub(super) type Tip = Vec<String>;

/// Outer edges and holes alike.
pub(super) type Shape = Vec<Vec<Point>>;

/// The entry of a manifest, or the paint, that something on the map stands for.
#[derive(Clone, Serialize)]
#[serde(tag = "kind", content = "id", rename_all = "camelCase")]
pub(super) enum Subject {
    Location(String),
    Model(usize),
    /// By its colour.
    Paint(String),
    Spawn(usize),
    Sun,
}

#[derive(Serialize)]
pub(super) struct Area {
    pub fill: Option<Rgba>,
    pub tip: Tip,
    pub subject: Subject,
}

#[derive(Serialize)]
pub(super) struct Marker {
    pub at: Point,
    /// The unit vector along which the top of its symbol points.
    pub facing: [f32; 2],
    pub tip: Tip,
    pub subject: Option<Subject>,
}

impl Marker {
    pub(super) const UPRIGHT: [f32; 2] = [0.0, -1.0];

    pub(super) fn new(at: Point, tip: Tip) -> Self {
        Self { at, facing: Self::UPRIGHT, tip, subject: None }
    }

    pub(super) fn of(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }

    /// Turns it anticlockwise.
    pub(super) fn turned(self, degrees: f64) -> Self {
        let (sin, cos) = libm::sincos(if degrees.is_finite() { degrees.to_radians() } else { 0.0 });
        Self { facing: [-sin as f32, -cos as f32], ..self }
    }
}

/// One entry of the legend.
#[derive(Clone)]
pub(super) struct Key {
    pub label: String,
    pub swatch: Swatch,
}

#[derive(Clone)]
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
