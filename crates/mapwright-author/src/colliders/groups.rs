//! Sets of things that belong together.

use std::collections::HashMap;

use petgraph::unionfind::UnionFind;

use super::geometry::{Aabb, steps};

pub(super) struct Groups(UnionFind<usize>);

impl Groups {
    pub(super) fn new(count: usize) -> Self {
        Self(UnionFind::new(count))
    }

    pub(super) fn join(&mut self, a: usize, b: usize) {
        self.0.union(a, b);
    }

    /// The places in `members`, by group, in the order of each group's first.
    pub(super) fn sort(mut self, members: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
        let (mut numbers, mut sorted) = (vec![None; self.0.len()], Vec::new());
        for (place, member) in members.enumerate() {
            let number = *numbers[self.0.find_mut(member)].get_or_insert_with(|| {
                sorted.push(Vec::new());
                sorted.len() - 1
            });
            sorted[number].push(place);
        }
        sorted
    }
}

/// Among things smaller than `size`, those that lie side by side over a stretch three times as long.
/// One brick is clutter, and a wall of them is not.
pub(super) fn crowds(things: &[Aabb], size: f64) -> Vec<Vec<usize>> {
    let (mut groups, mut cells) = (Groups::new(things.len()), HashMap::new());
    for (index, thing) in things.iter().enumerate() {
        let Aabb { min, max } = thing.grown(size / 16.0);
        let along = |axis: usize| steps(min[axis], size / 2.0)..=steps(max[axis], size / 2.0);
        for cell in along(0).flat_map(|x| along(1).flat_map(move |y| along(2).map(move |z| [x, y, z]))) {
            groups.join(index, *cells.entry(cell).or_insert(index));
        }
    }
    let mut crowds = groups.sort(0..things.len());
    crowds.retain(|crowd| Aabb::around(crowd.iter().map(|&it| things[it].centre())).extent() > 2.0 * size);
    crowds
}
