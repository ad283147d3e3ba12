use std::io::{self, Read, Seek, SeekFrom};

use super::method::{Decoder, Packed};
use super::{ZipEntry, ZipOptions, as_damage};
use crate::archive::{Window, target};

const SKIP_BUFFER: usize = 32 << 10;

/// A compressed entry that can seek.
///
/// Reading forwards keeps nothing. The first backward seek starts the decoder again, and from then on the
/// start of the file is kept, so that a file within the memory limit is unpacked at most twice.
pub(super) struct Unpacking {
    packed: Packed,
    decoder: Decoder,
    /// Bytes that `decoder` has given.
    decoded: u64,
    position: u64,
    kept: Vec<u8>,
    rewinds: usize,
    options: ZipOptions,
}

impl Unpacking {
    pub(super) fn new(data: Window, entry: &ZipEntry, options: &ZipOptions) -> io::Result<Self> {
        let ZipEntry { method, declared_len, .. } = *entry;
        let packed = Packed { data, method, declared_len, max_dictionary: options.max_buffer_bytes };
        let decoder = packed.decoder()?;
        Ok(Self {
            packed,
            decoder,
            decoded: 0,
            position: 0,
            kept: Vec::new(),
            rewinds: 0,
            options: options.clone(),
        })
    }

    fn restart(&mut self) -> io::Result<()> {
        let limit = self.options.max_rewinds;
        if self.rewinds >= limit {
            return Err(crate::error::limit(
                limit as u64,
                "times that it may be unpacked anew",
                "max_rewinds",
            ));
        }
        (self.decoder, self.decoded) = (self.packed.decoder()?, 0);
        self.rewinds += 1;
        Ok(())
    }

    fn decode(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let got = self.decoder.read(buffer).map_err(as_damage)?;
        if self.rewinds > 0 && self.decoded == self.kept.len() as u64 {
            let fits = got.min(self.options.max_buffer_bytes - self.kept.len());
            self.kept.try_reserve(fits)?;
            self.kept.extend_from_slice(&buffer[..fits]);
        }
        self.decoded += got as u64;
        Ok(got)
    }

    /// Brings the decoder to `position`, and tells whether the file reaches that far.
    fn catch_up(&mut self) -> io::Result<bool> {
        if self.position < self.decoded {
            self.restart()?;
        }
        let mut skipped = Vec::new();
        while self.decoded < self.position {
            skipped.resize((self.position - self.decoded).min(SKIP_BUFFER as u64) as usize, 0);
            if self.decode(&mut skipped)? == 0 {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Read for Unpacking {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let got = if self.position < self.kept.len() as u64 {
            (&self.kept[self.position as usize..]).read(buffer)?
        } else if !buffer.is_empty() && self.catch_up()? {
            self.decode(buffer)?
        } else {
            0
        };
        self.position += got as u64;
        Ok(got)
    }
}

impl Seek for Unpacking {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = target(to, self.position, self.packed.declared_len)?;
        Ok(self.position)
    }
}
