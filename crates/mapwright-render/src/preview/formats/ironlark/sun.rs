//! The sun, and the way that its light falls.

use mapwright_ironlark::Environment;

use crate::preview::drawing::style::{self, Stroke, Symbol};
use crate::preview::drawing::{Drawing, Frame, Item, Layer, Marker, SIDE, Subject, figure};

/// The sun stands at the edge of the frame from which its light comes, and an arrow shows the way.
pub(super) fn draw(drawing: &mut Drawing, environment: &Environment, frame: &Frame) {
    let [x, y, z] = environment.sun_direction;
    let level = libm::hypot(x, z);
    let elevation = libm::atan2(-y, level).to_degrees().round() + 0.0;
    let way = if level > 0.0 { [x / level, z / level] } else { [0.0, 1.0] };
    let half = frame.size.map(|side| f64::from(side) / 2.0);
    let step = f64::from(SIDE) * 0.03;
    let reach = [0, 1].map(|axis| (half[axis] - step).max(1.0) / way[axis].abs());
    let at = |inwards: f64| {
        [0, 1].map(|axis| (half[axis] - way[axis] * (reach[0].min(reach[1]) - inwards)) as i32)
    };
    let tip = vec![
        "Sun".to_owned(),
        format!("{elevation}° above the horizon"),
        format!("{} lux", figure(environment.sun_illuminance)),
        if environment.shadows { "Casts shadows" } else { "Casts no shadows" }.to_owned(),
    ];
    let head = Marker { facing: way.map(|part| part as f32), ..Marker::new(at(2.0 * step), Vec::new()) };
    let mut items = Vec::new();
    if level > 0.0 {
        let strokes = Stroke::new(style::GOLD, 2.0).cased();
        items.push(Item::Lines { strokes, lines: vec![vec![at(0.0), head.at]] });
        items.push(Item::Markers { symbol: Symbol::arrow(8.0, style::GOLD), markers: vec![head] });
    }
    let disc = vec![Marker::new(at(0.0), tip).of(Subject::Sun)];
    items.push(drawing.markers(&format!("Sun, {elevation}° high"), Symbol::sun(14.0, style::GOLD), disc));
    drawing.add(Layer::new("Sun", items));
}
