//! ICC profiles.

use moxcms::{ColorProfile, DataColorSpace, ParametricCurve, ToneReprCurve};

use super::space::{Curve, SRGB_GAMUT, Space};
use super::{Shift, cicp};

/// Real profiles have a few dozen. Each may name the same large table, which is then read again.
const MOST_TAGS: u32 = 128;
/// Chromium puts a formula in the place of a curve's table, and the light may stray by this much.
const TABLE_DOUBT: f64 = 1.0 / 512.0;

/// `None` for a profile so damaged that Chromium passes over it. `is_grey` says whether the image is.
pub(super) fn shift(bytes: &[u8], is_grey: bool) -> Option<Shift> {
    let (header, _) = bytes.first_chunk::<132>()?.as_chunks::<4>();
    let (len, signature, tags) = (u32::from_be_bytes(header[0]), &header[9], u32::from_be_bytes(header[32]));
    if signature != b"acsp" || len as usize > bytes.len() {
        return None;
    }
    let profile = (tags <= MOST_TAGS).then(|| ColorProfile::new_from_slice(bytes).ok()).flatten();
    Some(profile.and_then(|profile| known_shift(&profile, is_grey)).unwrap_or(Shift::Unknown))
}

fn known_shift(profile: &ColorProfile, is_grey: bool) -> Option<Shift> {
    let (curves, gamut) = match profile.color_space {
        DataColorSpace::Rgb => {
            ([&profile.red_trc, &profile.green_trc, &profile.blue_trc], profile.colorant_matrix())
        }
        DataColorSpace::Gray if is_grey => ([&profile.gray_trc; 3], SRGB_GAMUT),
        // Chromium drops a profile that is for another kind of image.
        DataColorSpace::Gray | DataColorSpace::Cmyk => return Some(Shift::None),
        _ => return None,
    };
    let named = profile
        .cicp
        .and_then(|tag| cicp::shift(tag.color_primaries as u8, tag.transfer_characteristics as u8));
    if named.is_some() {
        return named;
    }
    let has_table = profile.lut_a_to_b_perceptual.is_some() || profile.lut_a_to_b_colorimetric.is_some();
    if has_table || profile.pcs != DataColorSpace::Xyz || gamut.determinant().is_none() {
        return None;
    }
    let [red, green, blue] = curves.map(|channel| curve(channel.as_ref()?));
    let channels = [red?, green?, blue?];
    let doubt = channels.iter().map(|&(_, doubt)| doubt).fold(0.0, f64::max);
    let mut space = Space::new(channels.map(|(curve, _)| curve), gamut);
    space.doubt = doubt;
    // Chromium takes it for sRGB if some colours, rounded to 255ths, land at most 1 from where sRGB has them.
    match space.distance_from_srgb() {
        ..1.0 => Some(Shift::None),
        ..2.0 if !space.is_srgb() => None,
        _ => Some(space.into()),
    }
}

/// With how far Chromium's may be from it.
fn curve(curve: &ToneReprCurve) -> Option<(Curve, f64)> {
    Some(match curve {
        ToneReprCurve::Parametric(parameters) => {
            let curve = ParametricCurve::new(parameters)?;
            (Curve::new(|value| curve.eval(value as f32).into()), 0.0)
        }
        ToneReprCurve::Lut(table) => match table[..] {
            [] => (Curve::power(1.0), 0.0),
            [exponent] => (Curve::power(f64::from(exponent) / 256.0), 0.0),
            _ => {
                let curve = Curve::new(|value| look_up(table, value));
                if curve.is_srgb_within(1.0) { (Curve::srgb(), 0.0) } else { (curve, TABLE_DOUBT) }
            }
        },
    })
}

/// `table` has two entries or more.
fn look_up(table: &[u16], value: f64) -> f64 {
    let place = value * (table.len() - 1) as f64;
    let index = (place as usize).min(table.len() - 2);
    let [below, above] = [table[index], table[index + 1]].map(f64::from);
    (below + (above - below) * (place - index as f64)) / f64::from(u16::MAX)
}
