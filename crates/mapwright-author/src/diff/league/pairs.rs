//! Which of the things in an old sequence is which in a new one.

use std::collections::{HashMap, VecDeque};

/// What two things are matched by, the surest first: their whole value, their name, and their class.
pub(super) type Marks = [Option<u64>; 3];

/// The outcome of matching.
struct Pairs {
    /// The indexes of each thing whose value differs, or that only one side has.
    unequal: Vec<[Option<usize>; 2]>,
    /// Whether the things that both sides have are in another order.
    is_reordered: bool,
}

impl Pairs {
    fn of([old, new]: &[Vec<Marks>; 2]) -> Self {
        let mut partners: Vec<Option<usize>> = vec![None; old.len()];
        let mut is_taken = vec![false; new.len()];
        // Equal ends come first, or a value that is repeated would seem to have moved.
        let is_same = |(a, b): &(usize, usize)| old[*a][0] == new[*b][0];
        let start = (0..old.len()).zip(0..new.len()).take_while(is_same).count();
        let end = (start..old.len()).rev().zip((start..new.len()).rev()).take_while(is_same);
        for (a, b) in (0..start).zip(0..).chain(end) {
            (partners[a], is_taken[b]) = (Some(b), true);
        }
        for rank in 0..3 {
            let mut waiting: HashMap<u64, VecDeque<usize>> = HashMap::new();
            for (b, marks) in new.iter().enumerate().filter(|(b, _)| !is_taken[*b]) {
                marks[rank].into_iter().for_each(|mark| waiting.entry(mark).or_default().push_back(b));
            }
            for (partner, marks) in partners.iter_mut().zip(old).filter(|(partner, _)| partner.is_none()) {
                *partner = marks[rank].and_then(|mark| waiting.get_mut(&mark)?.pop_front());
                partner.iter().for_each(|b| is_taken[*b] = true);
            }
        }
        let changed = partners.iter().enumerate().filter(|(a, b)| b.is_none_or(|b| !is_same(&(*a, b))));
        let added = (0..new.len()).filter(|b| !is_taken[*b]).map(|b| [None, Some(b)]);
        Self {
            unequal: changed.map(|(a, b)| [Some(a), *b]).chain(added).collect(),
            is_reordered: !partners.iter().flatten().is_sorted(),
        }
    }
}

/// Each pair of things whose values differ, and whether they are in another order.
pub(super) fn matched<T: Copy>(
    sides: [Vec<T>; 2],
    marks: impl Fn(T) -> Marks,
) -> (Vec<[Option<T>; 2]>, bool) {
    let pairs = Pairs::of(&sides.each_ref().map(|side| side.iter().copied().map(&marks).collect()));
    let things =
        |indexes: [Option<usize>; 2]| [0, 1].map(|side| indexes[side].map(|index| sides[side][index]));
    (pairs.unequal.into_iter().map(things).collect(), pairs.is_reordered)
}
