use std::fmt;
use std::str::FromStr;

/// An opaque 24-bit colour. It reads and prints as `#rrggbb`, and sorts as that number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Color(u32);

impl Color {
    /// The colour with these channels.
    #[inline]
    pub const fn new(red: u8, green: u8, blue: u8) -> Self {
        Self(u32::from_be_bytes([0, red, green, blue]))
    }

    /// The colour `0xrrggbb`. The top byte is ignored.
    #[inline]
    pub const fn from_u32(rgb: u32) -> Self {
        Self(rgb & 0xff_ffff)
    }

    /// Reads `#` and exactly six hex digits of either case, with nothing before or after.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits: &[u8; 6] = text.strip_prefix('#')?.as_bytes().try_into().ok()?;
        digits.iter().try_fold(0, |rgb, &digit| Some(rgb << 4 | char::from(digit).to_digit(16)?)).map(Self)
    }

    /// Red, green and blue.
    #[inline]
    pub const fn rgb(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    /// The number `0xrrggbb`.
    #[inline]
    pub const fn to_u32(self) -> u32 {
        self.0
    }

    /// The sum of the three squared channel differences.
    #[inline]
    pub fn distance_squared(self, other: Self) -> u32 {
        self.rgb().into_iter().zip(other.rgb()).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
    }
}

impl From<[u8; 3]> for Color {
    #[inline]
    fn from([red, green, blue]: [u8; 3]) -> Self {
        Self::new(red, green, blue)
    }
}

impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Self, ParseColorError> {
        Self::from_hex(text).ok_or(ParseColorError)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Color {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The text given for a [`Color`] was not `#` and six hexadecimal digits.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseColorError;

impl fmt::Display for ParseColorError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a colour is written as # and six hexadecimal digits, such as #3a7bd5")
    }
}

impl std::error::Error for ParseColorError {}
