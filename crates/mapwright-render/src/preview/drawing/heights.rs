//! The height at each pixel of an image, small enough for a page to carry.

use serde::Serialize;

/// Each row is a line through a few of its pixels, as steps from one to the next: columns, then hundredths.
#[derive(Serialize)]
pub(in crate::preview) struct Heights {
    rows: Vec<Vec<[i32; 2]>>,
    /// As many as the line's error leaves true.
    decimals: u8,
}

impl Heights {
    /// `rows` give the column and height of each pixel that has one. `pixel` is its width in the world.
    pub(in crate::preview) fn new<R>(rows: impl Iterator<Item = R>, pixel: f64) -> Self
    where
        R: Iterator<Item = (usize, f32)>,
    {
        // On a slope, the pointer cannot be placed more exactly than this.
        let (error, decimals) =
            if pixel < 0.05 { ((pixel / 5.0).max(0.004), 2) } else { ((pixel / 8.0).max(0.03), 1) };
        Self { rows: rows.map(|row| steps(&corners(row, error))).collect(), decimals }
    }
}

/// The pixels at which a line has to bend, to pass within `error` of all.
fn corners(row: impl Iterator<Item = (usize, f32)>, error: f64) -> Vec<[f64; 2]> {
    const ANY: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
    let mut pixels = row.map(|(column, height)| [column as f64, f64::from(height)]);
    let Some(mut start) = pixels.next() else { return Vec::new() };
    // `allowed` are the slopes from `start` that pass all pixels since.
    let (mut corners, mut last, mut allowed) = (vec![start], start, ANY);
    for pixel in pixels {
        let slope = |from: [f64; 2], off: f64| (pixel[1] + off - from[1]) / (pixel[0] - from[0]);
        if !(allowed[0]..=allowed[1]).contains(&slope(start, 0.0)) {
            corners.push(last);
            (start, allowed) = (last, ANY);
        }
        allowed = [allowed[0].max(slope(start, -error)), allowed[1].min(slope(start, error))];
        last = pixel;
    }
    corners.push(last);
    corners
}

fn steps(corners: &[[f64; 2]]) -> Vec<[i32; 2]> {
    let mut before = [0; 2];
    let step = |&[column, height]: &[f64; 2]| {
        let at = [column as i32, (height * 100.0).round().clamp(-1e9, 1e9) as i32];
        let from = std::mem::replace(&mut before, at);
        [at[0] - from[0], at[1] - from[1]]
    };
    corners.iter().map(step).collect()
}

#[test]
fn a_row_keeps_its_ledges_and_slopes_in_a_few_steps() {
    let height = |column: usize| match column {
        ..100 => -1.5,
        100..200 => 2.0,
        _ => 2.0 + (column - 199) as f32 * 0.1,
    };
    let row = (10..300).map(|column| (column, height(column)));
    let heights = Heights::new([row].into_iter(), 0.01);
    assert_eq!(heights.rows, [[[10, -150], [89, 0], [1, 350], [99, 0], [100, 1000]]]);
}
