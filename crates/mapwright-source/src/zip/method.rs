//! The compression methods.

use std::io::{self, BufReader, Read};

use crate::archive::Window;

pub(super) const STORED: u16 = 0;
const PACKED_BUFFER: u64 = 64 << 10;

pub(super) type Decoder = Box<dyn Read + Send>;

/// All that is needed to unpack an entry from its start.
#[cfg_attr(not(feature = "zip-all-methods"), allow(dead_code, reason = "only LZMA needs the sizes"))]
pub(super) struct Packed {
    pub(super) data: Window,
    pub(super) method: u16,
    pub(super) declared_len: u64,
    pub(super) max_dictionary: usize,
}

impl Packed {
    pub(super) fn decoder(&self) -> io::Result<Decoder> {
        let data = BufReader::with_capacity(self.data.len.min(PACKED_BUFFER) as usize, self.data.clone());
        Ok(match self.method {
            8 => Box::new(flate2::bufread::DeflateDecoder::new(data)),
            #[cfg(feature = "zip-all-methods")]
            9 => Box::new(deflate64::Deflate64Decoder::with_buffer(data)),
            #[cfg(feature = "zip-all-methods")]
            12 => Box::new(bzip2::bufread::BzDecoder::new(data)),
            #[cfg(feature = "zip-all-methods")]
            14 => self.lzma(data)?,
            method => {
                let message = format!("compression method {method} is not supported");
                return Err(io::Error::new(io::ErrorKind::Unsupported, message));
            }
        })
    }

    #[cfg(feature = "zip-all-methods")]
    fn lzma(&self, mut data: BufReader<Window>) -> io::Result<Decoder> {
        let mut header = [0; 9];
        data.read_exact(&mut header).map_err(super::as_damage)?;
        let [_, _, 5, 0, properties, dictionary @ ..] = header else {
            return Err(super::damage("its LZMA header is damaged"));
        };
        let dictionary = u32::from_le_bytes(dictionary).min(self.declared_len.try_into().unwrap_or(u32::MAX));
        if dictionary as usize > self.max_dictionary {
            return Err(crate::error::limit(
                self.max_dictionary as u64,
                "bytes for its dictionary",
                "max_buffer_bytes",
            ));
        }
        let reader =
            lzma_rust2::LzmaReader::new_with_props(data, self.declared_len, properties, dictionary, None);
        Ok(Box::new(reader.map_err(super::as_damage)?))
    }
}
