//! The ironlark sample.

use mapwright_source::Memory;

/// Its files, by their paths below `docs/samples/ironlark`.
pub(super) fn files() -> crate::Result<Memory> {
    Ok(Memory::new())
}
