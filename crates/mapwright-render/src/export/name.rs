//! The size and place at which a name lies wholly inside its province.

use std::iter::once;

use mapwright_trace::{Corner, Polygon, Province};

use crate::inside::stretches;

/// Shorter names are set no larger than one that is this many times as wide as it is tall.
const SHORT_NAME: f64 = 6.0;
const LEAST_SIZE: f64 = 0.01;

/// The middle of the name and the size of its font: near the anchor, and about as wide as the main piece.
pub(super) fn fit(name: &str, province: &Province, polygons: &[Polygon]) -> ([f64; 2], f64) {
    let ([x, y], width) = (province.anchor.center(), name.chars().map(letter_width).sum::<f64>());
    let main = province.pieces.first();
    let room = main.map_or(0.0, |main| f64::from(main.pixels).sqrt().min(main.bounds.width.into()));
    let rings = || {
        let rings = polygons.iter().flat_map(|polygon| once(&polygon.exterior).chain(&polygon.holes));
        rings.map(|ring| &ring.corners)
    };
    let xy = |corner: &Corner| [corner.x.into(), corner.y.into()];
    let first = 0.8 * room / width.max(SHORT_NAME);
    let mut size = first;
    while size > LEAST_SIZE {
        let half = size * width / 2.0;
        for y in [0.0, -0.5, 0.5, -1.0, 1.0].map(|lines| y + lines * size) {
            let found = stretches(rings(), xy, [y - 0.65 * size, y + 0.65 * size]).into_iter();
            let middles = found.filter(|[left, right]| right - left >= 2.0 * half);
            let middles = middles.map(|[left, right]| x.max(left + half).min(right - half));
            if let Some(x) = middles.min_by(|a, b| (a - x).abs().total_cmp(&(b - x).abs())) {
                return ([x, y], size);
            }
        }
        // Each try visits every corner, so the steps grow where a province is far thinner than its area suggests.
        size *= if size > first / 3.0 { 0.85 } else { 0.6 };
    }
    ([x, y], LEAST_SIZE)
}

/// As a share of the font's size. The viewer chooses the font, so these are for a wide one.
fn letter_width(letter: char) -> f64 {
    match letter {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | '\'' | '-' => 0.38,
        'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.0,
        'A'..='Z' | '#' | '&' | '+' | '<' | '=' | '>' => 0.8,
        ..='\u{7f}' => 0.65,
        '\u{80}'..='\u{10ff}' if letter.is_lowercase() => 0.8,
        _ => 1.05,
    }
}
