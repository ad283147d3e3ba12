//! The colour spaces that ITU-T H.273 names by number.

use moxcms::{Chromaticity, CicpColorPrimaries, ColorPrimaries};

use super::Shift;
use super::space::{Curve, SRGB_GAMUT, Space, gamut};

/// `None` for numbers that Chromium passes over.
pub(super) fn shift(primaries: u8, transfer: u8) -> Option<Shift> {
    let ColorPrimaries { red, green, blue } =
        CicpColorPrimaries::try_from(primaries).ok()?.try_into().ok()?;
    let (x, y) = match primaries {
        4 | 8 => (0.310, 0.316),
        10 => (1.0 / 3.0, 1.0 / 3.0),
        11 => (0.314, 0.351),
        _ => (0.3127, 0.3290),
    };
    let gamut = if primaries == 1 { SRGB_GAMUT } else { gamut([Chromaticity { x, y }, red, green, blue]) };
    let curve = match transfer {
        // The curve of a video screen, not that of the camera.
        1 | 6 | 11 | 14 | 15 => Curve::power(2.4),
        4 => Curve::power(2.2),
        5 => Curve::power(2.8),
        7 => Curve::new(|value| match value < 0.0913 {
            true => value / 4.0,
            false => libm::pow((value + 0.1115) / 1.1115, 1.0 / 0.45),
        }),
        8 => Curve::power(1.0),
        13 => Curve::srgb(),
        16 | 18 => return Some(Shift::ToneMapped),
        17 => Curve::new(|value| libm::pow(value, 2.6) * 52.37 / 48.0),
        _ => return None,
    };
    Some(Shift::from(Space::with_one_curve(curve, gamut)))
}
