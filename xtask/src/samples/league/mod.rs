//! The league sample.

use mapwright_source::Memory;

/// Its files, by their paths below `docs/samples/league`.
pub(super) fn files() -> crate::Result<Memory> {
    Ok(Memory::new())
}
