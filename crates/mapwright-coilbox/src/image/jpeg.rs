//! The segments of a JPEG, which can be walked without decoding it.

use std::ops::Range;

const END: u8 = 0xd9;
const SCAN: u8 = 0xda;
const QUANTIZATION: u8 = 0xdb;
/// Baseline, extended and progressive.
const FRAMES: [u8; 3] = [0xc0, 0xc1, 0xc2];

pub(super) struct Segment<'a> {
    marker: u8,
    /// What follows the length.
    data: &'a [u8],
    /// In the file, from the marker on.
    pub(super) place: Range<usize>,
}

impl Segment<'_> {
    pub(super) fn is_profile(&self) -> bool {
        self.marker == 0xe2 && self.data.starts_with(b"ICC_PROFILE\0")
    }

    pub(super) fn is_scan(&self) -> bool {
        self.marker == SCAN
    }
}

/// Up to the marker that ends the image, or as far as the file holds whole segments.
pub(super) fn segments(file: &[u8]) -> impl Iterator<Item = Segment<'_>> {
    // In the coded pixels between segments, only a zero, a restart or padding follows 0xff.
    let is_marker = |pair: &[u8]| pair[0] == 0xff && !matches!(pair[1], 0 | 1 | 0xd0..=0xd8 | 0xff);
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let from = next.take()?;
        let start = from + file[from..].windows(2).position(is_marker)?;
        let marker = file[start + 1];
        if marker == END {
            return Some(Segment { marker, data: &[], place: start..start + 2 });
        }
        let end = start + 2 + usize::from(u16::from_be_bytes(*file[start + 2..].first_chunk()?).max(2));
        let data = file.get(start + 4..end)?;
        next = Some(end);
        Some(Segment { marker, data, place: start..end })
    })
}

/// Whether the image has its end. That of a thumbnail lies inside a segment, and does not count.
pub(super) fn is_whole(file: &[u8]) -> bool {
    segments(file).any(|segment| segment.marker == END)
}

/// The EXIF data that Chromium goes by: the first, if it comes before the pixels.
pub(super) fn exif(file: &[u8]) -> Option<&[u8]> {
    let header = segments(file).take_while(|segment| !segment.is_scan());
    header.filter(|segment| segment.marker == 0xe1).find_map(|segment| segment.data.strip_prefix(b"Exif\0\0"))
}

/// Whether each table that a component names is in the file. Decoders have Huffman tables of their own, but not these.
pub(super) fn has_quantization_tables(file: &[u8]) -> bool {
    let (mut named, mut defined) = (0u16, 0u16);
    for Segment { marker, mut data, .. } in segments(file) {
        if FRAMES.contains(&marker) {
            let components = data.get(6..).unwrap_or_default().as_chunks().0;
            named = components.iter().fold(named, |named, &[_, _, table]| named | 1 << (table & 15));
        }
        while let Some(&kind) = data.first().filter(|_| marker == QUANTIZATION) {
            defined |= 1 << (kind & 15);
            data = data.get(if kind >> 4 == 0 { 1 + 64 } else { 1 + 128 }..).unwrap_or_default();
        }
    }
    named & !defined == 0
}
