//! Work that is shared among threads where that pays. Results always come back in order.

use std::ops::Range;

#[cfg(feature = "parallel")]
use rayon::prelude::*;

use crate::Options;

/// With fewer runs than this, or fewer pixels, starting threads costs more than they save.
const RUNS_WORTH_THREADS: usize = 30_000;
const PIXELS_WORTH_THREADS: u64 = 1 << 20;
/// Parts that a list is cut into, so that threads finish close together.
const PARTS: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Threads {
    many: bool,
}

impl Threads {
    pub(crate) const ONE: Self = Self { many: false };

    pub(crate) const MANY: Self = Self { many: cfg!(feature = "parallel") };

    pub(crate) fn new(options: &Options) -> Self {
        Self { many: cfg!(feature = "parallel") && !options.single_thread }
    }

    pub(crate) fn for_runs(self, runs: usize) -> Self {
        Self { many: self.many && runs >= RUNS_WORTH_THREADS }
    }

    /// Whether a second thread pays for decoding that many pixels.
    pub(crate) fn for_pixels(self, pixels: u64) -> bool {
        let pays = self.many && pixels >= PIXELS_WORTH_THREADS;
        #[cfg(feature = "parallel")]
        let pays = pays && rayon::current_num_threads() > 1;
        pays
    }

    pub(crate) fn join<A: Send, B: Send>(
        self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        #[cfg(feature = "parallel")]
        if self.many {
            return rayon::join(first, second);
        }
        (first(), second())
    }

    /// Cuts `0..len` into parts, and gives what `work` makes of each.
    pub(crate) fn split<T: Send>(self, len: usize, work: impl Fn(Range<usize>) -> T + Sync) -> Vec<T> {
        let size = if self.many { len.div_ceil(PARTS) } else { len }.max(1);
        let part = |index: usize| work(index * size..len.min((index + 1) * size));
        let parts = 0..len.div_ceil(size);
        #[cfg(feature = "parallel")]
        if self.many {
            return parts.into_par_iter().with_max_len(1).map(part).collect();
        }
        parts.map(part).collect()
    }
}
