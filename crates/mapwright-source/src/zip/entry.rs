use zip::read::ZipFileEntry;

/// Code page 437 from byte 128 on. The `zip` crate would guess UTF-8 first.
const CP437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
                     └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";
const UTF8_FLAG: u16 = 1 << 11;
const UNIX_TYPE: u32 = 0o170_000;
const UNIX_LINK: u32 = 0o120_000;

/// One record of a zip's central directory, as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ZipEntry {
    /// The name as the format defines it: UTF-8 where the entry says so, else code page 437.
    /// It is not tidied, so it may be absolute or hold `..`.
    pub name: String,
    /// The name read as UTF-8, where it is valid as that but the entry does not say so.
    pub unflagged_name: Option<String>,
    /// The compression method: 0 is stored, 8 is deflate.
    pub method: u16,
    /// Whether it needs a password.
    pub is_encrypted: bool,
    /// Whether its attributes make it a symbolic link, whatever system wrote them.
    pub is_link: bool,
    /// The unpacked length that it declares, which may be false.
    pub declared_len: u64,
    pub(super) packed_len: u64,
    pub(super) header_start: u64,
    pub(super) crc: u32,
}

impl ZipEntry {
    pub(super) fn new(record: &ZipFileEntry<'_>) -> Self {
        let raw = record.name_raw();
        let (name, unflagged_name) = if record.flags().as_u16() & UTF8_FLAG != 0 || raw.is_ascii() {
            (String::from_utf8_lossy(raw).into_owned(), None)
        } else {
            (from_cp437(raw), str::from_utf8(raw).ok().map(String::from))
        };
        #[allow(deprecated, reason = "nothing else gives the number of a method that is not compiled in")]
        let method = record.compression().to_u16();
        Self {
            name,
            unflagged_name,
            method,
            is_encrypted: record.encrypted(),
            is_link: (record.external_attributes() >> 16) & UNIX_TYPE == UNIX_LINK,
            declared_len: record.size(),
            packed_len: record.compressed_size(),
            header_start: record.header_start(),
            crc: record.crc32(),
        }
    }

    /// Whether the name ends in a separator.
    pub fn is_folder(&self) -> bool {
        self.name.ends_with(['/', '\\'])
    }
}

fn from_cp437(raw: &[u8]) -> String {
    let high: Vec<char> = CP437.chars().collect();
    raw.iter()
        .map(|&byte| if byte.is_ascii() { byte.into() } else { high[usize::from(byte - 128)] })
        .collect()
}
