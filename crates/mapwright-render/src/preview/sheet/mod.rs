//! A drawing laid out in pixels, with a heading above it and the legend and findings below.

mod font;
mod map;
mod names;
mod panels;
mod space;

pub(super) use self::font::{Fonts, TextStyle};
pub(super) use self::panels::{SWATCH_SIZE, swatch};
use super::drawing::style::{self, Rgba, Stroke, Symbol};
use super::drawing::{Drawing, Raster, SIDE};

/// Pixels from the top left.
pub(super) type Pixel = [f32; 2];

/// The panels need this much width, however small the map is.
const LEAST_WIDTH: f32 = 640.0;
const LEAST_MAP_HEIGHT: f32 = 120.0;

pub(super) struct Sheet<'a> {
    pub title: &'a str,
    pub size: [u32; 2],
    /// Named groups of marks, from the bottom up.
    pub groups: Vec<(&'static str, Vec<Mark<'a>>)>,
}

pub(super) enum Mark<'a> {
    Image {
        raster: &'a Raster,
        corner: Pixel,
        size: [f32; 2],
    },
    /// Closed and filled by the even-odd rule if it has a fill.
    Path {
        lines: Vec<Vec<Pixel>>,
        fill: Option<Rgba>,
        stroke: Option<Stroke>,
    },
    /// `at` is the left end of the baseline.
    Text {
        text: String,
        at: Pixel,
        width: f32,
        style: TextStyle,
    },
}

impl Mark<'_> {
    fn rectangle([x, y]: Pixel, [width, height]: [f32; 2], fill: Rgba) -> Self {
        let corners = vec![[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
        Self::Path { lines: vec![corners], fill: Some(fill), stroke: None }
    }

    fn line(line: Vec<Pixel>, stroke: Stroke) -> Self {
        Self::Path { lines: vec![line], fill: None, stroke: Some(stroke) }
    }

    /// `facing` turns the symbol, and scales it by its length.
    fn symbol(symbol: &Symbol, at: Pixel, [dx, dy]: [f32; 2]) -> Self {
        let corners = symbol.corners.iter().map(|&[x, y]| [at[0] - x * dy - y * dx, at[1] + x * dx - y * dy]);
        Self::Path { lines: vec![corners.collect()], fill: Some(symbol.fill), stroke: Some(symbol.edge) }
    }
}

impl<'a> Sheet<'a> {
    /// `size` is the length of the map's longer side.
    pub(super) fn new(drawing: &'a Drawing, size: u32) -> Self {
        let fonts = Fonts::new();
        let scale = size as f32 / SIDE as f32;
        let map = drawing.frame.map(|frame| frame.size.map(|side| (side as f32 * scale).round().max(1.0)));
        let width = map.map_or(900.0, |[width, _]| width.max(LEAST_WIDTH));
        let map_height = map.map_or(0.0, |[_, height]| height.max(LEAST_MAP_HEIGHT));
        let top = panels::HEADING_HEIGHT;

        let mut groups =
            vec![("Backdrop", vec![Mark::rectangle([0.0, top], [width, map_height], style::BACKDROP)])];
        let mut unnamed = 0;
        if let Some((frame, map)) = drawing.frame.zip(map) {
            let corner = [(width - map[0]) / 2.0, top + (map_height - map[1]) / 2.0].map(f32::floor);
            let view = map::View { corner, scale: [0, 1].map(|axis| map[axis] / frame.size[axis] as f32) };
            let space = space::Space::new([0.0, top], [width, map_height]);
            let (layers, left_out) = map::lay_out(drawing, &frame, view, space, &fonts);
            groups.extend(layers);
            unnamed = left_out;
        }
        let (footer, bottom) = panels::footer(drawing, unnamed, width, top + map_height, &fonts);
        groups.extend([("Heading", panels::heading(drawing, width, &fonts)), ("Legend", footer)]);
        Self { title: &drawing.title, size: [width as u32, bottom as u32], groups }
    }
}
