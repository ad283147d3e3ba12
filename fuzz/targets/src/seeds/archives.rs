use std::io::Cursor;

use image::ImageFormat;
use sevenz_rust2::encoder_options::Lzma2Options;
use sevenz_rust2::{ArchiveEntry, ArchiveWriter, EncoderConfiguration, EncoderMethod, SourceReader};
use zip::CompressionMethod;

use super::coilbox::small_map;
use crate::archives::zipped;

pub(crate) fn zips() -> Vec<Vec<u8>> {
    let flat = small_map(ImageFormat::Png);
    let in_folder = flat.iter().map(|(name, bytes)| (format!("hälves/{name}"), bytes)).collect();
    [zipped(&flat, CompressionMethod::Stored), zipped(&in_folder, CompressionMethod::Deflated)]
        .map(Option::unwrap)
        .into()
}

pub(crate) fn sevenzs() -> Vec<Vec<u8>> {
    let methods: [Vec<EncoderConfiguration>; 4] = [
        vec![EncoderMethod::COPY.into()],
        vec![EncoderMethod::LZMA.into()],
        vec![Lzma2Options::from_level(0).into()],
        vec![Lzma2Options::from_level(0).into(), EncoderMethod::BCJ_X86_FILTER.into()],
    ];
    // A header of one short name is stored as it is, and one of many is packed.
    methods.iter().flat_map(|method| [1, 12].map(|files| sevenz(method.clone(), files))).collect()
}

fn sevenz(methods: Vec<EncoderConfiguration>, files: usize) -> Vec<u8> {
    let mut writer = ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    writer.set_content_methods(methods);
    let entries = (0..files).map(|number| ArchiveEntry::new_file(&format!("m/{number}"))).collect();
    let contents = (0..files).map(|_| SourceReader::new(b"return { name = 'Tides' }".as_slice())).collect();
    writer.push_archive_entries(entries, contents).unwrap();
    writer.finish().unwrap().into_inner()
}
