//! The map's own part of a sheet: its layers, a scale bar, the findings' pins and the names.

use std::collections::HashSet;

use super::space::{Space, Use};
use super::{Fonts, Mark, Pixel, TextStyle, names, panels};
use crate::preview::drawing::style::{self, Stroke, Symbol};
use crate::preview::drawing::{Drawing, Frame, Item, Label, Marker, Notes, Point};

const RING_RADIUS: f32 = 10.0;
/// Later findings get a small ring and no number.
const MOST_PINS: usize = 60;

/// From the drawing's units to pixels.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub corner: Pixel,
    pub scale: [f32; 2],
}

impl View {
    pub(super) fn pixel(self, point: Point) -> Pixel {
        [0, 1].map(|axis| self.corner[axis] + point[axis] as f32 * self.scale[axis])
    }

    pub(super) fn line(self, points: &[Point]) -> Vec<Pixel> {
        points.iter().map(|&point| self.pixel(point)).collect()
    }
}

/// Also gives the number of names for which there is no room.
pub(super) fn lay_out<'a>(
    drawing: &'a Drawing,
    frame: &Frame,
    view: View,
    space: Space,
    fonts: &Fonts,
) -> (Vec<(&'static str, Vec<Mark<'a>>)>, usize) {
    let mut map = Map { view, space, fonts, labels: Vec::new() };
    let layers = drawing
        .shown()
        .map(|layer| (layer.name, layer.items.iter().flat_map(|item| map.item(item)).collect()));
    let mut groups: Vec<(_, Vec<_>)> = layers.collect();
    // Space is handed out in this order, and the pins are drawn last.
    let scale = map.scale_bar(frame);
    let pins = map.pins(&drawing.notes);
    let (names, left_out) = names::lay_out(&map.labels, drawing.shapes(), view, &mut map.space, fonts);
    groups.extend([("Scale", scale), ("Names", names), ("Findings", pins)]);
    groups.retain(|(_, marks)| !marks.is_empty());
    (groups, left_out)
}

struct Map<'a, 'f> {
    view: View,
    space: Space,
    fonts: &'f Fonts,
    labels: Vec<&'a Label>,
}

impl<'a> Map<'a, '_> {
    fn item(&mut self, item: &'a Item) -> Vec<Mark<'a>> {
        let view = self.view;
        match item {
            Item::Raster(raster) => {
                let [corner, end] = raster.corners.map(|corner| view.pixel(corner));
                vec![Mark::Image { raster, corner, size: [end[0] - corner[0], end[1] - corner[1]] }]
            }
            Item::Areas { shapes, areas } => {
                let filled = shapes.iter().zip(areas).filter(|(_, area)| area.fill.is_some());
                let rings = |rings: &[Vec<Point>]| rings.iter().map(|ring| view.line(ring)).collect();
                filled
                    .map(|(shape, area)| Mark::Path { lines: rings(shape), fill: area.fill, stroke: None })
                    .collect()
            }
            Item::Lines { strokes, lines } => {
                if strokes.len() > 1 {
                    lines.iter().for_each(|line| self.space.cross(&view.line(line)));
                }
                let all =
                    |&stroke: &Stroke| lines.iter().map(move |line| Mark::line(view.line(line), stroke));
                strokes.iter().flat_map(all).collect()
            }
            Item::Markers { symbol, markers } => {
                let mut drawn = HashSet::new();
                let placed = markers.iter().map(|marker| (view.pixel(marker.at), marker.facing));
                let apart = placed.filter(|&(at, _)| drawn.insert(patch(at, symbol.radius)));
                let mark = |(at, facing)| {
                    self.space.take(at, [1.7 * symbol.radius; 2], Use::Marked);
                    Mark::symbol(symbol, at, facing)
                };
                apart.map(mark).collect()
            }
            Item::Labels { labels } => {
                self.labels.extend(labels);
                Vec::new()
            }
        }
    }

    /// A ring around each spot, with the finding's number on a stalk where there is room.
    fn pins(&mut self, notes: &Notes) -> Vec<Mark<'a>> {
        let view = self.view;
        // The first spot of each finding comes before any further ones.
        let spots = [0..1, 1..usize::MAX].into_iter().flat_map(|wanted| {
            notes.listed.iter().zip(1..).flat_map(move |(note, number)| {
                let spots = note.spots.iter().take(wanted.end).skip(wanted.start);
                spots.map(move |&spot| (view.pixel(spot), number, note.color))
            })
        });
        let (mut marks, mut badges, mut ringed) = (Vec::new(), Vec::new(), HashSet::new());
        for (index, (at, _, color)) in spots.clone().enumerate() {
            let (radius, width) = if index < MOST_PINS { (RING_RADIUS, 2.6) } else { (3.0, 1.4) };
            if ringed.insert(patch(at, 6.0)) {
                let ring =
                    |stroke: Stroke| Symbol::disc(radius, color.alpha(0)).edged(stroke.color, stroke.width);
                let strokes = Stroke::new(color, width).cased().into_iter();
                marks.extend(strokes.map(|stroke| Mark::symbol(&ring(stroke), at, Marker::UPRIGHT)));
                self.space.take(
                    at,
                    [2.0 * radius; 2],
                    if index < MOST_PINS { Use::Taken } else { Use::Marked },
                );
            }
        }
        for ([x, y], number, color) in spots.take(MOST_PINS) {
            let ways =
                [[0.7, -0.7], [-0.7, -0.7], [0.7, 0.7], [-0.7, 0.7], [0.0, -1.0], [1.0, 0.0], [-1.0, 0.0]];
            let places = [38.0, 62.0]
                .into_iter()
                .flat_map(|reach| ways.map(|way| [x + way[0] * reach, y + way[1] * reach]));
            let Some(centre) = self.space.find(places, [2.0 * panels::BADGE_RADIUS; 2], Use::Marked) else {
                continue;
            };
            let [across, down] = [centre[0] - x, centre[1] - y];
            let share = RING_RADIUS / (across * across + down * down).sqrt();
            let stalk = vec![[x + across * share, y + down * share], centre];
            marks.extend(
                Stroke::new(color, 2.0).cased().into_iter().map(|stroke| Mark::line(stalk.clone(), stroke)),
            );
            badges.extend(panels::badge(number, color, centre, self.fonts));
        }
        marks.extend(badges);
        marks
    }

    /// A round length of 50 to 125 pixels, at the bottom left.
    fn scale_bar(&mut self, frame: &Frame) -> Vec<Mark<'a>> {
        let pixels_per_unit = frame.scale[0] * f64::from(self.view.scale[0]);
        let rounds = (-3..9).flat_map(|power| [1, 2, 5].map(|digit| format!("{digit}e{power}")));
        let mut lengths = rounds.filter_map(|text| text.parse::<f64>().ok());
        let Some(length) = lengths.find(|length| (50.0..=125.0).contains(&(length * pixels_per_unit))) else {
            return Vec::new();
        };
        let (left, y) = (self.space.corner[0] + 28.0, self.space.corner[1] + self.space.size[1] - 23.0);
        let right = left + (length * pixels_per_unit) as f32;
        let bar = vec![[left, y - 5.0], [left, y], [right, y], [right, y - 5.0]];
        let (text, style) =
            (format!("{length} {}", frame.axes.unit), TextStyle::new(12.0, style::WHITE).haloed());
        let width = self.fonts.width(&text, style);
        let centre = [right + 8.0 + width / 2.0, y - 3.0];
        self.space.take([right, y], [2.0 * (right - left).max(width + 8.0), 22.0], Use::Taken);
        let strokes = Stroke::new(style::WHITE, 1.5).cased().into_iter();
        strokes
            .map(|stroke| Mark::line(bar.clone(), stroke))
            .chain([self.fonts.centred(&text, centre, style)])
            .collect()
    }
}

/// Marks of that radius on one patch would all but hide each other, so one is enough.
fn patch(at: Pixel, radius: f32) -> [i32; 2] {
    at.map(|part| (part / (radius / 2.0).max(2.0)) as i32)
}
