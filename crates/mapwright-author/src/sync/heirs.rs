//! Which province of the old image each area of a new drawing carries on.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use mapwright_trace::{Bounds, Pixel, Trace};

use crate::new::artwork;

/// For each province of `new`, the one of `old` that lay there, if its colour is gone. The first `own` have colours that
/// the author chose, and must cover most of it. Of the others, the larger part of one that was split will do.
pub(super) fn find(old: &Trace, new: &Trace, own: usize) -> Vec<Option<usize>> {
    let painted = &new.colors()[..own];
    let is_free: Vec<bool> = old.colors().iter().map(|color| painted.binary_search(color).is_err()).collect();
    let mut is_taken = vec![false; new.colors().len()];
    old.colors()
        .iter()
        .filter_map(|color| painted.binary_search(color).ok())
        .for_each(|area| is_taken[area] = true);

    let is_scaled = new.width() != old.width()
        && artwork::is_enlarged([new.width(), new.height()], [old.width(), old.height()]);
    let (scale, [across, down]) = if is_scaled {
        (f64::from(old.width()) / f64::from(new.width()), [0; 2])
    } else {
        (1.0, shift(old, new))
    };
    let back = |at: u32, by: i64| u32::try_from((f64::from(at) * scale) as i64 - by).ok();
    let mut overlaps = BTreeMap::<(usize, usize), f64>::new();
    for (y, run) in (0..new.height()).flat_map(|y| new.row(y).map(move |run| (y, run))) {
        let Some(area) = run.owner.map(|owner| owner.index()).filter(|&area| !is_taken[area]) else {
            continue;
        };
        for x in run.columns.clone().step_by(4) {
            let under = back(x, across).zip(back(y, down)).and_then(|(x, y)| old.owner_at(Pixel { x, y }));
            if let Some(province) = under.map(|owner| owner.index()).filter(|&province| is_free[province]) {
                *overlaps.entry((area, province)).or_default() += f64::from((run.columns.end - x).min(4));
            }
        }
    }
    let pixels = |trace: &Trace, index: usize| {
        trace.provinces()[index].as_ref().map_or(0.0, |it| f64::from(it.pixels))
    };
    let mut overlaps: Vec<_> = overlaps.into_iter().collect();
    overlaps.retain(|&((area, province), shared)| {
        let (now, then) = (pixels(new, area), pixels(old, province) / (scale * scale));
        if area < own { shared >= 0.75 * (now + then - shared) } else { 3.0 * shared >= 2.0 * now.min(then) }
    });
    overlaps.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (mut heirs, mut is_free) = (vec![None; new.colors().len()], is_free);
    for ((area, province), _) in overlaps {
        if heirs[area].is_none() && std::mem::take(&mut is_free[province]) {
            heirs[area] = Some(province);
        }
    }
    heirs
}

/// How far the land has moved: as far as most provinces that have kept their size.
fn shift(old: &Trace, new: &Trace) -> [i64; 2] {
    let mut by_size = HashMap::<[u32; 3], Vec<Bounds>>::new();
    let size = |bounds: Bounds, pixels: u32| [bounds.width, bounds.height, pixels / 16];
    for province in old.provinces().iter().flatten() {
        by_size.entry(size(province.bounds, province.pixels)).or_default().push(province.bounds);
    }
    let mut votes = BTreeMap::from([([0; 2], 1)]);
    for province in new.provinces().iter().flatten() {
        let Bounds { x, y, .. } = province.bounds;
        for was in by_size.get(&size(province.bounds, province.pixels)).into_iter().flatten().take(64) {
            *votes.entry([i64::from(x) - i64::from(was.x), i64::from(y) - i64::from(was.y)]).or_insert(0) +=
                1;
        }
    }
    let most =
        votes.into_iter().max_by_key(|&([across, down], count)| (count, Reverse(across.abs() + down.abs())));
    most.map_or([0; 2], |(shift, _)| shift)
}
