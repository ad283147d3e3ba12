//! Passing specks to their heirs, on a table of the small pieces and their contacts.
//!
//! The pieces that were painted are called cells here, and a piece is a set of cells, known by its first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::areas::{Area, Areas, Sets};
use super::contacts::Contacts;
use crate::grid::NONE;
use crate::{Options, Pixel, ProvinceId, Speck};

pub(super) struct Settled {
    pub(super) pieces: Areas,
    pub(super) absorbed: Vec<Speck>,
    pub(super) unsettled: Vec<Pixel>,
}

pub(super) fn settle(cells: Areas, provinces: usize, options: &Options) -> Settled {
    let table = (options.speck_size > 0).then(|| Table::new(&cells, provinces, options));
    let found = table.map(|mut table| (table.specks(), table));
    let Some((specks, mut table)) = found.filter(|(specks, _)| !specks.is_empty()) else {
        return Settled { pieces: cells, absorbed: Vec::new(), unsettled: Vec::new() };
    };
    let contacts = Contacts::new(&cells, &table.is_small);
    table.play_rounds(specks, &contacts);
    let stuck = table.specks();
    let unsettled = stuck.iter().map(|&speck| cells.list[speck as usize].first).collect();
    table.settle_singly(stuck, &contacts);

    let moved = cells.list.iter().zip(&table.owners[0]).filter(|(cell, owner)| cell.value != **owner);
    let absorbed = moved.map(|(cell, &owner)| Speck {
        pixel: cell.first,
        pixels: cell.pixels,
        from: ProvinceId(cell.value),
        to: ProvinceId::from_owner(owner),
    });
    Settled { absorbed: absorbed.collect(), pieces: table.into_pieces(cells), unsettled }
}

struct Table {
    speck_size: u32,
    /// Each cell's owner after the latest even round, and after the latest odd one.
    owners: [Vec<u32>; 2],
    pieces: Sets,
    /// By piece.
    pixels: Vec<u32>,
    /// By piece: whether it can be a speck.
    is_small: Vec<bool>,
    /// The cells of each piece, linked in a circle.
    next_cell: Vec<u32>,
    /// By province, a cell of its main piece.
    mains: Vec<u32>,
    /// Cells of small pieces that grew or changed rank since this was last emptied.
    disturbed: Vec<u32>,
    votes: Vec<(u32, u32)>,
}

impl Table {
    fn new(cells: &Areas, provinces: usize, options: &Options) -> Self {
        let owners: Vec<u32> = cells.list.iter().map(|cell| cell.value).collect();
        let mut table = Self {
            speck_size: options.speck_size,
            pieces: Sets::new(owners.len()),
            pixels: cells.list.iter().map(|cell| cell.pixels).collect(),
            is_small: cells.list.iter().map(|cell| cell.pixels <= options.speck_size).collect(),
            next_cell: (0..owners.len() as u32).collect(),
            mains: vec![NONE; provinces],
            owners: [owners.clone(), owners],
            disturbed: Vec::new(),
            votes: Vec::new(),
        };
        for (cell, area) in (0..).zip(&cells.list) {
            let main = &mut table.mains[area.value as usize];
            if cells.list.get(*main as usize).is_none_or(|main| main.pixels < area.pixels) {
                *main = cell;
            }
        }
        if options.wrap_x {
            cells.crossing_the_seam().for_each(|cell| table.is_small[cell as usize] = false);
        }
        table
    }

    fn specks(&mut self) -> Vec<u32> {
        let cells = 0..self.pixels.len() as u32;
        cells.filter(|&cell| self.pieces.root(cell) == cell && self.is_speck(cell, 0)).collect()
    }

    fn is_speck(&mut self, piece: u32, side: usize) -> bool {
        let owner = self.owners[side][piece as usize];
        self.is_small[piece as usize]
            && owner != NONE
            && self.pieces.root(self.mains[owner as usize]) != piece
    }

    /// Plays until an even round gives the picture of two rounds before.
    ///
    /// Specks that merely swap back and forth cost nothing: a round overwrites the picture of two rounds
    /// before, and visits only the cells around which something differs from then.
    fn play_rounds(&mut self, specks: Vec<u32>, contacts: &Contacts) {
        let mut due = [specks.clone(), specks];
        let mut visited = vec![0; self.pixels.len()];
        let mut changed = Vec::new();
        for round in 1usize.. {
            let (before, after) = ((round - 1) % 2, round % 2);
            for cell in std::mem::take(&mut due[before]) {
                let piece = self.pieces.root(cell);
                if !self.is_speck(piece, before) {
                    self.give(cell, self.owners[before][cell as usize], after, &mut changed);
                } else if std::mem::replace(&mut visited[piece as usize], round) != round {
                    self.pass_to_heir(piece, [before, after], contacts, &mut changed);
                }
            }
            if after == 0 && changed.is_empty() {
                return;
            }
            self.regroup(&changed, after, contacts);
            let beside = changed.drain(..).flat_map(|cell| contacts.of(cell)).map(|&(other, _)| other);
            due[after].extend(beside.filter(|&other| other != NONE));
            due.iter_mut().for_each(|due| due.extend(&self.disturbed));
            self.disturbed.clear();
        }
    }

    /// Moves one speck at a time, always the first in reading order.
    fn settle_singly(&mut self, specks: Vec<u32>, contacts: &Contacts) {
        let mut queue: BinaryHeap<_> = specks.into_iter().map(Reverse).collect();
        let mut changed = Vec::new();
        while let Some(Reverse(cell)) = queue.pop() {
            if self.pieces.root(cell) == cell && self.is_speck(cell, 0) {
                self.pass_to_heir(cell, [0, 0], contacts, &mut changed);
                self.regroup(&changed, 0, contacts);
                changed.clear();
                queue.extend(self.disturbed.drain(..).map(Reverse));
            }
        }
    }

    fn pass_to_heir(
        &mut self,
        speck: u32,
        [before, after]: [usize; 2],
        contacts: &Contacts,
        changed: &mut Vec<u32>,
    ) {
        let heir = self.heir(speck, before, contacts);
        let mut cell = speck;
        loop {
            self.give(cell, heir, after, changed);
            cell = self.next_cell[cell as usize];
            if cell == speck {
                return;
            }
        }
    }

    fn give(&mut self, cell: u32, owner: u32, side: usize, changed: &mut Vec<u32>) {
        if std::mem::replace(&mut self.owners[side][cell as usize], owner) != owner {
            changed.push(cell);
        }
    }

    /// The owner with the most sides on the speck. Among equals nobody comes first, then the lowest id.
    fn heir(&mut self, speck: u32, side: usize, contacts: &Contacts) -> u32 {
        let owners = &self.owners[side];
        let own = owners[speck as usize];
        let touching = cells_of(&self.next_cell, speck).flat_map(|cell| contacts.of(cell));
        let votes =
            touching.map(|&(other, sides)| (owners.get(other as usize).copied().unwrap_or(NONE), sides));
        self.votes.clear();
        self.votes.extend(votes.filter(|&(owner, _)| owner != own));
        self.votes.sort_unstable_by_key(|&(owner, _)| owner.wrapping_add(1));
        let tallies = self.votes.chunk_by(|a, b| a.0 == b.0);
        let best = tallies.min_by_key(|votes| Reverse(votes.iter().map(|vote| vote.1).sum::<u32>()));
        best.map_or(own, |votes| votes[0].0)
    }

    /// Joins cells that have a new owner to their like, and ranks the pieces that result.
    fn regroup(&mut self, changed: &[u32], side: usize, contacts: &Contacts) {
        for &cell in changed {
            let owner = self.owners[side][cell as usize];
            if owner == NONE {
                // Nobody has no pieces, so the cell only has to learn that it stays.
                self.disturbed.push(cell);
                continue;
            }
            for &(other, _) in contacts.of(cell) {
                if self.owners[side].get(other as usize) == Some(&owner) {
                    self.join(cell, other);
                }
            }
        }
        for &cell in changed {
            let owner = self.owners[side][cell as usize];
            let Some(&main) = self.mains.get(owner as usize) else { continue };
            let [piece, main] = [cell, main].map(|cell| self.pieces.root(cell));
            if (self.pixels[piece as usize], Reverse(piece)) > (self.pixels[main as usize], Reverse(main)) {
                self.mains[owner as usize] = piece;
                self.disturb(piece);
                self.disturb(main);
            }
        }
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.pieces.root(a), self.pieces.root(b));
        if a != b {
            self.disturb(a);
            self.disturb(b);
            let piece = self.pieces.join(a, b) as usize;
            let (a, b) = (a as usize, b as usize);
            self.next_cell.swap(a, b);
            self.pixels[piece] = self.pixels[a] + self.pixels[b];
            self.is_small[piece] =
                self.is_small[a] && self.is_small[b] && self.pixels[piece] <= self.speck_size;
        }
    }

    fn disturb(&mut self, piece: u32) {
        if self.is_small[piece as usize] {
            self.disturbed.extend(cells_of(&self.next_cell, piece));
        }
    }

    fn into_pieces(mut self, cells: Areas) -> Areas {
        let (mut numbers, mut list) = (Vec::new(), Vec::new());
        for (cell, area) in cells.list.iter().enumerate() {
            let (value, piece) = (self.owners[0][cell], self.pieces.root(cell as u32) as usize);
            numbers.push(if value == NONE {
                NONE
            } else if piece == cell {
                list.push(Area { value, pixels: self.pixels[piece], first: area.first });
                list.len() as u32 - 1
            } else {
                numbers[piece]
            });
        }
        Areas { grid: cells.grid.map(|cell| numbers[cell as usize]), list }
    }
}

fn cells_of(next_cell: &[u32], piece: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(piece), move |&cell| {
        Some(next_cell[cell as usize]).filter(|&next| next != piece)
    })
}
