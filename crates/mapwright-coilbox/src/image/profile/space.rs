//! Colour spaces of three curves and a matrix, and the way from one to sRGB.

use moxcms::{Chromaticity, ColorProfile, Matrix3d, Vector3d, Xyz, adapt_to_illuminant_xyz_d};

use crate::Color;

/// sRGB's red, green and blue in XYZ under D50, as Chromium rounds them.
pub(super) const SRGB_GAMUT: Matrix3d = Matrix3d {
    v: [
        [0.436065674, 0.385147095, 0.143066406],
        [0.222488403, 0.716873169, 0.060607910],
        [0.013916016, 0.097076416, 0.714096069],
    ],
};
const FROM_XYZ: Matrix3d = SRGB_GAMUT.inverse();
const D50: Xyz = Xyz { x: 0.96422, y: 1.0, z: 0.82521 };
/// How near to a half a channel may come before we cannot tell which way Chromium rounds it.
const ROUNDING_DOUBT: f64 = 0.05;

/// The light that each value of one channel stands for, from 0 to 1.
#[derive(Clone)]
pub(super) struct Curve([f64; 256]);

impl Curve {
    pub(super) fn new(light: impl Fn(f64) -> f64) -> Self {
        Self(std::array::from_fn(|value| light(value as f64 / 255.0)))
    }

    pub(super) fn power(exponent: f64) -> Self {
        Self::new(|value| libm::pow(value, exponent))
    }

    pub(super) fn srgb() -> Self {
        Self::new(
            |value| if value < 0.04045 { value / 12.92 } else { libm::pow((value + 0.055) / 1.055, 2.4) },
        )
    }

    /// Whether it strays from sRGB's by less than so many of the 255 steps.
    pub(super) fn is_srgb_within(&self, steps: f64) -> bool {
        (0..=u8::MAX).zip(self.0).all(|(value, light)| (encode(light) - f64::from(value)).abs() < steps)
    }
}

/// The matrix to XYZ under D50, from the x and y of white, red, green and blue.
pub(super) fn gamut([white, red, green, blue]: [Chromaticity; 4]) -> Matrix3d {
    let points = [red, green, blue];
    let rows = [
        points.map(|point| point.x),
        points.map(|point| point.y),
        points.map(|point| 1.0 - point.x - point.y),
    ];
    let primaries = Matrix3d { v: rows.map(|row| row.map(f64::from)) };
    adapt_to_illuminant_xyz_d(ColorProfile::rgb_to_xyz_d(primaries, white.to_xyzd()), white.to_xyz(), D50)
}

pub(super) struct Space {
    curves: [Curve; 3],
    gamut: Matrix3d,
    /// How far the light that Chromium arrives at may be from ours.
    pub(super) doubt: f64,
}

impl Space {
    pub(super) fn new(curves: [Curve; 3], gamut: Matrix3d) -> Self {
        Self { curves, gamut, doubt: 0.0 }
    }

    pub(super) fn with_one_curve(curve: Curve, gamut: Matrix3d) -> Self {
        Self::new([curve.clone(), curve.clone(), curve], gamut)
    }

    /// The least, the likeliest and the greatest value of each channel in sRGB. `None` if the numbers make no sense.
    pub(super) fn convert(&self, color: Color) -> Option<[[u8; 3]; 3]> {
        let lights = FROM_XYZ.mul_vector(self.xyz(color.rgb())).v;
        let values = |light: f64| {
            let likeliest = encode(light);
            let edge = |sign: f64| {
                sign * ROUNDING_DOUBT
                    + if self.doubt == 0.0 { likeliest } else { encode(light + sign * self.doubt) }
            };
            [edge(-1.0), likeliest, edge(1.0)].map(|value| value.round() as u8)
        };
        lights.iter().all(|light| light.is_finite()).then(|| lights.map(values))
    }

    /// Whether Chromium takes it for sRGB because the curves are sRGB's and the gamut is close.
    pub(super) fn is_srgb(&self) -> bool {
        let mut entries = self.gamut.v.as_flattened().iter().zip(SRGB_GAMUT.v.as_flattened());
        self.curves.iter().all(|curve| curve.is_srgb_within(0.1))
            && entries.all(|(own, srgb)| (own - srgb).abs() < 0.01)
    }

    /// The farthest that a colour lies from where sRGB has it, in 255ths of X, Y or Z.
    pub(super) fn distance_from_srgb(&self) -> f64 {
        let srgb = Self::with_one_curve(Curve::srgb(), SRGB_GAMUT);
        let colors =
            (0..16 * 16 * 16_u32).map(|index| [8, 4, 0].map(|shift| (index >> shift & 15) as u8 * 17));
        let gaps = colors.flat_map(|rgb| self.xyz(rgb).v.into_iter().zip(srgb.xyz(rgb).v));
        255.0 * gaps.map(|(own, srgb)| (own - srgb).abs()).fold(0.0, f64::max)
    }

    fn xyz(&self, rgb: [u8; 3]) -> Vector3d {
        let light = [0, 1, 2].map(|channel| self.curves[channel].0[usize::from(rgb[channel])]);
        self.gamut.mul_vector(Vector3d { v: light })
    }
}

fn encode(light: f64) -> f64 {
    let light = light.clamp(0.0, 1.0);
    255.0 * if light < 0.0031308 { light * 12.92 } else { 1.055 * libm::pow(light, 1.0 / 2.4) - 0.055 }
}
