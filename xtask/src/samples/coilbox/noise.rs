//! Repeatable noise, and the small curves that shape it.

use std::f64::consts::FRAC_1_SQRT_2 as DIAGONAL;

const SLOPES: [(f64, f64); 8] = [
    (1.0, 0.0),
    (DIAGONAL, DIAGONAL),
    (0.0, 1.0),
    (-DIAGONAL, DIAGONAL),
    (-1.0, 0.0),
    (-DIAGONAL, -DIAGONAL),
    (0.0, -1.0),
    (DIAGONAL, -DIAGONAL),
];

/// A number from 0 up to 1 for each point of a grid.
pub(super) fn chance(seed: u32, x: i32, y: i32) -> f64 {
    let mut bits = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77) ^ seed << 7;
    bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ bits >> 12).wrapping_mul(0x297a_2d39);
    f64::from(bits >> 8) / f64::from(1 << 24)
}

/// Gradient noise, from about -1 to 1, with features one unit wide.
fn wave(seed: u32, x: f64, y: f64) -> f64 {
    let (left, top) = (x.floor(), y.floor());
    let (across, down) = (x - left, y - top);
    let corner = |dx: i32, dy: i32| {
        let (slope_x, slope_y) = SLOPES[(8.0 * chance(seed, left as i32 + dx, top as i32 + dy)) as usize];
        slope_x * (across - f64::from(dx)) + slope_y * (down - f64::from(dy))
    };
    let along = ramp(0.0, 1.0, across);
    let (upper, lower) = (mix(corner(0, 0), corner(1, 0), along), mix(corner(0, 1), corner(1, 1), along));
    1.6 * mix(upper, lower, ramp(0.0, 1.0, down))
}

/// Layers of noise, the first `size` pixels wide and each further one half as wide and as strong.
fn layers(seed: u32, (x, y): (f64, f64), size: f64, count: u32, shape: fn(f64) -> f64) -> f64 {
    let (mut x, mut y, mut strength, mut sum) = (x / size, y / size, 1.0, 0.0);
    for layer in 0..count {
        sum += strength * shape(wave(seed * 16 + layer, x, y));
        // Turned as well as doubled, to hide the grid.
        (x, y, strength) = (1.6 * x - 1.2 * y + 0.3, 1.2 * x + 1.6 * y + 0.7, strength / 2.0);
    }
    sum
}

/// Soft noise around 0.
pub(super) fn clouds(seed: u32, at: (f64, f64), size: f64, count: u32) -> f64 {
    layers(seed, at, size, count, |value| value)
}

/// Noise with sharp crests, from 0 to about 1.
pub(super) fn crests(seed: u32, at: (f64, f64), size: f64, count: u32) -> f64 {
    layers(seed, at, size, count, |value| (1.0 - value.abs()) * (1.0 - value.abs())) / 2.0
}

pub(super) fn mix(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// Rises smoothly from 0 where `value` is `from` to 1 where it is `to`.
pub(super) fn ramp(from: f64, to: f64, value: f64) -> f64 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

pub(super) fn length(x: f64, y: f64) -> f64 {
    (x * x + y * y).sqrt()
}
