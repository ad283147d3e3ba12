//! The rows of a plain PNG. The `png` crate checks and inflates them, and leaves their filters in place.

use std::io::{self, BufRead};

use png::{ColorType, Decoded, StreamingDecoder, UnfilterRegion};

use super::unfilter::Line;
use super::{explain, too_few_rows};
use crate::Error;

/// Room to inflate into, beside one row and the 32 KiB that inflating looks back on.
const ROOM: usize = 256 << 10;

pub(super) struct Scanlines<R> {
    file: R,
    decoder: StreamingDecoder,
    inflated: Vec<u8>,
    region: UnfilterRegion,
    /// Where in `inflated` the next row begins.
    next: usize,
    /// The bytes of the rows that are not inflated yet.
    missing: u64,
    has_ended: bool,
    /// The bytes of a row, its filter's included.
    len: usize,
    pub(super) has_alpha: bool,
}

impl<R: BufRead> Scanlines<R> {
    /// `file` stands at its signature, and holds RGB or RGBA pixels of a byte per channel.
    pub(super) fn new(file: R, [width, height]: [u32; 2], color: ColorType) -> Self {
        let mut decoder = StreamingDecoder::new();
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let len = 1 + width as usize * color.samples();
        let missing = len as u64 * u64::from(height);
        Self {
            file,
            decoder,
            inflated: vec![0; missing.min((len + ROOM) as u64) as usize],
            region: UnfilterRegion::default(),
            next: 0,
            missing,
            has_ended: false,
            len,
            has_alpha: color == ColorType::Rgba,
        }
    }

    pub(super) fn read(&mut self, line: &mut Line) -> Result<(), Error> {
        while self.region.filled - self.next < self.len {
            self.inflate()?;
        }
        let (filter, bytes) = (self.inflated[self.next], &self.inflated[self.next + 1..self.next + self.len]);
        if self.has_alpha {
            line.read::<4>(filter, bytes)
        } else {
            line.read::<3>(filter, bytes)
        }
        self.next += self.len;
        Ok(())
    }

    fn inflate(&mut self) -> Result<(), Error> {
        if self.has_ended {
            return Err(too_few_rows());
        }
        let Self { inflated, region, .. } = self;
        if region.filled == inflated.len() {
            let spent = self.next.min(region.available);
            inflated.copy_within(spent.., 0);
            (region.available, region.filled) = (region.available - spent, region.filled - spent);
            self.next -= spent;
            // Whatever follows the last row is never inflated, so that damage there does no harm.
            inflated.truncate(region.filled + self.missing.min(spent as u64) as usize);
        }
        let input = self.file.fill_buf()?;
        if input.is_empty() {
            return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
        }
        let before = region.filled;
        let (read, event) =
            self.decoder.update(input, Some(&mut region.as_buf(inflated))).map_err(explain)?;
        self.file.consume(read);
        self.missing -= (region.filled - before) as u64;
        self.has_ended = matches!(event, Decoded::ImageDataFlushed);
        Ok(())
    }
}
