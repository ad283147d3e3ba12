//! Corners at which four edges meet.

use std::collections::HashSet;

use mapwright_diagnostic::{Finding, list};

use super::{Linter, finish};
use crate::grid::NONE;
use crate::{Pixel, ProvinceId, codes};

/// The four pixels around a corner, clockwise from the lower right, with their pieces.
type Meeting = [(Pixel, u32); 4];

impl Linter<'_> {
    pub(super) fn corner_joined(&self, is_stray: &[bool]) -> Option<Finding> {
        let mut pairs = HashSet::new();
        let diagonals = self.meetings().flat_map(|[a, b, c, d]| [(a, c), (b, d)]);
        let joints = diagonals
            .filter(|&(a, b)| a.1 != b.1 && a.1 != NONE && !is_stray[a.1 as usize])
            .filter(|&(a, b)| self.owner(a) == self.owner(b) && !is_stray[b.1 as usize])
            .filter(|&(a, b)| !self.is_blend(self.owner(a)) && pairs.insert((a.1.min(b.1), a.1.max(b.1))));
        let group = self.group(joints, |(a, _)| {
            let message = format!("two pieces of {} meet only at a corner", self.name(self.owner(a)));
            self.case(&codes::CORNER_JOINED_PIECES, self.at(a.0), self.owner(a), message)
        });
        finish(group, "corner", "paint one more pixel beside the corner to join them")
    }

    pub(super) fn four_way(&self) -> Option<Finding> {
        let corners =
            self.meetings().map(|meeting| (meeting[0].0, meeting.map(|quarter| self.owner(quarter))));
        let crossings = corners.filter(|&(_, owners @ [a, b, c, d])| {
            a != c && b != d && owners.iter().all(|&owner| owner.0 != NONE && !self.is_blend(owner))
        });
        let group = self.group(crossings, |(pixel, owners)| {
            let message = format!("{} meet at one corner", list(owners.map(|owner| self.name(owner))));
            self.case(&codes::FOUR_WAY_CORNER, self.at(pixel), owners[0], message)
        });
        finish(group, "corner", "give the pixel the colour of the one to its left or above it")
    }

    /// In reading order.
    fn meetings(&self) -> impl Iterator<Item = Meeting> {
        let grid = &self.trace.pieces.grid;
        let corners = (1..grid.height()).flat_map(move |y| {
            let mut above = grid.spans(y - 1).map(|(columns, _)| columns.start).peekable();
            let starts = grid.spans(y).map(|(columns, _)| columns.start);
            let shared = starts.filter(move |&x| {
                while above.next_if(|&start| start < x).is_some() {}
                above.peek() == Some(&x)
            });
            shared.filter(|&x| x > 0 || self.options.wrap_x).map(move |x| (x, y))
        });
        let meetings = corners.filter_map(|(x, y)| {
            let left = x.checked_sub(1).unwrap_or(grid.width - 1);
            let quarter = |x, y| (Pixel { x, y }, grid.value_at(Pixel { x, y }));
            let (lower, upper) = (quarter(x, y), quarter(x, y - 1));
            (lower.1 != upper.1).then(|| [lower, quarter(left, y), quarter(left, y - 1), upper])
        });
        meetings
            .filter(|meeting| (0..4).all(|at| self.owner(meeting[at]) != self.owner(meeting[(at + 1) % 4])))
    }

    fn owner(&self, (_, piece): (Pixel, u32)) -> ProvinceId {
        ProvinceId(self.trace.pieces.value(piece))
    }
}
