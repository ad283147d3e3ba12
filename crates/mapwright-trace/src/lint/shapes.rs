//! Shapes that are probably not what the painter meant.

use std::collections::HashSet;

use mapwright_diagnostic::{Finding, count};

use super::{Case, Linter};
use crate::grid::NONE;
use crate::outline::Network;
use crate::{Bounds, Piece, Pixel, ProvinceId, codes};

/// The most pixels of a province that is reported as tiny.
const TINY: u32 = 8;

/// The four pixels around a corner, clockwise from the lower right, with their pieces.
type Meeting = [(Pixel, u32); 4];

impl Linter<'_> {
    pub(super) fn shapes(&self) -> [Option<Finding>; 5] {
        let (strays, far_flung) = self.detached();
        let meetings = self.meetings();
        let stray_pixels: HashSet<Pixel> = strays.iter().filter_map(|case| case.pixel).collect();
        [
            self.finding(
                &codes::STRAY_PIXELS,
                &strays,
                &format!("stray pixels lie in {}", count(strays.len(), "place")),
                "paint over them with the colour around them, or join them to their province",
            ),
            self.tiny(),
            self.corner_joined(&meetings, &stray_pixels),
            self.finding(
                &codes::FAR_FLUNG_PIECES,
                &far_flung,
                &format!("{} far from the rest of the same colour", count(far_flung.len(), "piece")),
                "give the piece a colour of its own, unless it is meant as a distant part of that province",
            ),
            self.four_way(&meetings),
        ]
    }

    /// Of the pieces that are not their province's main one: the small, and the distant.
    fn detached(&self) -> (Vec<Case>, Vec<Case>) {
        let crossing = self.crossing_the_seam();
        let (mut strays, mut far_flung) = (Vec::new(), Vec::new());
        for (id, province) in self.ids().filter_map(|id| Some((id, self.trace.province(id)?))) {
            for piece in &province.pieces[1..] {
                if piece.pixels <= self.options.speck_size && !crossing.contains(&piece.first) {
                    strays.push(self.case(id, piece.first));
                } else if self.is_far(piece, &province.pieces[0]) {
                    far_flung.push(self.case(id, piece.first));
                }
            }
        }
        [&mut strays, &mut far_flung].into_iter().for_each(|cases| cases.sort_by_key(|case| case.pixel));
        (strays, far_flung)
    }

    /// The first pixels of the pieces that go on beyond the seam of a map that wraps.
    fn crossing_the_seam(&self) -> HashSet<Pixel> {
        let pieces = &self.trace.pieces;
        let crossing = pieces.crossing_the_seam().filter(|_| self.options.wrap_x);
        crossing.map(|piece| pieces.list[piece as usize].first).collect()
    }

    fn is_far(&self, piece: &Piece, main: &Piece) -> bool {
        let gap =
            |a: u32, a_size: u32, b: u32, b_size: u32| a.max(b).saturating_sub((a + a_size).min(b + b_size));
        let (Bounds { x, y, width, height }, other, around) = (main.bounds, piece.bounds, self.trace.width());
        let mut across = gap(x, width, other.x, other.width);
        if self.options.wrap_x {
            across = across.min(around.saturating_sub(across + width + other.width));
        }
        let far = (2 * width.max(height)).max(around.max(self.trace.height()) / 20);
        across.max(gap(y, height, other.y, other.height)) > far
    }

    fn tiny(&self) -> Option<Finding> {
        let provinces = self.ids().filter_map(|id| Some((id, self.trace.province(id)?)));
        let tiny = provinces.filter(|(_, province)| province.pixels <= TINY);
        let cases: Vec<Case> = tiny.map(|(id, province)| self.case(id, province.anchor)).collect();
        let what = format!("{} of {TINY} pixels or fewer", count(cases.len(), "province"));
        self.finding(&codes::TINY_PROVINCE, &cases, &what, "paint each larger, or merge it into a neighbour")
    }

    /// Every corner where four edges meet.
    fn meetings(&self) -> Vec<Meeting> {
        let grid = &self.trace.pieces.grid;
        let inner = Network::new(grid).nodes.into_iter().map(|node| (node.corner.x, node.corner.y));
        let inner = inner.filter(|&(x, y)| (1..grid.width).contains(&x) && y > 0);
        let seam = (1..grid.height()).filter(|_| self.options.wrap_x).map(|y| (0, y));
        let meetings = inner.chain(seam).map(|(x, y)| {
            let left = x.checked_sub(1).unwrap_or(grid.width - 1);
            let pixels = [(x, y), (left, y), (left, y - 1), (x, y - 1)].map(|(x, y)| Pixel { x, y });
            pixels.map(|pixel| (pixel, grid.value_at(pixel)))
        });
        let differ =
            |meeting: &Meeting| (0..4).all(|at| self.owner(meeting[at]) != self.owner(meeting[(at + 1) % 4]));
        meetings.filter(differ).collect()
    }

    fn owner(&self, (_, piece): (Pixel, u32)) -> u32 {
        self.trace.pieces.value(piece)
    }

    fn corner_joined(&self, meetings: &[Meeting], strays: &HashSet<Pixel>) -> Option<Finding> {
        let is_stray = |piece: u32| strays.contains(&self.trace.pieces.list[piece as usize].first);
        let mut pairs = HashSet::new();
        let diagonals = meetings.iter().flat_map(|&[a, b, c, d]| [(a, c), (b, d)]);
        let cases: Vec<Case> = diagonals
            .filter(|&(a, b)| {
                a.1 != b.1 && self.owner(a) == self.owner(b) && !is_stray(a.1) && !is_stray(b.1)
            })
            .filter(|&(a, b)| pairs.insert((a.1.min(b.1), a.1.max(b.1))))
            .map(|(a, _)| self.case(ProvinceId(self.owner(a)), a.0))
            .collect();
        let what = format!("pieces meet only at a corner in {}", count(cases.len(), "place"));
        self.finding(
            &codes::CORNER_JOINED_PIECES,
            &cases,
            &what,
            "paint one more pixel beside the corner to join them",
        )
    }

    fn four_way(&self, meetings: &[Meeting]) -> Option<Finding> {
        let case = |meeting: &Meeting| {
            let owners @ [a, b, c, d] = meeting.map(|quarter| self.owner(quarter));
            (a != c && b != d && !owners.contains(&NONE)).then(|| self.case(ProvinceId(a), meeting[0].0))
        };
        let cases: Vec<Case> = meetings.iter().filter_map(case).collect();
        let what = format!("four provinces meet at {}", count(cases.len(), "corner"));
        self.finding(
            &codes::FOUR_WAY_CORNER,
            &cases,
            &what,
            "give the pixel the colour of the one to its left or above it",
        )
    }
}
