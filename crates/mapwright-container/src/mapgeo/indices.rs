use std::fmt;
use std::ops::Range;
use std::sync::OnceLock;

/// A list of triangles, as three `u16` vertex numbers each.
#[derive(Clone, Copy, Default)]
pub struct Indices<'a> {
    pub(super) words: &'a [[u8; 2]],
    pub(super) offset: u64,
}

impl<'a> Indices<'a> {
    /// Where the first index lies, in bytes from the start of the file.
    pub fn offset(self) -> u64 {
        self.offset
    }

    /// The number of indices.
    pub fn len(self) -> usize {
        self.words.len()
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.words.is_empty()
    }

    /// One index.
    #[inline]
    pub fn get(self, position: usize) -> Option<u16> {
        self.words.get(position).copied().map(u16::from_le_bytes)
    }

    /// `count` indices from position `first`, as a submesh or a bucket names them, if there are that many.
    #[inline]
    pub fn slice(self, first: u32, count: u32) -> Option<Self> {
        let words = self.words.get(first as usize..)?.get(..count as usize)?;
        Some(Self { words, offset: self.offset + 2 * u64::from(first) })
    }

    /// Every index.
    #[inline]
    pub fn iter(self) -> impl ExactSizeIterator<Item = u16> + Clone + use<'a> {
        self.words.iter().copied().map(u16::from_le_bytes)
    }

    /// Every whole triangle.
    #[inline]
    pub fn triangles(self) -> impl ExactSizeIterator<Item = [u16; 3]> + Clone + use<'a> {
        self.words.as_chunks().0.iter().map(|corners| corners.map(u16::from_le_bytes))
    }
}

impl fmt::Debug for Indices<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Indices").field("offset", &self.offset).field("len", &self.len()).finish()
    }
}

const BLOCK: usize = 256;

/// The greatest index in each block of one list, then in each block of those, and so on, each level built
/// when first needed. Any number of meshes or buckets may share a list, so a search must not scan it again.
#[derive(Clone, Debug, Default)]
pub(super) struct Peaks(OnceLock<Box<(Vec<[u8; 2]>, Peaks)>>);

impl Peaks {
    /// The first position within `range` whose word is `bound` or more. `words` is the same in every call.
    #[inline]
    pub(super) fn first_reaching(&self, words: &[[u8; 2]], range: Range<usize>, bound: u32) -> Option<usize> {
        let bound = u16::try_from(bound).ok()?;
        if range.len() <= 2 * BLOCK { scan(words, range, bound) } else { self.by_blocks(words, range, bound) }
    }

    fn by_blocks(&self, words: &[[u8; 2]], range: Range<usize>, bound: u16) -> Option<usize> {
        let (peaks, above) = &**self.0.get_or_init(|| {
            let peaks = words.as_chunks::<BLOCK>().0.iter().map(|block| peak(block).to_le_bytes());
            Box::new((peaks.collect(), Self::default()))
        });
        let blocks = range.start.div_ceil(BLOCK)..range.end / BLOCK;
        scan(words, range.start..blocks.start * BLOCK, bound).or_else(|| {
            match above.first_reaching(peaks, blocks.clone(), bound.into()) {
                Some(block) => scan(words, block * BLOCK..(block + 1) * BLOCK, bound),
                None => scan(words, blocks.end * BLOCK..range.end, bound),
            }
        })
    }
}

#[inline]
fn scan(words: &[[u8; 2]], range: Range<usize>, bound: u16) -> Option<usize> {
    let part = words.get(range.clone())?;
    if peak(part) < bound {
        return None;
    }
    Some(range.start + part.iter().position(|word| u16::from_le_bytes(*word) >= bound)?)
}

#[inline]
fn peak(words: &[[u8; 2]]) -> u16 {
    // Every x86-64 has a vector maximum for signed words but not for unsigned ones, hence the bias.
    let biased = words.iter().map(|word| i16::from_le_bytes(*word) ^ i16::MIN);
    (biased.fold(i16::MIN, i16::max) ^ i16::MIN).cast_unsigned()
}
