//! Colours, strokes and symbols. All lengths are pixels of the screen, at any zoom.

use std::f32::consts::TAU;
use std::fmt;

use mapwright_core::Color;
use mapwright_diagnostic::Severity;
use serde::{Serialize, Serializer};

pub(in crate::preview) const PANEL: Rgba = Rgba::hex(0x171c24);
pub(in crate::preview) const BACKDROP: Rgba = Rgba::hex(0x222a35);
pub(in crate::preview) const INK: Rgba = Rgba::hex(0x11151b);
pub(in crate::preview) const WHITE: Rgba = Rgba::hex(0xffffff);
pub(in crate::preview) const TEXT: Rgba = Rgba::hex(0xe8ecf1);
pub(in crate::preview) const MUTED: Rgba = Rgba::hex(0x9ba7b6);
pub(in crate::preview) const GOLD: Rgba = Rgba::hex(0xffd75e);
pub(in crate::preview) const GOOD: Rgba = Rgba::hex(0x5fd68b);
pub(in crate::preview) const ERROR: Rgba = Rgba::hex(0xff5d6c);
pub(in crate::preview) const WARNING: Rgba = Rgba::hex(0xffa940);

pub(in crate::preview) fn of_severity(severity: Severity) -> Rgba {
    if severity == Severity::Error { ERROR } else { WARNING }
}

/// A colour with straight alpha. It displays without the alpha, and is serialised with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::preview) struct Rgba(pub [u8; 4]);

impl Rgba {
    pub(in crate::preview) const fn hex(rgb: u32) -> Self {
        Self::opaque(Color::from_u32(rgb))
    }

    pub(in crate::preview) const fn opaque(color: Color) -> Self {
        let [red, green, blue] = color.rgb();
        Self([red, green, blue, 255])
    }

    pub(in crate::preview) const fn alpha(mut self, alpha: u8) -> Self {
        self.0[3] = alpha;
        self
    }
}

impl fmt::Display for Rgba {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Color::from_u32(u32::from_be_bytes(self.0) >> 8).fmt(f)
    }
}

impl Serialize for Rgba {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{self}{:02x}", self.0[3]))
    }
}

/// A line with round ends and joins.
#[derive(Clone, Copy, Serialize)]
pub(in crate::preview) struct Stroke {
    pub color: Rgba,
    pub width: f32,
    /// The lengths of a dash and of a gap.
    pub dash: Option<[f32; 2]>,
}

impl Stroke {
    pub(in crate::preview) const fn new(color: Rgba, width: f32) -> Self {
        Self { color, width, dash: None }
    }

    pub(in crate::preview) const fn dashed(self, dash: f32, gap: f32) -> Self {
        Self { dash: Some([dash, gap]), ..self }
    }

    /// The stroke on a dark edge, which sets it off from any ground.
    pub(in crate::preview) fn cased(self) -> Vec<Self> {
        vec![Self { color: INK.alpha(170), width: self.width + 2.0, ..self }, self]
    }
}

/// The look of an outlined area. The hatch tells two apart where their colours do not.
#[derive(Clone, Copy)]
pub(in crate::preview) struct Shading {
    pub fill: Rgba,
    pub edge: Rgba,
    pub hatch: Hatch,
}

#[derive(Clone, Copy)]
pub(in crate::preview) enum Hatch {
    None,
    Stripes(Rgba),
    Crosses(Rgba),
}

/// A small polygon around the origin.
#[derive(Clone, Serialize)]
pub(in crate::preview) struct Symbol {
    pub corners: Vec<[f32; 2]>,
    pub radius: f32,
    pub fill: Rgba,
    pub edge: Stroke,
}

impl Symbol {
    fn new(unit_corners: impl IntoIterator<Item = [f32; 2]>, radius: f32, fill: Rgba) -> Self {
        let corners = unit_corners.into_iter().map(|corner| corner.map(|part| part * radius)).collect();
        Self { corners, radius, fill, edge: Stroke::new(INK, 1.4) }
    }

    /// Corners at even angles from the top, every other one at `inner` of the radius.
    fn spiked(corners: u8, inner: f32, radius: f32, fill: Rgba) -> Self {
        let corner = |index: u8| {
            let (sin, cos) = libm::sincosf(TAU * f32::from(index) / f32::from(corners));
            let reach = if index.is_multiple_of(2) { 1.0 } else { inner };
            [sin * reach, -cos * reach]
        };
        Self::new((0..corners).map(corner), radius, fill)
    }

    pub(in crate::preview) fn disc(radius: f32, fill: Rgba) -> Self {
        Self::spiked(24, 1.0, radius, fill)
    }

    pub(in crate::preview) fn diamond(radius: f32, fill: Rgba) -> Self {
        Self::spiked(4, 1.0, radius, fill)
    }

    pub(in crate::preview) fn star(radius: f32, fill: Rgba) -> Self {
        Self::spiked(10, 0.46, radius, fill)
    }

    pub(in crate::preview) fn sun(radius: f32, fill: Rgba) -> Self {
        Self::spiked(24, 0.68, radius, fill)
    }

    pub(in crate::preview) fn arrow(radius: f32, fill: Rgba) -> Self {
        Self::new([[0.0, -1.0], [0.68, 0.8], [0.0, 0.4], [-0.68, 0.8]], radius, fill)
    }

    pub(in crate::preview) fn house(radius: f32, fill: Rgba) -> Self {
        Self::new([[0.0, -1.0], [0.7, -0.2], [0.7, 0.8], [-0.7, 0.8], [-0.7, -0.2]], radius, fill)
    }

    pub(in crate::preview) fn edged(self, color: Rgba, width: f32) -> Self {
        Self { edge: Stroke::new(color, width), ..self }
    }
}
