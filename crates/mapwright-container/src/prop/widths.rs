//! Which hashes take 8 bytes. No file records it, so each sized region is settled by finding widths under
//! which its content ends at its size. Where none do, the answer is 4, and verifying reports the misfit.

use super::kind::{Dialect, Kind};
use super::layout::{has_own_hash, size};

const DIALECT: Dialect = Dialect::WideHashes;

/// The search may step over each field this many times.
const STEPS_PER_FIELD: usize = 64;

/// The widths of a structure's own hash fields, in order: a set bit for 8 bytes. Hashes past the 64th are as
/// wide as that one.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Widths(i64);

impl Widths {
    #[inline(always)]
    pub(super) fn of_fields(fields: &[u8], count: u16, dialect: Dialect) -> Self {
        if dialect == DIALECT { Self::search(fields, count) } else { Self(0) }
    }

    /// Whether the field whose value starts at `bytes` is a wide hash. Call it once for each field.
    #[inline(always)]
    pub(super) fn next(&mut self, bytes: &[u8], kind: Kind) -> bool {
        if self.0 == 0 || !has_own_hash(bytes, kind) {
            return false;
        }
        let wide = self.0 & 1 != 0;
        self.0 >>= 1;
        wide
    }

    #[inline(never)]
    fn search(fields: &[u8], count: u16) -> Self {
        let mut steps = STEPS_PER_FIELD * usize::from(count).min(fields.len() / 5);
        Self(settle(fields, count, 0, None, &mut steps).unwrap_or(0))
    }
}

/// The bits from `settled` up under which `count` fields fill `bytes`. `fixed` is the width of the next hash,
/// once it is chosen.
fn settle(
    mut bytes: &[u8],
    count: u16,
    mut settled: u32,
    mut fixed: Option<bool>,
    steps: &mut usize,
) -> Option<i64> {
    for left in (1..=count).rev() {
        *steps = steps.checked_sub(1)?;
        let (&[.., kind], value) = bytes.split_first_chunk::<5>()?;
        let kind = DIALECT.kind_of(kind)?;
        let mut wide = false;
        if has_own_hash(value, kind) {
            let Some(chosen) = fixed else {
                let narrow = settle(bytes, left, settled, Some(false), steps);
                return narrow
                    .or_else(|| Some(settle(bytes, left, settled, Some(true), steps)? | 1 << settled));
            };
            wide = chosen;
            if settled < i64::BITS - 1 {
                (settled, fixed) = (settled + 1, None);
            }
        }
        bytes = value.get(size(value, kind, DIALECT, wide)?..)?;
    }
    bytes.is_empty().then_some(0)
}

/// Whether the `count` items of a list are wide hashes.
#[inline(always)]
pub(super) fn of_items(items: &[u8], count: usize, kind: Kind, dialect: Dialect) -> bool {
    dialect == DIALECT && kind == Kind::Hash && items.len() as u64 == 8 * count as u64
}

/// Whether the keys and the values of a map are wide hashes. `None` when either one could be.
pub(super) fn of_entries(
    entries: &[u8],
    count: usize,
    kinds: [Kind; 2],
    dialect: Dialect,
) -> Option<[bool; 2]> {
    let hashes = kinds.map(|kind| kind == Kind::Hash);
    if dialect != DIALECT || hashes == [false; 2] {
        return Some([false; 2]);
    }
    if hashes == [true; 2] && count > 0 && entries.len() as u64 == 12 * count as u64 {
        return None;
    }
    let fits = |wide: [bool; 2]| {
        let rest = (0..count)
            .flat_map(|_| [0, 1])
            .try_fold(entries, |rest, half| rest.get(size(rest, kinds[half], DIALECT, wide[half])?..));
        rest.is_some_and(<[u8]>::is_empty)
    };
    Some(if !fits([false; 2]) && fits(hashes) { hashes } else { [false; 2] })
}
