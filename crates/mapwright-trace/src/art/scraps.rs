//! The small areas of line art that are no provinces: pockets where lines meet, and the holes in letters.

use super::layout::Layout;
use crate::owners::Sets;

/// Which of the areas that `stand_alone` are scraps. Any of under `pocket` pixels is one.
pub(super) fn find(layout: &Layout, stands_alone: impl Fn(u32) -> bool, pocket: u32) -> Vec<bool> {
    let typical = layout.typical_pixels(layout.all());
    let is_small = |area: u32| stands_alone(area) && layout.pixels(area) < typical / 25;
    let neighbours = |area: u32| layout.neighbours[area as usize].iter().map(|&(other, _)| other);

    // The holes of one word touch each other, and besides only the area that it is written on.
    let mut words = Sets::new(layout.areas.len());
    for area in layout.all().filter(|&area| is_small(area)) {
        neighbours(area).filter(|&other| is_small(other)).for_each(|other| _ = words.join(area, other));
    }
    let mut hosts = vec![Vec::new(); layout.areas.len()];
    for area in layout.all().filter(|&area| is_small(area)) {
        hosts[words.root(area) as usize].extend(neighbours(area).filter(|&other| !is_small(other)));
    }
    for hosts in &mut hosts {
        hosts.sort_unstable();
        hosts.dedup();
    }
    let mut is_scrap: Vec<bool> =
        layout.all().map(|area| stands_alone(area) && layout.pixels(area) < pocket).collect();
    let mut offshore = Vec::new();
    for area in layout.all().filter(|&area| is_small(area)) {
        match hosts[words.root(area) as usize][..] {
            [host] if layout.swatch(host) != layout.swatch(area) => {}
            [host] if layout.frame[host as usize] > 0 => offshore.push(area),
            [_] => is_scrap[area as usize] = true,
            _ => {}
        }
    }
    in_a_row(layout, &offshore).into_iter().for_each(|area| is_scrap[area as usize] = true);
    is_scrap
}

/// In the sea a small area is an islet, unless it stands among three whose tops are level, as those of letters are.
/// The `areas` are in reading order.
fn in_a_row(layout: &Layout, areas: &[u32]) -> Vec<u32> {
    let first = |area: u32| layout.areas[area as usize].first;
    let near = |area: u32, across: u32, down: u32| {
        let start = areas.partition_point(|&other| first(other).y + down < first(area).y);
        let rows =
            areas[start..].iter().copied().take_while(move |&other| first(other).y <= first(area).y + down);
        rows.take(500).filter(move |&other| first(other).x.abs_diff(first(area).x) <= across)
    };
    let size = |area: u32| layout.pixels(area).isqrt() + 2;
    let level = areas.iter().copied().filter(|&area| near(area, 16 * size(area), 1).count() >= 3);
    level.flat_map(|area| near(area, 10 * size(area), 2 * size(area))).collect()
}
