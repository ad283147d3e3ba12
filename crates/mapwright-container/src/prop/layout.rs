//! How far a value runs, told from its first bytes alone.

use super::kind::{Dialect, Kind};
use crate::cursor::Cursor;

/// The size of the value at the start of `bytes`, which may be more than there are. `wide` is the width of
/// a hash, bare or in an option.
#[inline(always)]
pub(super) fn size(bytes: &[u8], kind: Kind, dialect: Dialect, wide: bool) -> Option<usize> {
    let after = |header: usize| {
        let size = u32::from_le_bytes(*bytes.get(header..)?.first_chunk()?);
        (size as usize).checked_add(header + 4)
    };
    match kind {
        Kind::String => Some(2 + usize::from(u16::from_le_bytes(*bytes.first_chunk()?))),
        Kind::Hash if wide => Some(8),
        Kind::List | Kind::List2 => after(1),
        Kind::Map => after(2),
        Kind::Pointer if bytes.starts_with(&[0; 4]) => Some(4),
        Kind::Pointer | Kind::Embed => after(4),
        Kind::Option => option_size(bytes, dialect, wide),
        _ => Some(kind.least_size()),
    }
}

fn option_size(bytes: &[u8], dialect: Dialect, wide: bool) -> Option<usize> {
    let (&[item, present], rest) = bytes.split_first_chunk()?;
    let item = dialect.kind_of(item).filter(|item| !item.is_collection())?;
    if present == 0 { Some(2) } else { size(rest, item, dialect, wide)?.checked_add(2) }
}

/// Steps over the next value, and gives its bytes.
#[inline(always)]
pub(super) fn take<'a>(
    cursor: &mut Cursor<'a>,
    kind: Kind,
    dialect: Dialect,
    wide: bool,
) -> Option<Cursor<'a>> {
    cursor.region(size(cursor.rest(), kind, dialect, wide)?, "a value").ok()
}

/// Whether the value at the start of `bytes` is a hash or an option that holds one.
#[inline]
pub(super) fn has_own_hash(bytes: &[u8], kind: Kind) -> bool {
    const HASH: u8 = Kind::Hash as u8;
    kind == Kind::Hash || kind == Kind::Option && matches!(bytes, [HASH, 1..=255, ..])
}
