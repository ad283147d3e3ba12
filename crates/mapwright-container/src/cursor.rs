//! The one bounds-checked reader that every format goes through.

use std::fmt;

use crate::Str;
use crate::error::Fault;

/// What is left of one region of a file. Each read names its subject, for the error.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor<'a> {
    rest: &'a [u8],
    /// The offset in the file at which `rest` ends.
    end: usize,
}

macro_rules! numbers {
    ($($number:ident),*) => {$(
        #[inline(always)]
        pub(crate) fn $number(&mut self, reading: &'static str) -> Result<$number, Fault> {
            self.array(reading).map(|bytes| $number::from_le_bytes(*bytes))
        }
    )*};
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(file: &'a [u8]) -> Self {
        Self { rest: file, end: file.len() }
    }

    #[inline(always)]
    pub(crate) fn offset(&self) -> usize {
        self.end - self.rest.len()
    }

    #[inline(always)]
    pub(crate) fn rest(&self) -> &'a [u8] {
        self.rest
    }

    #[inline(always)]
    pub(crate) fn bytes(&mut self, len: usize, reading: &'static str) -> Result<&'a [u8], Fault> {
        match self.rest.split_at_checked(len) {
            Some((bytes, rest)) => {
                self.rest = rest;
                Ok(bytes)
            }
            None => Err(short(self.end, self.rest.len(), len as u128, reading)),
        }
    }

    #[inline(always)]
    pub(crate) fn array<const N: usize>(&mut self, reading: &'static str) -> Result<&'a [u8; N], Fault> {
        match self.rest.split_first_chunk() {
            Some((bytes, rest)) => {
                self.rest = rest;
                Ok(bytes)
            }
            None => Err(short(self.end, self.rest.len(), N as u128, reading)),
        }
    }

    /// `count` records of `N` bytes each.
    #[inline]
    pub(crate) fn records<const N: usize>(
        &mut self,
        count: u64,
        reading: &'static str,
    ) -> Result<&'a [[u8; N]], Fault> {
        if count > (self.rest.len() / N) as u64 {
            return Err(short(self.end, self.rest.len(), u128::from(count) * N as u128, reading));
        }
        Ok(self.bytes(count as usize * N, reading)?.as_chunks().0)
    }

    /// A `u32` count, and that many records of `N` bytes each.
    #[inline]
    pub(crate) fn table<const N: usize>(&mut self, reading: &'static str) -> Result<&'a [[u8; N]], Fault> {
        let count = self.u32(reading)?;
        self.records(count.into(), reading)
    }

    /// A `u32` count of things that take at least `least` bytes each, if the remaining bytes can hold them.
    #[inline(always)]
    pub(crate) fn count(&mut self, least: usize, reading: &'static str) -> Result<usize, Fault> {
        let count = self.u32(reading)?;
        if u64::from(count) * least as u64 > self.rest.len() as u64 {
            return Err(overcounted(self.offset() - 4, self.rest.len(), count, reading));
        }
        Ok(count as usize)
    }

    /// The next `len` bytes as a region of their own.
    #[inline(always)]
    pub(crate) fn region(&mut self, len: usize, reading: &'static str) -> Result<Self, Fault> {
        let rest = self.bytes(len, reading)?;
        Ok(Self { rest, end: self.offset() })
    }

    /// A `u32` size, and the region of that many bytes.
    #[inline(always)]
    pub(crate) fn sized(&mut self, reading: &'static str) -> Result<Self, Fault> {
        let len = self.u32(reading)?;
        self.region(len as usize, reading)
    }

    numbers!(u8, u16, u32, f32);

    #[inline(always)]
    pub(crate) fn floats<const N: usize>(&mut self, reading: &'static str) -> Result<[f32; N], Fault> {
        self.bytes(4 * N, reading).map(floats)
    }

    #[inline(always)]
    pub(crate) fn str16(&mut self, reading: &'static str) -> Result<Str<'a>, Fault> {
        let len = self.u16(reading)?;
        self.bytes(len.into(), reading).map(Str)
    }

    #[inline(always)]
    pub(crate) fn str32(&mut self, reading: &'static str) -> Result<Str<'a>, Fault> {
        Ok(Str(self.sized(reading)?.rest))
    }

    pub(crate) fn magic(&mut self, magic: &str, reading: &'static str) -> Result<(), Fault> {
        let offset = self.offset();
        let found = self.bytes(magic.len(), reading)?;
        if found == magic.as_bytes() {
            return Ok(());
        }
        let problem = format_args!("it starts with \"{}\" instead of \"{magic}\"", found.escape_ascii());
        Err(Fault::invalid(offset, reading, problem))
    }

    /// Fails unless the whole region has been read.
    #[inline(always)]
    pub(crate) fn finish(&self, reading: &'static str) -> Result<(), Fault> {
        if self.rest.is_empty() { Ok(()) } else { Err(left_over(self.end, self.rest.len(), reading)) }
    }
}

impl fmt::Debug for Cursor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "bytes {}..{}", self.offset(), self.end)
    }
}

/// The floats at the start of `bytes`, and zeros past its end.
#[inline(always)]
pub(crate) fn floats<const N: usize>(bytes: &[u8]) -> [f32; N] {
    let words = bytes.as_chunks().0;
    std::array::from_fn(|index| words.get(index).map_or(0.0, |word| f32::from_le_bytes(*word)))
}

#[cold]
#[inline(never)]
fn short(end: usize, left: usize, needed: u128, reading: &'static str) -> Fault {
    let problem = format_args!("it takes {}, with {} left", Bytes(needed), Bytes(left as u128));
    Fault::invalid(end - left, reading, problem)
}

#[cold]
#[inline(never)]
fn overcounted(offset: usize, left: usize, count: u32, reading: &'static str) -> Fault {
    let problem = format_args!("a count of {count} does not fit in the {} left", Bytes(left as u128));
    Fault::invalid(offset, reading, problem)
}

#[cold]
#[inline(never)]
fn left_over(end: usize, left: usize, reading: &'static str) -> Fault {
    Fault::invalid(
        end - left,
        reading,
        format_args!("its content ends with {} left over", Bytes(left as u128)),
    )
}

struct Bytes(u128);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} byte{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}
