//! From a colour to its first owner.

use crate::Color;
use crate::grid::{NONE, cache_slot};

/// Marks a value as unlisted paint that has no owner yet. The colour stays in the low bits.
pub(super) const OPEN: u32 = 1 << 31;

pub(crate) fn is_open(value: u32) -> bool {
    (OPEN..NONE).contains(&value)
}

pub(super) fn open_color(value: u32) -> Color {
    Color::from_u32(value & !OPEN)
}

pub(crate) struct Palette {
    /// Colours and their owners, sorted.
    entries: Vec<(u32, u32)>,
    /// Earlier answers. A row asks for nearly the same colours as the one above.
    recent: Vec<(u32, u32)>,
    bits: u32,
}

impl Palette {
    pub(crate) fn new(colors: &[Color], background: Option<Color>) -> Self {
        let mut entries: Vec<_> = colors.iter().map(|color| color.to_u32()).zip(0..).collect();
        entries.extend(background.map(|color| (color.to_u32(), NONE)));
        entries.push((NONE, NONE));
        entries.sort_unstable();
        let bits = (entries.len().ilog2() + 4).min(13);
        Self { entries, recent: vec![(NONE, NONE); 1 << bits], bits }
    }

    /// A province, [`NONE`], or the colour marked as open.
    #[inline]
    pub(crate) fn owner(&mut self, color: u32) -> u32 {
        let recent = &mut self.recent[cache_slot(color, self.bits)];
        if recent.0 != color {
            // The last of equal colours wins, and the background sorts after every province.
            let below = &self.entries[..self.entries.partition_point(|entry| entry.0 <= color)];
            *recent = below.last().copied().filter(|entry| entry.0 == color).unwrap_or((color, color | OPEN));
        }
        recent.1
    }
}
