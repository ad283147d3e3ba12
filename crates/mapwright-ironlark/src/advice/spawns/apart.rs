//! Spawn points between which no body can get, in either direction.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use mapwright_walk::Ground;

use crate::Error;
use crate::probe::Steps;

/// The spawn points of each region that has any, from the region with the most of them and then with the most ground.
pub(super) fn by_region(
    ground: &Ground,
    regions: impl Iterator<Item = (usize, usize)>,
) -> Vec<(usize, Vec<usize>)> {
    let mut points = BTreeMap::<usize, Vec<usize>>::new();
    regions.for_each(|(point, region)| points.entry(region).or_default().push(point));
    let mut groups: Vec<_> = points.into_iter().collect();
    groups.sort_by_key(|(region, points)| {
        (Reverse((points.len(), ground.regions()[*region].area as u64)), points[0])
    });
    groups
}

/// Each point that is cut off, with one that it is cut off from. Of two groups, the later is the one to blame.
pub(super) fn cut_off(
    ground: &Ground,
    groups: &[(usize, Vec<usize>)],
    steps: &Steps,
) -> Result<BTreeMap<usize, usize>, Error> {
    let (mut left, mut blamed): (Vec<_>, _) = (groups.iter().rev().collect(), BTreeMap::new());
    while let Some((region, points)) = left.pop().filter(|_| !left.is_empty()) {
        steps.spend(ground.regions().len())?;
        let (from, to) = (ground.reach([*region]), ground.leading_to([*region]));
        for (_, others) in left.extract_if(.., |(other, _)| !from.contains(*other) && !to.contains(*other)) {
            blamed.extend(others.iter().map(|&other| (other, points[0])));
        }
    }
    Ok(blamed)
}
