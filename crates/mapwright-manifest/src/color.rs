use std::fmt;

use serde::{Serialize, Serializer};

/// Red, green and blue. Shown and serialised as `#rrggbb` in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Color(pub [u8; 3]);

impl Color {
    /// Reads `#` and exactly six hex digits of either case, with nothing before or after.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits: &[u8; 6] = text.strip_prefix('#')?.as_bytes().try_into().ok()?;
        let rgb =
            digits.iter().try_fold(0, |rgb, &digit| Some(rgb << 4 | char::from(digit).to_digit(16)?))?;
        let [_, red, green, blue] = rgb.to_be_bytes();
        Some(Self([red, green, blue]))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
