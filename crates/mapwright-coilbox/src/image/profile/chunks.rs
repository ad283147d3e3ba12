//! A PNG's colour chunks. Of cICP, iCCP, sRGB and gAMA, the first that Chromium can use decides.

use moxcms::{Chromaticity, Matrix3d};
use png::{ColorType, Info, ScaledFloat, SourceChromaticities};

use super::space::{Curve, SRGB_GAMUT, Space, gamut};
use super::{ICC, Profile, Shift, cicp, icc};

/// A `gAMA` within a twentieth of 1 / 2.2 counts as sRGB, unless there is a `cHRM` too.
const NEUTRAL_GAMMA: std::ops::RangeInclusive<u32> = 43_182..=47_727;

impl Profile {
    /// `info` holds the chunks before the pixels. Later ones have no effect.
    pub(in crate::image) fn of_png(info: &Info<'_>) -> Option<Self> {
        let points = info.coding_independent_code_points.filter(|points| points.is_video_full_range_image);
        if let Some(shift) = points.and_then(|it| cicp::shift(it.color_primaries, it.transfer_function)) {
            return Self::new("a cICP chunk", shift);
        }
        let is_grey = matches!(info.color_type, ColorType::Grayscale | ColorType::GrayscaleAlpha);
        match info.icc_profile.as_deref().map(|profile| icc::shift(profile, is_grey)) {
            Some(Some(shift)) => Self::new(ICC, shift),
            Some(None) => by_gamma(info).or_else(|| Self::new(ICC, Shift::Unknown)),
            None => by_gamma(info),
        }
    }
}

fn by_gamma(info: &Info<'_>) -> Option<Profile> {
    let gamma = info.gama_chunk.filter(|_| info.srgb.is_none())?;
    let (origin, gamut) = match info.chrm_chunk {
        Some(points) => ("gAMA and cHRM chunks", valid_gamut(points)?),
        None if NEUTRAL_GAMMA.contains(&gamma.into_scaled()) => return None,
        None => ("a gAMA chunk", SRGB_GAMUT),
    };
    let curve = Curve::power(100_000.0 / f64::from(gamma.into_scaled()));
    Profile::new(origin, Space::with_one_curve(curve, gamut).into())
}

/// With a `cHRM` that makes no sense, Chromium drops the `gAMA` too.
fn valid_gamut(SourceChromaticities { white, red, green, blue }: SourceChromaticities) -> Option<Matrix3d> {
    let point = |(x, y): (ScaledFloat, ScaledFloat)| Chromaticity { x: x.into_value(), y: y.into_value() };
    let points @ [white, red, green, blue] = [white, red, green, blue].map(point);
    let is_triangle = (green.x - red.x) * (blue.y - red.y) != (blue.x - red.x) * (green.y - red.y);
    let is_valid = is_triangle && white.y > 0.0 && points.iter().all(|point| point.x.max(point.y) <= 1.0);
    is_valid.then(|| gamut(points))
}
