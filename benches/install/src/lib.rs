//! A League install of the size of the Rift's archive: 2.5 GB in 28,000 entries, most of it a hole in the file.

pub mod map;

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use mapwright_testkit::league::path_hash;

const ARCHIVE_LEN: u64 = 2_500_000_000;
const ENTRIES: usize = 28_000;
const HEADER_LEN: usize = 272;
const ROW_LEN: usize = 32;

/// Writes the install into `folder`, and gives the path of its archive.
pub fn write(folder: &Path) -> io::Result<PathBuf> {
    let path = folder.join("DATA/FINAL/Maps/Shipping/Map11.wad.client");
    fs::create_dir_all(folder.join("DATA/FINAL/Maps/Shipping"))?;
    let (mut file, mut rows) = (File::create(&path)?, Vec::new());
    let mut offset = file.seek(SeekFrom::Start((HEADER_LEN + ENTRIES * ROW_LEN) as u64))?;
    let textures = (0..map::TEXTURES).map(|number| (map::texture_path(number), map::texture(number)));
    let own = [
        (map::SKINS, map::skins()),
        (map::BIN, map::bin(1.0)),
        (map::GEOMETRY, map::geometry()),
        (map::GRID, map::grid()),
    ];
    for (name, bytes) in own.map(|(name, bytes)| (name.to_owned(), bytes)).into_iter().chain(textures) {
        let packed = zstd::encode_all(&bytes[..], 3)?;
        file.write_all(&packed)?;
        rows.push((path_hash(&name), [offset, packed.len() as u64, bytes.len() as u64], 3_u8));
        offset += packed.len() as u64;
    }
    let len = (ARCHIVE_LEN - offset) / (ENTRIES - rows.len()) as u64;
    for number in 0..(ENTRIES - rows.len()) as u64 {
        rows.push((path_hash(&format!("assets/other/{number}")), [offset + number * len, len, len], 0));
    }
    rows.sort_unstable();

    let mut table = [&b"RW\x03\x04"[..], &[0; 264], &(ENTRIES as u32).to_le_bytes()].concat();
    for (hash, numbers, kind) in rows {
        table.extend(hash.to_le_bytes());
        table.extend(numbers.iter().flat_map(|number| (*number as u32).to_le_bytes()));
        table.extend([kind, 0, 0, 0].into_iter().chain(hash.to_le_bytes()));
    }
    file.set_len(ARCHIVE_LEN)?;
    file.rewind()?;
    file.write_all(&table).map(|()| path)
}
