//! Decoders that stop once they have produced what was asked for.

use std::io::{self, Read, Take, Write};

use flate2::read::MultiGzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

/// How much zstd decodes before its output is collected.
const STEP: usize = 1 << 20;

/// An empty last block, and a checksum in case the frame wants one.
const END_OF_FRAME: [u8; 7] = [1, 0, 0, 0, 0, 0, 0];

/// The first `wanted` bytes written to it. It grows with what arrives, never with what a file declares.
pub(crate) struct Output {
    pub(crate) bytes: Vec<u8>,
    wanted: usize,
}

impl Output {
    pub(crate) fn new(wanted: usize) -> Self {
        Self { bytes: Vec::new(), wanted }
    }

    pub(super) fn room(&self) -> usize {
        self.wanted - self.bytes.len()
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let kept = &bytes[..bytes.len().min(self.room())];
        if kept.len() > self.bytes.capacity() - self.bytes.len() {
            self.bytes.try_reserve_exact(self.bytes.len().max(kept.len()).min(self.room()))?;
        }
        self.bytes.extend_from_slice(kept);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Keeps a reader's own failure, which a decoder would pass off as damaged data.
pub(super) struct Watched<R> {
    pub(super) reader: R,
    pub(super) failure: Option<io::Error>,
}

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reader.read(buffer).map_err(|error| {
            let kind = error.kind();
            self.failure = (kind != io::ErrorKind::Interrupted).then_some(error);
            kind.into()
        })
    }
}

pub(super) fn raw(stored: impl Read, output: &mut Output) -> io::Result<()> {
    io::copy(&mut stored.take(output.room() as u64), output).map(drop)
}

pub(super) fn gzip(stored: impl Read, output: &mut Output) -> io::Result<()> {
    raw(MultiGzDecoder::new(stored), output)
}

/// Frames, up to the end of `stored`.
pub(crate) fn zstd(stored: &mut Take<impl Read>, output: &mut Output) -> io::Result<()> {
    while stored.limit() > 0 && output.room() > 0 {
        let mut decoder = FrameDecoder::new();
        match decoder.init(&mut *stored) {
            Ok(()) => frame(decoder, stored, output)?,
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length, ..
            })) => {
                io::copy(&mut stored.take(length.into()), &mut io::sink())?;
            }
            Err(error) => return Err(io::Error::other(error)),
        }
    }
    Ok(())
}

fn frame(mut decoder: FrameDecoder, stored: &mut impl Read, output: &mut Output) -> io::Result<()> {
    let mut room = output.room();
    while room > 0 {
        let step = room.min(STEP);
        let finished = decoder.decode_blocks(&mut *stored, BlockDecodingStrategy::UptoBytes(step));
        decoder.collect_to_writer(&mut *output)?;
        if finished.map_err(io::Error::other)? {
            let valid = decoder
                .get_checksum_from_data()
                .is_none_or(|sum| Some(sum) == decoder.get_calculated_checksum());
            return if valid { Ok(()) } else { Err(io::Error::other("the zstd checksum does not match")) };
        }
        room -= step;
    }
    // Until a frame ends, the decoder holds back a whole window, often megabytes. So end it here.
    decoder.decode_blocks(&END_OF_FRAME[..], BlockDecodingStrategy::All).map_err(io::Error::other)?;
    decoder.collect_to_writer(output).map(drop)
}
