//! The rows of a plain PNG, inflated but with their filters in place. The `png` crate reads and checks the chunks.

use std::io::{self, BufRead};
use std::ops::Range;

use flate2::{Decompress, FlushDecompress, Status};
use png::{ColorType, Decoded, StreamingDecoder};

use super::unfilter::Line;
use super::{explain, too_few_rows};
use crate::Error;

/// Bytes that are read, and rows' bytes that are inflated, at a time.
const INPUT: usize = 64 << 10;
const OUTPUT: usize = 512 << 10;

pub(super) struct Scanlines<R> {
    file: R,
    chunks: StreamingDecoder,
    /// zlib-rs, which repeats a pixel faster than the `png` crate's own inflater does.
    inflater: Decompress,
    compressed: Vec<u8>,
    /// The part of `compressed` that is still to be inflated.
    unread: Range<usize>,
    rows: Vec<u8>,
    /// The part of `rows` that is inflated and still to be read.
    ready: Range<usize>,
    /// The bytes of the rows that are not inflated yet. Whatever follows them may be damaged.
    missing: u64,
    /// The bytes of a row, its filter's included.
    len: usize,
    pub(super) has_alpha: bool,
}

impl<R: BufRead> Scanlines<R> {
    /// `file` stands at its signature, and holds RGB or RGBA pixels of a byte per channel.
    pub(super) fn new(file: R, [width, height]: [u32; 2], color: ColorType) -> Self {
        let mut chunks = StreamingDecoder::new();
        chunks.set_ignore_text_chunk(true);
        chunks.set_ignore_iccp_chunk(true);
        let len = 1 + width as usize * color.samples();
        Self {
            file,
            chunks,
            inflater: Decompress::new(true),
            compressed: Vec::new(),
            unread: 0..0,
            rows: vec![0; len * OUTPUT.div_ceil(len).min(height as usize)],
            ready: 0..0,
            missing: len as u64 * u64::from(height),
            len,
            has_alpha: color == ColorType::Rgba,
        }
    }

    pub(super) fn read(&mut self, line: &mut Line) -> Result<(), Error> {
        if self.ready.start == self.rows.len() {
            self.ready = 0..0;
            self.rows.truncate(self.missing.try_into().unwrap_or(usize::MAX));
        }
        while self.ready.len() < self.len {
            self.inflate()?;
        }
        let row = &self.rows[self.ready.start..][..self.len];
        if self.has_alpha {
            line.read::<4>(row[0], &row[1..])
        } else {
            line.read::<3>(row[0], &row[1..])
        }
        self.ready.start += self.len;
        Ok(())
    }

    fn inflate(&mut self) -> Result<(), Error> {
        let Self { inflater, unread, ready, .. } = self;
        let (read, written) = (inflater.total_in(), inflater.total_out());
        let status = inflater.decompress(
            &self.compressed[unread.clone()],
            &mut self.rows[ready.end..],
            FlushDecompress::None,
        );
        let (read, written) = (inflater.total_in() - read, inflater.total_out() - written);
        (unread.start, ready.end) = (unread.start + read as usize, ready.end + written as usize);
        self.missing -= written;
        match status {
            _ if written > 0 => Ok(()),
            Err(_) => Err(Error::undecodable("its compressed data is damaged")),
            Ok(Status::StreamEnd) => Err(too_few_rows()),
            Ok(_) if read > 0 => Ok(()),
            Ok(_) => self.read_compressed(),
        }
    }

    fn read_compressed(&mut self) -> Result<(), Error> {
        let input = self.file.fill_buf()?;
        if input.is_empty() {
            return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
        }
        let (read, event) = self.chunks.update(&input[..input.len().min(INPUT)], None).map_err(explain)?;
        match event {
            Decoded::ImageData => {
                input[..read].clone_into(&mut self.compressed);
                self.unread = 0..read;
            }
            Decoded::ImageDataFlushed => return Err(too_few_rows()),
            _ => {}
        }
        self.file.consume(read);
        Ok(())
    }
}
