//! Undo and redo. A step fits only the very bytes that it left, so it can overwrite nobody's change.

use std::collections::VecDeque;

use mapwright::author::fix::Fixed;
use xxhash_rust::xxh3::xxh3_128;

/// The oldest steps are forgotten past either of these.
const MOST_STEPS: usize = 10_000;
const MOST_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Way {
    Back,
    Forward,
}

#[derive(Default)]
pub(crate) struct History {
    steps: VecDeque<Step>,
}

pub(crate) struct Step {
    tab: u64,
    is_undone: bool,
    pub(crate) label: String,
    pub(crate) patches: Vec<Patch>,
}

/// The stretch of a file that differs between its two sides: before the step, and after it.
pub(crate) struct Patch {
    pub(crate) file: String,
    start: usize,
    stretches: [Vec<u8>; 2],
    /// Of the whole file, if it exists.
    hashes: [Option<u128>; 2],
}

impl History {
    pub(crate) fn push(&mut self, tab: u64, label: String, fixed: &Fixed) {
        self.steps.retain(|step| step.tab != tab || !step.is_undone);
        let patches =
            fixed.files.iter().map(|(file, after)| Patch::new(file, fixed.originals.get(file), after));
        self.steps.push_back(Step { tab, is_undone: false, label, patches: patches.collect() });
        let mut bytes = 0;
        let fits = |step: &&Step| {
            bytes += step.patches.iter().flat_map(|patch| &patch.stretches).map(Vec::len).sum::<usize>();
            bytes <= MOST_BYTES
        };
        let kept = self.steps.iter().rev().take(MOST_STEPS).take_while(fits).count();
        self.steps.drain(..self.steps.len() - kept.max(1));
    }

    fn place(&self, tab: u64, way: Way) -> Option<usize> {
        match way {
            Way::Back => self.steps.iter().rposition(|step| step.tab == tab && !step.is_undone),
            Way::Forward => self.steps.iter().position(|step| step.tab == tab && step.is_undone),
        }
    }

    pub(crate) fn next(&self, tab: u64, way: Way) -> Option<&Step> {
        Some(&self.steps[self.place(tab, way)?])
    }

    pub(crate) fn label(&self, tab: u64, way: Way) -> Option<&str> {
        Some(&self.next(tab, way)?.label)
    }

    /// Notes that the [next](Self::next) step has been taken.
    pub(crate) fn advance(&mut self, tab: u64, way: Way) {
        if let Some(place) = self.place(tab, way) {
            self.steps[place].is_undone = way == Way::Back;
        }
    }
}

impl Patch {
    fn new(file: &str, before: Option<&[u8]>, after: &[u8]) -> Self {
        let old = before.unwrap_or_default();
        let start = old.iter().zip(after).take_while(|(a, b)| a == b).count();
        let end =
            old[start..].iter().rev().zip(after[start..].iter().rev()).take_while(|(a, b)| a == b).count();
        Self {
            file: file.to_owned(),
            start,
            stretches: [old, after].map(|bytes| bytes[start..bytes.len() - end].to_vec()),
            hashes: [before, Some(after)].map(|bytes| bytes.map(xxh3_128)),
        }
    }

    /// Whether the file is as the step needs it. `None` is a file that does not exist.
    pub(crate) fn fits(&self, held: Option<&[u8]>, way: Way) -> bool {
        held.map(xxh3_128) == self.hashes[usize::from(way == Way::Back)]
    }

    /// What becomes of a file that [fits](Self::fits).
    pub(crate) fn apply(&self, held: &[u8], way: Way) -> Option<Vec<u8>> {
        let (from, to) = if way == Way::Back { (1, 0) } else { (0, 1) };
        self.hashes[to]?;
        Some(
            [&held[..self.start], &self.stretches[to], &held[self.start + self.stretches[from].len()..]]
                .concat(),
        )
    }
}
