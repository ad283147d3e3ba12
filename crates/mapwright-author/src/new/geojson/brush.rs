//! Changing single pixels without harm to any region or border.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::borders::{Borders, Pair, pair};
use super::canvas::{Canvas, OUTSIDE, WATER, is_land};

/// The smallest detached piece that Coilbox keeps.
pub(super) const PIECE: usize = 9;

pub(super) struct Brush<'a> {
    pub(super) canvas: &'a mut Canvas,
    pub(super) borders: &'a mut Borders,
    /// Each region's pixels.
    pub(super) areas: Vec<usize>,
    /// The pixel sides that two regions share.
    contacts: HashMap<Pair, u32>,
    /// Each change, with the owner before it.
    history: Vec<(usize, u32)>,
}

impl<'a> Brush<'a> {
    /// Also gives the pixels that touch a region which they should not.
    pub(super) fn new(canvas: &'a mut Canvas, borders: &'a mut Borders) -> (Self, Vec<usize>) {
        let (mut areas, mut contacts, mut wrong) =
            (vec![0; borders.on_top.len()], HashMap::new(), Vec::new());
        for (run, owner) in (0..canvas.size[1]).flat_map(|y| canvas.runs(y)).filter(|run| is_land(run.1)) {
            areas[owner as usize] += run.len();
            let below = run.clone().map(|pixel| (pixel, pixel + canvas.stride()));
            for (pixel, side) in below.chain([(run.end - 1, run.end)]) {
                let other = canvas.owners[side];
                if other == owner || !is_land(other) {
                    continue;
                }
                *contacts.entry(pair([owner, other])).or_insert(0) += 1;
                if borders.on_top[owner as usize] || borders.on_top[other as usize] {
                    borders.add_overlap([owner, other]);
                } else if !borders.allow([owner, other]) {
                    wrong.push(pixel);
                }
            }
        }
        (Self { canvas, borders, areas, contacts, history: Vec::new() }, wrong)
    }

    pub(super) fn owner(&self, pixel: usize) -> u32 {
        self.canvas.owners[pixel]
    }

    pub(super) fn beside(&self, pixel: usize) -> [u32; 4] {
        self.canvas.sides(pixel).map(|side| self.owner(side))
    }

    pub(super) fn contact(&self, regions: [u32; 2]) -> u32 {
        self.contacts.get(&pair(regions)).copied().unwrap_or(0)
    }

    pub(super) fn set(&mut self, pixel: usize, new: u32) {
        let old = std::mem::replace(&mut self.canvas.owners[pixel], new);
        self.history.push((pixel, old));
        for (owner, change) in [(old, -1), (new, 1)].into_iter().filter(|&(owner, _)| is_land(owner)) {
            self.areas[owner as usize] = self.areas[owner as usize].saturating_add_signed(change as isize);
            for other in self.beside(pixel).into_iter().filter(|&other| other != owner && is_land(other)) {
                let sides = self.contacts.entry(pair([owner, other])).or_insert(0);
                *sides = sides.saturating_add_signed(change);
            }
        }
    }

    /// Takes back what `change` did unless it succeeds.
    pub(super) fn attempt(&mut self, change: impl FnOnce(&mut Self) -> bool) -> bool {
        let mark = self.history.len();
        let succeeded = change(self);
        if !succeeded {
            self.history.split_off(mark).into_iter().rev().for_each(|(pixel, old)| self.set(pixel, old));
            self.history.truncate(mark);
        }
        succeeded
    }

    /// Whether `region` would touch only its own neighbours there.
    pub(super) fn suits(&self, pixel: usize, region: u32) -> bool {
        self.beside(pixel).into_iter().all(|other| self.borders.allow([region, other]))
    }

    /// Whether the pixel's piece stays whole without it, with `least` pixels and all its borders.
    pub(super) fn can_spare(&self, pixel: usize, least: usize) -> bool {
        let owner = self.owner(pixel);
        if !is_land(owner) {
            return owner != OUTSIDE;
        }
        let own = self.canvas.around(pixel).map(|other| self.owner(other) == owner);
        // A side starts an arm of its own unless the corner before it joins it to the side before that.
        let arms =
            [0, 2, 4, 6].into_iter().filter(|&at| own[at] && !(own[(at + 7) % 8] && own[(at + 6) % 8]));
        let beside = self.beside(pixel);
        let is_last_contact = |&other: &u32| {
            let here = beside.iter().filter(|&&side| side == other).count();
            other != owner
                && self.contact([owner, other]) as usize == here
                && self.borders.require([owner, other])
        };
        arms.count() <= 1 && !beside.iter().any(is_last_contact) && self.piece(pixel, least + 1).len() > least
    }

    /// Up to about `most` pixels that are joined to this one.
    fn piece(&self, start: usize, most: usize) -> Vec<usize> {
        let (mut piece, mut next) = (vec![start], 0);
        while let Some(&pixel) = piece.get(next).filter(|_| piece.len() < most) {
            for side in self.canvas.sides(pixel) {
                if self.owner(side) == self.owner(start) && !piece.contains(&side) {
                    piece.push(side);
                }
            }
            next += 1;
        }
        piece
    }

    /// Grows the piece at `start` into a disc of `area` pixels, as far as there is room, and gives its area.
    /// No other piece falls below that area for it.
    pub(super) fn grow(&mut self, start: usize, area: usize, keeps_inland: bool) -> usize {
        let (region, mut piece) = (self.owner(start), self.piece(start, area));
        let (mut candidates, mut listed) = (BinaryHeap::new(), 0);
        while piece.len() < area {
            let sides = piece[listed..].iter().flat_map(|&pixel| self.canvas.sides(pixel));
            let sides = sides.filter(|&side| ![region, OUTSIDE].contains(&self.owner(side)));
            candidates.extend(sides.map(|side| Reverse((self.canvas.distance(start, side), side))));
            listed = piece.len();
            let Some(Reverse((_, pixel))) = candidates.pop() else { break };
            let is_wet = self.owner(pixel) == WATER || self.beside(pixel).contains(&WATER);
            let is_free = self.owner(pixel) != region && !(keeps_inland && is_wet);
            if is_free && self.suits(pixel, region) && self.can_spare(pixel, area) {
                self.set(pixel, region);
                piece.push(pixel);
            }
        }
        piece.len()
    }
}
