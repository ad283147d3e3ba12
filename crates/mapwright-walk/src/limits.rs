use mapwright_core::LimitError;

/// How much a level may cost. One that would pass a limit is looked at more coarsely, and refused only if that
/// does not help.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Tiles in the box around the level. Default: 1 million, which is 1.4 km² before they grow.
    pub max_tiles: u64,
    /// Cells near walls and ledges. Default: 8 million, which is 180,000 m² before they grow.
    pub max_cells: u64,
    /// Bytes that are held at once. Default: 320 MiB.
    pub max_bytes: u64,
    /// Steps of a few nanoseconds each. A triangle takes 8 or more. Default: 1,000 million.
    pub max_steps: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_tiles: 1_000_000, max_cells: 8_000_000, max_bytes: 320 << 20, max_steps: 1_000_000_000 }
    }
}

/// What the attempts at one level have spent.
pub(crate) struct Budget<'a> {
    limits: &'a Limits,
    pub steps: u64,
    last_step: u64,
    bytes: u64,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(limits: &'a Limits) -> Self {
        Self { limits, steps: 0, last_step: 0, bytes: 0 }
    }

    /// Starts an attempt, which may take half of the steps that are left. Fails if it needs more at the `least`.
    pub(crate) fn begin(&mut self, least: u64) -> Result<(), LimitError> {
        self.last_step = self.steps + self.limits.max_steps.saturating_sub(self.steps) / 2;
        self.bytes = 0;
        if self.steps.saturating_add(least) > self.last_step { Err(self.out_of_steps()) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) -> Result<(), LimitError> {
        self.steps += steps as u64;
        if self.steps > self.last_step { Err(self.out_of_steps()) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn hold(&mut self, bytes: usize) -> Result<(), LimitError> {
        self.bytes += bytes as u64;
        // Everything that is held is counted in 32 bits.
        if self.bytes > self.limits.max_bytes.min(u32::MAX.into()) {
            return Err(LimitError::new(self.limits.max_bytes, "bytes to find the ground").named("max_bytes"));
        }
        Ok(())
    }

    pub(crate) fn release(&mut self, bytes: usize) {
        self.bytes -= bytes as u64;
    }

    pub(crate) fn allow_cells(&self, cells: u64) -> Result<(), LimitError> {
        if cells > self.limits.max_cells.min(1 << 30) {
            return Err(
                LimitError::new(self.limits.max_cells, "cells near walls and ledges").named("max_cells")
            );
        }
        Ok(())
    }

    #[cold]
    fn out_of_steps(&self) -> LimitError {
        LimitError::new(self.limits.max_steps, "steps to find the ground").named("max_steps")
    }
}
