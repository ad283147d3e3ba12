//! What an image's colour profile does to its colours in Chromium, the game's web view on Windows.

mod chunks;
mod cicp;
mod icc;
mod removal;
mod space;

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::{Range, RangeInclusive};

pub(crate) use removal::removal;
pub use removal::without_color_profile;

use self::space::Space;
use crate::Color;

const ICC: &str = "an ICC profile";
/// More than any real profile has.
const MOST_BYTES: u64 = 16 << 20;
/// Where a BMP's header names its colour space.
const BMP_SPACE: Range<usize> = 70..74;
const WEBP_FLAGS: usize = 20;
const WEBP_HAS_PROFILE: u8 = 0x20;

/// A profile, or chunks that serve as one, that may change colours.
pub(crate) struct Profile {
    /// What the file has, as a phrase.
    pub(crate) origin: &'static str,
    shift: Shift,
}

enum Shift {
    None,
    From(Box<Space>),
    /// High dynamic range, which is squeezed into sRGB in a way that depends on the screen.
    ToneMapped,
    Unknown,
}

impl From<Space> for Shift {
    fn from(space: Space) -> Self {
        if space.is_srgb() { Self::None } else { Self::From(Box::new(space)) }
    }
}

impl Profile {
    fn new(origin: &'static str, shift: Shift) -> Option<Self> {
        (!matches!(shift, Shift::None)).then_some(Self { origin, shift })
    }

    pub(super) fn of_icc(bytes: &[u8], is_grey: bool) -> Option<Self> {
        Self::new(ICC, icc::shift(bytes, is_grey).unwrap_or(Shift::Unknown))
    }

    /// Only an embedded profile counts, not the end points and gammas of the header.
    pub(super) fn of_bmp(mut file: impl Read + Seek) -> io::Result<Option<Self>> {
        let mut bytes = Vec::new();
        file.by_ref().take(138).read_to_end(&mut bytes)?;
        let Some((start, len)) = bmp_profile(&bytes) else { return Ok(None) };
        bytes.clear();
        file.seek(SeekFrom::Start(start))?;
        file.take(len.min(MOST_BYTES)).read_to_end(&mut bytes)?;
        // Chromium applies a grey profile to any BMP.
        Ok(Self::of_icc(&bytes, true))
    }

    /// Whether a WebP's header says that it has a profile. Otherwise Chromium looks for none.
    pub(super) fn is_in_webp(file: &[u8]) -> bool {
        file.get(12..16) == Some(b"VP8X")
            && file.get(WEBP_FLAGS).is_some_and(|flags| flags & WEBP_HAS_PROFILE != 0)
    }

    /// Whether the game sees a stored colour as another. `None` if we cannot tell.
    pub(crate) fn moves(&self, stored: Color) -> Option<bool> {
        if let Shift::ToneMapped = self.shift {
            // Tone mapping leaves a few greys and pure hues where they are.
            let mut mixed = stored.rgb().into_iter().filter(|channel| (1..250).contains(channel));
            let first = mixed.next()?;
            return mixed.any(|channel| channel.abs_diff(first) > 8).then_some(true);
        }
        let channels = self.seen_between(stored)?;
        let may_stay = channels.iter().zip(stored.rgb()).all(|(seen, stored)| seen.contains(&stored));
        let is_sure = channels.iter().all(|seen| seen.start() == seen.end());
        (is_sure || !may_stay).then_some(!may_stay)
    }

    /// The colour that the game most likely sees.
    pub(crate) fn seen_as(&self, stored: Color) -> Option<Color> {
        let [red, green, blue] = self.convert(stored)?.map(|[_, likeliest, _]| likeliest);
        Some(Color::new(red, green, blue))
    }

    /// The values that the game may see in each channel. Mostly there is just one.
    pub(crate) fn seen_between(&self, stored: Color) -> Option<[RangeInclusive<u8>; 3]> {
        Some(self.convert(stored)?.map(|[least, _, greatest]| least..=greatest))
    }

    fn convert(&self, stored: Color) -> Option<[[u8; 3]; 3]> {
        let Shift::From(space) = &self.shift else { return None };
        space.convert(stored)
    }
}

/// The start and length of the profile that a BMP's header of version 5 names.
fn bmp_profile(file: &[u8]) -> Option<(u64, u64)> {
    let field = |at: usize| Some(u64::from(u32::from_le_bytes(*file.get(at..)?.first_chunk()?)));
    (field(14)? >= 124 && file.get(BMP_SPACE)? == b"DEBM").then_some((14 + field(126)?, field(130)?))
}
