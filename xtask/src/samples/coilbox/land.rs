//! The shape of the land: coasts, hills, ranges and rivers.

use super::noise::{clouds, crests, length, mix, ramp};
use super::{HEIGHT, WIDTH, pixels};

type Line = &'static [(f64, f64)];

/// The middles and radii of the discs that melt together into land.
const DISCS: [(f64, f64, f64); 21] = [
    (185.0, 190.0, 92.0),
    (108.0, 135.0, 52.0),
    (195.0, 88.0, 48.0),
    (285.0, 120.0, 48.0),
    (338.0, 132.0, 19.0),
    (95.0, 268.0, 42.0),
    (190.0, 305.0, 46.0),
    (285.0, 255.0, 42.0),
    (48.0, 305.0, 14.0),
    (388.0, 322.0, 29.0),
    (422.0, 342.0, 12.0),
    (440.0, 140.0, 38.0),
    (505.0, 85.0, 42.0),
    (520.0, 175.0, 56.0),
    (575.0, 115.0, 36.0),
    (485.0, 248.0, 36.0),
    (385.0, 48.0, 12.0),
    (354.0, 36.0, 7.0),
    (48.0, 62.0, 11.0),
    (295.0, 355.0, 9.0),
    (376.0, 222.0, 7.0),
];

/// The spine, the width and the height of each range.
const RANGES: [(Line, f64, f64); 5] = [
    (&[(150.0, 108.0), (180.0, 136.0), (215.0, 138.0), (243.0, 122.0)], 40.0, 0.95),
    (&[(243.0, 122.0), (252.0, 88.0)], 32.0, 0.55),
    (&[(490.0, 128.0), (520.0, 132.0), (545.0, 112.0)], 38.0, 0.85),
    (&[(520.0, 205.0), (495.0, 205.0)], 30.0, 0.42),
    (&[(386.0, 320.0), (394.0, 326.0)], 24.0, 0.36),
];

/// Each river, from its spring to the sea.
const RIVERS: [Line; 4] = [
    &[(186.0, 164.0), (160.0, 195.0), (146.0, 232.0), (144.0, 275.0), (126.0, 335.0)],
    &[(238.0, 156.0), (262.0, 182.0), (292.0, 192.0), (345.0, 196.0)],
    &[(222.0, 228.0), (236.0, 262.0), (246.0, 296.0), (266.0, 335.0)],
    &[(498.0, 158.0), (476.0, 184.0), (452.0, 198.0), (420.0, 214.0)],
];

/// What is known of one pixel.
#[derive(Clone, Copy)]
pub(super) struct Ground {
    /// Roughly the pixels to the coast: above 0 on land, below 0 at sea.
    pub(super) inland: f64,
    /// From 0 at sea to 1.
    pub(super) height: f64,
    /// How much of the pixel a river covers.
    pub(super) river: f64,
    /// From 1 beside a river to 0 away from it.
    pub(super) valley: f64,
}

pub(super) struct Land(Vec<Ground>);

impl Land {
    pub(super) fn raise() -> Self {
        Self(pixels().map(|(x, y)| ground((x as f64, y as f64))).collect())
    }

    /// The ground at a pixel, or at the nearest one on the map.
    pub(super) fn at(&self, x: isize, y: isize) -> Ground {
        self.0[y.clamp(0, HEIGHT as isize - 1) as usize * WIDTH + x.clamp(0, WIDTH as isize - 1) as usize]
    }

    pub(super) fn height(&self, x: isize, y: isize) -> f64 {
        self.at(x, y).height
    }
}

fn ground(at: (f64, f64)) -> Ground {
    let bent = (at.0 + 9.0 * clouds(1, at, 46.0, 3), at.1 + 9.0 * clouds(2, at, 46.0, 3));
    let discs = DISCS.iter().map(|&(x, y, radius)| radius - length(bent.0 - x, bent.1 - y));
    let inland = discs.fold(-500.0, melt) + 6.5 * clouds(3, at, 26.0, 4);
    if inland <= 0.0 {
        return Ground { inland, height: 0.0, river: 0.0, valley: 0.0 };
    }

    let winding = (bent.0 + 3.5 * clouds(4, at, 13.0, 2), bent.1 + 3.5 * clouds(5, at, 13.0, 2));
    let (mut river, mut valley) = (0.0_f64, 0.0_f64);
    for course in RIVERS {
        let (distance, along) = nearest(course, winding);
        let width = mix(0.2, 1.7, along);
        river = river.max(ramp(width + 0.7, width - 0.5, distance));
        valley = valley.max(ramp(22.0, 0.0, distance) * ramp(-0.15, 0.3, along));
    }

    let range = |&(spine, width, height): &(Line, f64, f64)| {
        let closeness = (1.0 - nearest(spine, bent).0 / (1.25 * width)).max(0.0);
        height * closeness * closeness.sqrt()
    };
    let peaks = RANGES.iter().map(range).fold(0.0, f64::max) * (0.3 + 0.8 * crests(6, at, 30.0, 4));
    let hills = ramp(-0.5, 0.7, clouds(7, at, 70.0, 1)) * 0.2 * crests(8, at, 36.0, 4);
    let relief = (0.05 + hills + peaks) * (1.0 - 0.8 * valley) * ramp(-2.0, 20.0, inland);
    Ground { inland, height: (0.012 * ramp(0.0, 2.5, inland) + relief).min(1.0), river, valley }
}

/// The larger of two distances inland, rounded off where they are close.
fn melt(a: f64, b: f64) -> f64 {
    let overlap = (16.0 - (a - b).abs()).max(0.0);
    a.max(b) + overlap * overlap / 64.0
}

/// The distance to a line, and how far along it the nearest point is, from 0 to 1.
fn nearest(line: Line, (x, y): (f64, f64)) -> (f64, f64) {
    let legs = line.windows(2).enumerate().map(|(leg, ends)| {
        let (dx, dy, px, py) = (ends[1].0 - ends[0].0, ends[1].1 - ends[0].1, x - ends[0].0, y - ends[0].1);
        let share = ((px * dx + py * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
        (length(px - share * dx, py - share * dy), (leg as f64 + share) / (line.len() - 1) as f64)
    });
    legs.fold((f64::MAX, 0.0), |best, leg| if leg.0 < best.0 { leg } else { best })
}
