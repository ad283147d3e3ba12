//! The picture: shaded relief, woods and a charted sea.

use std::f64::consts::FRAC_1_SQRT_2 as DIAGONAL;

use super::land::{Ground, Land};
use super::noise::{chance, clouds, length, mix, ramp};
use super::{HEIGHT, WIDTH, pixels};

type Rgb = [f64; 3];

const PARCHMENT: Rgb = [236.0, 226.0, 196.0];
const COMPASS: (f64, f64) = (572.0, 328.0);

/// Colours by pixels from the shore, and by height.
const WATER: [(f64, Rgb); 4] = [
    (0.0, [134.0, 196.0, 194.0]),
    (7.0, [84.0, 156.0, 172.0]),
    (24.0, [48.0, 108.0, 142.0]),
    (70.0, [30.0, 70.0, 108.0]),
];
const SOIL: [(f64, Rgb); 6] = [
    (0.0, [138.0, 170.0, 98.0]),
    (0.12, [160.0, 178.0, 108.0]),
    (0.26, [184.0, 172.0, 120.0]),
    (0.42, [154.0, 134.0, 110.0]),
    (0.56, [156.0, 148.0, 142.0]),
    (0.68, [246.0, 246.0, 250.0]),
];

pub(super) fn paint(land: &Land) -> Vec<[u8; 3]> {
    let paint = |(x, y): (usize, usize)| {
        let at = (x as f64, y as f64);
        let (x, y) = (x as isize, y as isize);
        let inland = land.at(x, y).inland;
        let color = match ramp(-0.6, 0.6, inland) {
            0.0 => compass(sea(land, x, y), at),
            dry => blend(sea(land, x, y), shaded(cover(land.at(x, y), at), land, x, y), dry),
        };
        let inked = blend(color, [58.0, 74.0, 70.0], 0.55 * ramp(1.1, 0.0, inland.abs()));
        frame(inked, at).map(|channel| channel.round() as u8)
    };
    pixels().map(paint).collect()
}

fn sea(land: &Land, x: isize, y: isize) -> Rgb {
    let (offshore, at) = (-land.at(x, y).inland, (x as f64, y as f64));
    let mut color = scale(&WATER, offshore * (1.0 + 0.3 * clouds(20, at, 60.0, 2)));
    for (distance, strength) in [(2.6, 0.42), (6.5, 0.22), (12.0, 0.11)] {
        color = blend(color, [226.0, 244.0, 238.0], strength * ramp(0.9, 0.1, (offshore - distance).abs()));
    }
    let shadow = ramp(-3.0, 2.0, land.at(x - 3, y - 3).inland);
    let on_grid = x % 80 == 0 || y % 80 == 40;
    blend(blend(color, [28.0, 72.0, 100.0], 0.22 * shadow), PARCHMENT, if on_grid { 0.07 } else { 0.0 })
}

/// What grows on the land, before any light falls on it.
fn cover(ground: Ground, at: (f64, f64)) -> Rgb {
    let lowland = ramp(0.36, 0.2, ground.height);
    let dryness = ramp(-0.2, 0.9, clouds(21, at, 75.0, 3) + 0.5 * ramp(380.0, 600.0, at.0) - ground.valley);
    let mut color = scale(&SOIL, ground.height + 0.025 * clouds(22, at, 7.0, 2));
    color = blend(color, [208.0, 192.0, 126.0], 0.75 * dryness * lowland);
    color = blend(color, [112.0, 160.0, 92.0], 0.5 * ground.valley);

    let woods = ramp(0.1, 0.34, clouds(23, at, 44.0, 4)) * lowland * ramp(4.0, 9.0, ground.inland);
    color = blend(color, [92.0, 132.0, 80.0], 0.7 * woods);
    color = trees(color, at, woods * ramp(0.95, 0.8, ground.valley));
    color = blend(color, [232.0, 216.0, 164.0], ramp(3.6, 1.6, ground.inland));
    blend(color, [84.0, 152.0, 180.0], ground.river)
}

/// Round crowns, lit from the top left, one to a cell at most.
fn trees(mut color: Rgb, (x, y): (f64, f64), density: f64) -> Rgb {
    const CELL: f64 = 3.6;
    for cell in (0..9).filter(|_| density > 0.0) {
        let (column, row) = ((x / CELL) as i32 + cell % 3 - 1, (y / CELL) as i32 + cell / 3 - 1);
        if chance(24, column, row) < density {
            let dx = x - CELL * (f64::from(column) + chance(25, column, row));
            let dy = y - CELL * (f64::from(row) + chance(26, column, row));
            let crown = blend([112.0, 154.0, 86.0], [42.0, 84.0, 60.0], ramp(-2.4, 1.8, dx + dy));
            color = blend(color, crown, ramp(2.5, 1.5, length(dx, dy)));
        }
    }
    color
}

/// Warm light from the top left, and cool shadow.
fn shaded(color: Rgb, land: &Land, x: isize, y: isize) -> Rgb {
    let east = 20.0 * (land.height(x + 1, y) - land.height(x - 1, y));
    let south = 20.0 * (land.height(x, y + 1) - land.height(x, y - 1));
    let light = (1.0 + 0.8 * east + 0.7 * south) / (1.0 + east * east + south * south).sqrt() - 1.0;
    if light > 0.0 {
        blend(color, [255.0, 248.0, 218.0], (0.9 * light).min(0.6))
    } else {
        blend(color, [46.0, 58.0, 84.0], (-0.62 * light).min(0.66))
    }
}

/// A compass rose, from sixteen samples of the pixel.
fn compass(water: Rgb, (x, y): (f64, f64)) -> Rgb {
    let (x, y) = (x - COMPASS.0, y - COMPASS.1);
    if length(x, y) > 42.0 {
        return water;
    }
    let point = |x: f64, y: f64, reach: f64| {
        let (along, beside) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
        let is_lit = (x * y > 0.0) == (x.abs() > y.abs());
        (beside < 0.17 * (reach - along)).then_some(if is_lit { PARCHMENT } else { [176.0, 142.0, 92.0] })
    };
    let ring = |radius: f64| {
        ((radius - 27.0).abs() < 0.6 || (radius - 23.5).abs() < 0.3).then_some(blend(water, PARCHMENT, 0.6))
    };
    (0..16).fold([0.0; 3], |mean, sample| {
        let (x, y) = (x + f64::from(sample % 4) / 4.0 - 0.375, y + f64::from(sample / 4) / 4.0 - 0.375);
        let drawn =
            point(x, y, 39.0).or(point((x + y) * DIAGONAL, (y - x) * DIAGONAL, 24.0)).or(ring(length(x, y)));
        blend(mean, drawn.unwrap_or(water), 1.0 / f64::from(sample + 1))
    })
}

/// A chart's chequered edge.
fn frame(color: Rgb, (x, y): (f64, f64)) -> Rgb {
    let (from_side, from_top) = (x.min(WIDTH as f64 - 1.0 - x), y.min(HEIGHT as f64 - 1.0 - y));
    let along = if from_side < from_top { y } else { x };
    match from_side.min(from_top) as u32 {
        4 | 7 => blend(color, PARCHMENT, 0.6),
        5 | 6 if along % 80.0 < 40.0 => blend(color, PARCHMENT, 0.6),
        _ => color,
    }
}

fn scale(stops: &[(f64, Rgb)], value: f64) -> Rgb {
    let share = |from: f64, to: f64| ((value - from) / (to - from)).clamp(0.0, 1.0);
    stops.windows(2).fold(stops[0].1, |color, pair| blend(color, pair[1].1, share(pair[0].0, pair[1].0)))
}

fn blend(from: Rgb, to: Rgb, share: f64) -> Rgb {
    [0, 1, 2].map(|channel| mix(from[channel], to[channel], share))
}
