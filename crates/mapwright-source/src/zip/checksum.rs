use std::io::{self, Read, Seek, SeekFrom};

use super::damage;

/// Fails at the end of a file whose every byte has been read and whose CRC-32 is not the expected one.
pub(super) struct Checksummed<R> {
    data: R,
    expected: Option<u32>,
    hasher: crc32fast::Hasher,
    hashed: u64,
    position: u64,
}

impl<R> Checksummed<R> {
    pub(super) fn new(data: R, expected: Option<u32>) -> Self {
        Self { data, expected, hasher: crc32fast::Hasher::new(), hashed: 0, position: 0 }
    }
}

impl<R: Read> Read for Checksummed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let got = self.data.read(buffer)?;
        let start = self.position;
        self.position += got as u64;
        if let Some(expected) = self.expected.filter(|_| (start..=self.position).contains(&self.hashed)) {
            self.hasher.update(&buffer[(self.hashed - start) as usize..got]);
            self.hashed = self.position;
            if got == 0 && !buffer.is_empty() && self.hasher.clone().finalize() != expected {
                return Err(damage("its data does not match its CRC-32 checksum"));
            }
        }
        Ok(got)
    }
}

impl<R: Seek> Seek for Checksummed<R> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = self.data.seek(to)?;
        Ok(self.position)
    }
}
