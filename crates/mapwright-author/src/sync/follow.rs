//! Which new colours are provinces that were only recoloured.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::art::{Art, Ground};
use super::clues::Clues;
use super::drawn::{Rgba, shades};
use super::overlap::Overlap;
use super::picture::Picture;
use super::repaint::Repaint;
use super::{Options, Province, Undecided};

/// The share of their joint area at which a new colour is the old province, and below which it is not.
const SAME: f64 = 0.75;
const OTHER: f64 = 0.2;
/// A province that keeps less than one part in so many may have been meant to keep none.
const REMNANT: u32 = 10;
const CERTAIN: u32 = u32::MAX;
/// Past this many pairs, the clues are too few to tell them apart.
const MOST_PAIRS: usize = 1_000_000;

#[derive(Default)]
pub(super) struct Matches {
    /// Each province with its new colour, as the trace counts them.
    pub(super) pairs: Vec<[usize; 2]>,
    pub(super) undecided: Option<Undecided>,
}

/// A province that is gone, a new colour that it may be, and how much speaks for that.
type Candidate = ([usize; 2], u32);

pub(super) fn matches(repaint: &Repaint<'_>, picture: Option<&Picture>, options: &Options) -> Matches {
    let (colors, told) = (repaint.trace.colors(), HashSet::<_>::from_iter(&options.new));
    let gone: Vec<usize> = repaint.gone().collect();
    let new: Vec<usize> = repaint.new_colors().filter(|&new| !told.contains(&colors[new])).collect();
    if new.is_empty() {
        return Matches::default();
    }
    let mut search = Search { gone, new, candidates: Vec::new() };
    if let Some((picture, fit)) = picture.and_then(|picture| Some((picture, picture.fit?))) {
        let overlap = Overlap::new(repaint, picture, fit);
        search.by_remnants(repaint, &overlap);
        search.by_tints(repaint, &overlap, picture.is_ours);
    }
    if search.gone.len().saturating_mul(search.new.len()) > MOST_PAIRS {
        return Matches { pairs: Vec::new(), undecided: Some(undecided(repaint, search.gone, search.new)) };
    }
    search.by_clues(repaint, picture);

    let (pairs, left) = settle(search.candidates);
    let [gone, new] = [0, 1].map(|side| BTreeSet::from_iter(left.iter().map(|(pair, _)| pair[side])));
    Matches { pairs, undecided: (!left.is_empty()).then(|| undecided(repaint, gone, new)) }
}

/// The pairs of which a picture in mapwright's tints leaves no doubt.
pub(super) fn certain(repaint: &Repaint<'_>, picture: &Picture) -> Vec<[usize; 2]> {
    let mut search = Search {
        gone: repaint.gone().collect(),
        new: repaint.new_colors().collect(),
        candidates: Vec::new(),
    };
    if let Some(fit) = picture.fit {
        search.by_tints(repaint, &Overlap::new(repaint, picture, fit), picture.is_ours);
    }
    settle(search.candidates).0
}

/// The provinces and colours that are still to be looked at, and what has been found.
struct Search {
    gone: Vec<usize>,
    new: Vec<usize>,
    candidates: Vec<Candidate>,
}

impl Search {
    /// A fill can miss an islet or a few pixels. Only the author knows whether those are meant to be the province.
    fn by_remnants(&mut self, repaint: &Repaint<'_>, overlap: &Overlap) {
        let (colors, mut by_tint) = (repaint.trace.colors(), HashMap::<Rgba, Vec<usize>>::new());
        (0..repaint.listed).for_each(|old| by_tint.entry(shades(colors[old])[0]).or_default().push(old));
        let pixels = |province: usize| repaint.trace.provinces()[province].as_ref().map(|area| area.pixels);
        for &new in &self.new {
            for alike in overlap.under(new - repaint.listed).filter_map(|shade| by_tint.get(&shade)) {
                if let [old] = alike[..]
                    && pixels(old).zip(pixels(new)).is_some_and(|(left, filled)| left < filled / REMNANT)
                    && overlap.shares(shades(colors[old]), new - repaint.listed)[1] >= SAME
                {
                    self.candidates.push(([old, new], 0));
                }
            }
        }
    }

    /// Deals with each province that the picture shows.
    fn by_tints(&mut self, repaint: &Repaint<'_>, overlap: &Overlap, is_untouched: bool) {
        let shades = |province: usize| shades(repaint.trace.colors()[province]);
        let mut by_mark: HashMap<Rgba, Vec<usize>> = HashMap::new();
        self.gone.retain(|&gone| {
            overlap.mark(shades(gone)).map(|mark| by_mark.entry(mark).or_default().push(gone)).is_none()
        });
        for &new in &self.new {
            for alike in overlap.under(new - repaint.listed).filter_map(|shade| by_mark.get(&shade)) {
                for &gone in alike {
                    match overlap.shares(shades(gone), new - repaint.listed) {
                        [_, joint] if joint >= SAME && alike.len() == 1 => {
                            self.candidates.push(([gone, new], CERTAIN))
                        }
                        [own, joint] if joint >= OTHER || own >= SAME && alike.len() > 1 => {
                            self.candidates.push(([gone, new], 0))
                        }
                        _ => {}
                    }
                }
            }
        }
        // The others were gone when it was drawn, or had their colours changed in the manifest alone.
        if is_untouched {
            self.new.retain(|&new| overlap.shares(shades(new), new - repaint.listed)[0] >= SAME);
        }
    }

    fn by_clues(&mut self, repaint: &Repaint<'_>, picture: Option<&Picture>) {
        if self.gone.is_empty() || self.new.is_empty() {
            return;
        }
        let art = match picture.filter(|picture| picture.has_size_of(&repaint.trace)) {
            Some(picture) => Art::new(repaint, &picture.image),
            None => Art { ground: vec![Ground::Unknown; repaint.new_colors().len()], has_erased_land: false },
        };
        let clues = Clues::new(repaint, art);
        let pairs = self.gone.iter().flat_map(|&gone| self.new.iter().map(move |&new| [gone, new]));
        self.candidates.extend(pairs.filter_map(|[gone, new]| Some(([gone, new], clues.weigh(gone, new)?))));
    }
}

/// Takes each pair that outweighs all others of both its ends, until there is none. Gives those and the rest.
fn settle(mut candidates: Vec<Candidate>) -> (Vec<[usize; 2]>, Vec<Candidate>) {
    let mut pairs = Vec::new();
    loop {
        // For each end, its greatest weight and how many pairs have that.
        let mut best: HashMap<usize, (u32, usize)> = HashMap::new();
        for (end, weight) in candidates.iter().flat_map(|&(ends, weight)| ends.map(|end| (end, weight))) {
            let (most, ties) = best.entry(end).or_default();
            if weight >= *most {
                (*most, *ties) = (weight, if weight == *most { *ties + 1 } else { 1 });
            }
        }
        let is_clear =
            |(ends, weight): &&Candidate| *weight > 0 && ends.iter().all(|end| best[end] == (*weight, 1));
        let clear: Vec<[usize; 2]> = candidates.iter().filter(is_clear).map(|&(ends, _)| ends).collect();
        if clear.is_empty() {
            return (pairs, candidates);
        }
        let taken: HashSet<usize> = clear.iter().flatten().copied().collect();
        candidates.retain(|(ends, _)| !ends.iter().any(|end| taken.contains(end)));
        pairs.extend(clear);
    }
}

fn undecided<I: IntoIterator<Item = usize>>(repaint: &Repaint<'_>, gone: I, new: I) -> Undecided {
    let (colors, areas) = (repaint.trace.colors(), repaint.trace.provinces());
    let place = |new: usize| areas[new].as_ref().map(|area| (colors[new], [area.anchor.x, area.anchor.y]));
    Undecided {
        provinces: gone
            .into_iter()
            .map(|gone| Province::new(&repaint.manifest.locations[gone], colors[gone]))
            .collect(),
        colors: new.into_iter().filter_map(place).collect(),
    }
}
