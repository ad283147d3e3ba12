//! Where to cut a level whose roofs hide its ground.

use std::collections::BTreeMap;

use mapwright_ironlark::Walk;

use crate::preview::drawing::figure;
use crate::preview::relief::Tops;

/// The share of the reachable ground that has to be hidden.
const MUCH: f64 = 0.25;

/// A note with the round height that uncovers the most, if much of the reachable ground is hidden.
pub(super) fn advice(Walk { ground, reach, .. }: &Walk, visuals: &Tops) -> Option<String> {
    let body = ground.body();
    let step = [1.0, 0.5, 0.1].into_iter().find(|step| 3.0 * step <= body.height).unwrap_or(0.02);
    // The area that a cut uncovers, by its height in steps.
    let (mut hidden, mut uncovered) = (0.0, BTreeMap::<i64, f64>::new());
    for (patch, _) in ground.patches().filter(|&(_, region)| reach.contains(region)) {
        if visuals.at(patch.min.map(|part| part + patch.size / 2.0)) - patch.height >= body.height {
            let area = patch.size * patch.size;
            hidden += area;
            // Only up to its head is the body sure to have room.
            let [low, high] =
                [0.3, 0.98].map(|share| ((patch.height + share * body.height) / step).floor() as i64);
            (low..high).for_each(|below| *uncovered.entry(below + 1).or_default() += area);
        }
    }
    let share = hidden / reach.area();
    // Stairs make lower cuts a little better, and higher ones show more of what stands on the floor.
    let most = uncovered.values().copied().fold(0.0, f64::max);
    let (&best, _) = uncovered.iter().rfind(|&(_, &area)| area >= 0.97 * most).filter(|_| share >= MUCH)?;
    Some(format!(
        "{:.0}% of the reachable ground lies under a roof or another floor; `--cut {}` takes off what is above that height",
        100.0 * share,
        figure(best as f64 * step)
    ))
}
