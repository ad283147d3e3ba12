//! A tree of boxes that finds the items near a line.

use std::array::from_fn;

use mapwright_gltf::Matrix;

use crate::Bounds;

/// Items in a box of the lowest level, and boxes in one of each level above.
const FAN: usize = 8;
/// The share by which boxes grow, so that rounding never loses an item.
const SLACK: f64 = 1e-6;

#[derive(Clone, Copy)]
pub(super) struct Cuboid {
    min: [f32; 3],
    max: [f32; 3],
}

impl Cuboid {
    const EMPTY: Self = Self { min: [f32::MAX; 3], max: [f32::MIN; 3] };

    #[inline(always)]
    pub(super) fn around([a, b, c]: [[f32; 3]; 3]) -> Self {
        Self { min: a, max: a }.union(Self { min: b, max: b }).union(Self { min: c, max: c })
    }

    /// A box in world space without its height, which no vertical asks about.
    pub(super) fn from_above(Bounds { min, max }: Bounds) -> Self {
        let flat = |[x, _, z]: [f64; 3]| [x, 0.0, z].map(|part| (part as f32).clamp(f32::MIN, f32::MAX));
        Self { min: flat(min), max: flat(max) }
    }

    #[inline]
    fn union(self, other: Self) -> Self {
        Self {
            min: from_fn(|i| if other.min[i] < self.min[i] { other.min[i] } else { self.min[i] }),
            max: from_fn(|i| if other.max[i] > self.max[i] { other.max[i] } else { self.max[i] }),
        }
    }

    fn centre(&self) -> [f32; 3] {
        from_fn(|i| self.min[i].midpoint(self.max[i]))
    }
}

/// An upright box of the world, as three pairs of planes in an item's own space.
pub(super) struct Slabs {
    /// Each normal, with the least and the greatest distance along it.
    slabs: [([f64; 3], [f64; 2]); 3],
}

impl Slabs {
    /// The box that reaches so far around a vertical, between two heights.
    pub(super) fn upright([x, z]: [f64; 2], reach: f64, heights: [f64; 2], to_world: &Matrix) -> Self {
        let slab = |row: usize, ends: [f64; 2]| {
            let [low, high] = ends.map(|end| end - to_world.translation[row]);
            (
                to_world.axes.map(|axis| axis[row]),
                [low - SLACK * (1.0 + low.abs()), high + SLACK * (1.0 + high.abs())],
            )
        };
        Self { slabs: [slab(0, [x - reach, x + reach]), slab(2, [z - reach, z + reach]), slab(1, heights)] }
    }

    fn may_meet(&self, cuboid: &Cuboid) -> bool {
        self.slabs.iter().all(|&(normal, [from, to])| {
            let (mut low, mut high) = (0.0, 0.0);
            for (axis, weight) in normal.into_iter().enumerate() {
                let (a, b) = (weight * f64::from(cuboid.min[axis]), weight * f64::from(cuboid.max[axis]));
                (low, high) = (low + a.min(b), high + a.max(b));
            }
            low <= to && from <= high
        })
    }
}

pub(super) struct Tree {
    len: usize,
    /// The items in the order of the lowest level, unless that is their own.
    order: Option<Vec<u32>>,
    /// From the lowest level up to the one box around everything.
    levels: Vec<Vec<Cuboid>>,
}

impl Tree {
    /// Boxes the items as they come.
    pub(super) fn in_order(len: usize, cuboid: impl Fn(usize) -> Cuboid) -> Self {
        let group =
            |first: usize| (first..len.min(first + FAN)).map(&cuboid).fold(Cuboid::EMPTY, Cuboid::union);
        let mut levels = vec![(0..len).step_by(FAN).map(group).collect::<Vec<_>>()];
        while let Some(level) = levels.last().filter(|level| level.len() > 1) {
            let groups =
                level.chunks(FAN).map(|boxes| boxes.iter().copied().fold(Cuboid::EMPTY, Cuboid::union));
            levels.push(groups.collect());
        }
        Self { len, order: None, levels }
    }

    /// Brings neighbours together first.
    pub(super) fn sorted(len: usize, cuboid: impl Fn(usize) -> Cuboid) -> Self {
        let mut items: Vec<_> = (0..len).map(|index| (cuboid(index).centre(), index as u32)).collect();
        halve(&mut items);
        let order: Vec<u32> = items.into_iter().map(|(_, index)| index).collect();
        let tree = Self::in_order(len, |at| cuboid(order[at] as usize));
        Self { order: Some(order), ..tree }
    }

    /// Shows `each` the items that may meet the slabs, and gives the steps taken.
    pub(super) fn visit(&self, slabs: &Slabs, each: &mut impl FnMut(usize)) -> usize {
        if self.len == 0 { 1 } else { self.descend(self.levels.len() - 1, 0, slabs, each) }
    }

    fn descend(&self, level: usize, at: usize, slabs: &Slabs, each: &mut impl FnMut(usize)) -> usize {
        if !slabs.may_meet(&self.levels[level][at]) {
            return 1;
        }
        let members = |len: usize| at * FAN..len.min((at + 1) * FAN);
        let Some(below) = level.checked_sub(1) else {
            members(self.len).for_each(|at| each(self.order.as_ref().map_or(at, |order| order[at] as usize)));
            return FAN;
        };
        1 + members(self.levels[below].len()).map(|at| self.descend(below, at, slabs, each)).sum::<usize>()
    }
}

/// Splits the items across their widest spread, again and again. Splits fall on powers of two, as the
/// borders of the tree's boxes do.
fn halve(items: &mut [([f32; 3], u32)]) {
    if items.len() <= FAN {
        return;
    }
    let spread = items.iter().fold(Cuboid::EMPTY, |all, &(at, _)| all.union(Cuboid { min: at, max: at }));
    let width = |axis: usize| spread.max[axis] - spread.min[axis];
    let axis = (1..3).fold(0, |widest, axis| if width(axis) > width(widest) { axis } else { widest });
    let middle = items.len().next_power_of_two() / 2;
    items.select_nth_unstable_by(middle, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    let (low, high) = items.split_at_mut(middle);
    halve(low);
    halve(high);
}
