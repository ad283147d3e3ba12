//! Checksums made right again, so that a mutation reaches the code behind them.

/// Anything but a PNG comes back as it is.
pub(crate) fn correct_png(file: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    if !file.starts_with(b"\x89PNG") {
        return file;
    }
    let mut at = 8;
    while let Some(&len) = file.get(at..).and_then(<[u8]>::first_chunk) {
        let end = at + 8 + u32::from_be_bytes(len) as usize;
        if end + 4 > file.len() {
            break;
        }
        let sum = crc32fast::hash(&file[at + 4..end]);
        file[end..end + 4].copy_from_slice(&sum.to_be_bytes());
        at = end + 4;
    }
    file
}

/// The first 32 bytes hold the sum of their own last 20, and the place, length and sum of the header.
pub(crate) fn correct_sevenz(file: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    let Some((start, rest)) = file.split_first_chunk_mut::<32>() else { return file };
    let number = |at: usize| u64::from_le_bytes(start[at..at + 8].try_into().unwrap()) as usize;
    if let Some(header) = rest.get(number(12)..).and_then(|from| from.get(..number(20))) {
        start[28..].copy_from_slice(&crc32fast::hash(header).to_le_bytes());
    }
    let sum = crc32fast::hash(&start[12..]);
    start[8..12].copy_from_slice(&sum.to_le_bytes());
    file
}
