//! Numbers as an author would type them.

use super::Refusal;

/// The steps in one unit, for each kind of number.
pub(super) const METRES: f64 = 100.0;
pub(super) const DEGREES: f64 = 10.0;
pub(super) const DIRECTION: f64 = 1000.0;
pub(super) const LUX: f64 = 100.0;

/// Adding zero turns -0 into 0.
pub(super) fn rounded(number: f64, steps: f64) -> f64 {
    (number * steps).round() / steps + 0.0
}

/// The rounded number, if the game's 32 bits can hold it.
pub(super) fn short(number: f64, steps: f64, what: &'static str) -> Result<f64, Refusal> {
    if number.abs() <= f64::from(f32::MAX) { Ok(rounded(number, steps)) } else { Err(Refusal::Number(what)) }
}

pub(super) fn all_short<const N: usize>(
    mut numbers: [f64; N],
    steps: f64,
    what: &'static str,
) -> Result<[f64; N], Refusal> {
    for number in &mut numbers {
        *number = short(*number, steps, what)?;
    }
    Ok(numbers)
}
