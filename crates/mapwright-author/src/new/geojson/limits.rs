//! What one GeoJSON file may cost.

use mapwright_core::LimitError;

pub(super) const BYTES: Limit = Limit(128 << 20, "bytes of GeoJSON");
pub(super) const FEATURES: Limit = Limit(500_000, "features with a polygon");
pub(super) const PROPERTIES: Limit = Limit(10_000, "different properties");
pub(super) const DEPTH: Limit = Limit(8, "collections inside one another");
/// A ring counts as four more, for its own memory.
pub(super) const POSITIONS: Limit = Limit(5_000_000, "positions");
pub(super) const PIXELS: Limit = Limit(1 << 26, "pixels to paint GeoJSON on");
pub(super) const OUTLINE: Limit = Limit(30_000_000, "pixels of outline");
/// Each is a few nanoseconds.
pub(super) const STEPS: Limit = Limit(1_000_000_000, "steps to paint regions that overlap or crowd together");

#[derive(Clone, Copy)]
pub(super) struct Limit(u64, &'static str);

impl Limit {
    pub(super) fn admit(self, amount: usize) -> Result<(), LimitError> {
        Budget::new(self).spend(amount)
    }
}

/// A limit that is used up bit by bit.
pub(super) struct Budget {
    limit: Limit,
    spent: u64,
}

impl Budget {
    pub(super) fn new(limit: Limit) -> Self {
        Self { limit, spent: 0 }
    }

    pub(super) fn spend(&mut self, amount: usize) -> Result<(), LimitError> {
        let Limit(most, unit) = self.limit;
        self.spent = self.spent.saturating_add(amount as u64);
        if self.spent <= most { Ok(()) } else { Err(LimitError::new(most, unit)) }
    }
}
