//! Small pieces that lie apart from their province, and the neighbours that they make.

use std::cmp::Reverse;

use mapwright_diagnostic::{Code, Finding, Value, count, list};

use super::distance::Nearest;
use super::{Linter, SMALL, beside, finish};
use crate::grid::NONE;
use crate::{Bounds, Piece, ProvinceId, codes};

/// Up to this many pixels from its province, a stray piece belongs to a ragged border.
pub(super) const NEAR: u32 = 8;

struct Stray<'a> {
    province: ProvinceId,
    piece: &'a Piece,
    /// Its position in the trace's list of pieces.
    number: u32,
    /// From the nearest piece of its province that is no stray.
    distance: u32,
}

impl<'a> Linter<'a> {
    /// For each of the trace's pieces, whether it is a stray.
    pub(super) fn mark_strays(&self) -> Vec<bool> {
        let pieces = &self.trace.pieces;
        let size = if self.options.speck_size == 0 { SMALL } else { self.options.speck_size };
        let mut is_stray = vec![false; pieces.list.len()];
        let detached = self.painted().flat_map(|(_, province)| &province.pieces[1..]);
        detached
            .filter(|piece| piece.pixels <= size)
            .for_each(|piece| is_stray[self.number(piece) as usize] = true);
        if self.options.wrap_x {
            pieces.crossing_the_seam().for_each(|piece| is_stray[piece as usize] = false);
        }
        is_stray
    }

    /// The piece's position in the trace's list of pieces.
    pub(super) fn number(&self, piece: &Piece) -> u32 {
        self.trace.pieces.grid.value_at(piece.first)
    }

    /// The distant strays that make false neighbours, and all others. Each has the farthest first.
    pub(super) fn strays(&self, is_stray: &[bool]) -> [Option<Finding>; 2] {
        if !is_stray.contains(&true) {
            return [None, None];
        }
        let contacts = self.false_neighbours(is_stray);
        let neighbours = |stray: &Stray| neighbours_of(stray.number, &contacts);
        let mut strays = self.measure(is_stray);
        strays.sort_unstable_by_key(|stray| (Reverse(stray.distance), stray.piece.first));
        let distant: Vec<Stray> =
            strays.extract_if(.., |stray| stray.distance > NEAR && !neighbours(stray).is_empty()).collect();

        let help = "paint over it with the colour around it, unless it is meant as an island";
        let distant_help = format!("{help}{}", self.seam_advice(distant.iter().map(|stray| stray.number)));
        let group = |code, strays| self.group(strays, |stray| self.tell(code, &stray, &neighbours(&stray)));
        [
            finish(group(&codes::DISTANT_STRAY, distant), "stray", &distant_help),
            finish(group(&codes::STRAY_PIXELS, strays), "speck", help),
        ]
    }

    fn tell(&self, code: &Code, stray: &Stray, neighbours: &[ProvinceId]) -> Finding {
        let (Stray { province, piece, distance, .. }, name) = (stray, self.name(stray.province));
        let (pixels, verb) =
            (count(piece.pixels as usize, "pixel"), if piece.pixels == 1 { "lies" } else { "lie" });
        let message = match distance {
            0 => format!("{pixels} of {name} {verb} apart from the rest, meeting it only at a corner"),
            _ => format!("{pixels} of {name} {verb} {} from the rest", count(*distance as usize, "pixel")),
        };
        let case = self.case(code, self.at(piece.first), *province, message);
        self.with_neighbours(case.with_data("distance", *distance), neighbours)
    }

    /// Adds the false neighbours that a piece makes to its case.
    pub(super) fn with_neighbours(&self, mut case: Finding, neighbours: &[ProvinceId]) -> Finding {
        if neighbours.is_empty() {
            return case;
        }
        let names = list(neighbours.iter().map(|&other| self.name(other)));
        case.message += &format!(", making it a neighbour of {names}");
        let id = |&other: &ProvinceId| {
            self.table.entry(other).id.map_or_else(|| self.color(other).to_string(), String::from)
        };
        case.with_data("neighbours", neighbours.iter().map(id).collect::<Value>())
    }

    /// The strays of every province that is no mere blend, each with its distance.
    fn measure(&self, is_stray: &[bool]) -> Vec<Stray<'a>> {
        let mut strays = Vec::new();
        for (province, traced) in self.painted().filter(|&(id, _)| !self.is_blend(id)) {
            let all = traced.pieces[1..].iter().map(|piece| Stray {
                province,
                piece,
                number: self.number(piece),
                distance: 0,
            });
            strays.extend(all.filter(|stray| is_stray[stray.number as usize]));
        }
        let pieces = &self.trace.pieces;
        let mut bodies: Vec<Option<Vec<Bounds>>> = vec![None; self.trace.colors().len()];
        strays.iter().for_each(|stray| bodies[stray.province.index()] = Some(Vec::new()));
        for (y, columns, piece) in pieces.grid.painted().filter(|run| !is_stray[run.2 as usize]) {
            if let Some(body) = &mut bodies[pieces.value(piece) as usize] {
                body.push(Bounds { x: columns.start, y, width: columns.len() as u32, height: 1 });
            }
        }
        for own in strays.chunk_by_mut(|a, b| a.province == b.province) {
            let mut body = bodies[own[0].province.index()].take().unwrap_or_default();
            if let Some(nearest) = Nearest::new(&mut body, self.wrap()) {
                own.iter_mut().for_each(|stray| stray.distance = nearest.distance(stray.piece.bounds));
            }
        }
        strays
    }

    /// Each stray with each province that its own touches only where one of the two has a stray. Sorted.
    pub(super) fn false_neighbours(&self, is_stray: &[bool]) -> Vec<(u32, ProvinceId)> {
        let (pieces, borders) = (&self.trace.pieces, self.trace.borders());
        let mut stray_lengths = vec![0; borders.len()];
        let mut contacts = Vec::new();
        for (y, columns, piece) in pieces.grid.painted().filter(|run| is_stray[run.2 as usize]) {
            let around = beside(&pieces.grid, y, columns, self.options.wrap_x);
            for (other, sides) in around.filter(|&(other, _)| other != piece && other != NONE) {
                let [own, neighbour] = [piece, other].map(|piece| ProvinceId(pieces.value(piece)));
                let pair = [own.min(neighbour), own.max(neighbour)];
                let Ok(border) = borders.binary_search_by_key(&pair, |border| border.provinces) else {
                    continue;
                };
                // The sides between two strays are seen from both.
                if !is_stray[other as usize] || piece < other {
                    stray_lengths[border] += sides;
                }
                contacts.push((piece, neighbour, border as u32));
            }
        }
        contacts.retain(|&(_, neighbour, border)| {
            stray_lengths[border as usize] == borders[border as usize].length && !self.is_blend(neighbour)
        });
        contacts.sort_unstable();
        contacts.dedup();
        contacts.into_iter().map(|(piece, neighbour, _)| (piece, neighbour)).collect()
    }
}

/// One piece's part of [`Linter::false_neighbours`].
pub(super) fn neighbours_of(piece: u32, contacts: &[(u32, ProvinceId)]) -> Vec<ProvinceId> {
    let own = &contacts[contacts.partition_point(|contact| contact.0 < piece)..];
    own.iter().take_while(|contact| contact.0 == piece).map(|contact| contact.1).collect()
}
