//! Provinces that are too small, or lie in two places.

use std::cmp::Reverse;
use std::collections::HashSet;

use mapwright_diagnostic::{Finding, count};

use super::distance::gap;
use super::strays::{NEAR, neighbours_of};
use super::{Linter, SMALL, finish};
use crate::{Piece, Pixel, Province, ProvinceId, codes};

/// Pixels of one sea between two islands, beyond which they are far apart on a map of any size.
const WIDE_SEA: u32 = 100;
/// The most pixels of a piece that is painted by mistake.
const DAB: u32 = 100;
/// Pixels on the line between two pieces at which its owners are looked up.
const SAMPLES: i64 = 256;

impl Linter<'_> {
    pub(super) fn tiny(&self) -> Option<Finding> {
        let mut tiny: Vec<_> = self.painted().filter(|(_, province)| province.pixels <= SMALL).collect();
        tiny.sort_by_key(|&(id, _)| self.is_blend(id));
        let group = self.group(tiny, |(id, province)| {
            let message = format!("{} has only {}", self.name(id), count(province.pixels as usize, "pixel"));
            self.case(&codes::TINY_PROVINCE, self.at(province.anchor), id, message)
        });
        finish(group, "province", "paint it larger, or merge it into a neighbour")
    }

    pub(super) fn far_flung(&self, is_stray: &[bool]) -> Option<Finding> {
        let mut far = Vec::new();
        for (id, province) in self.painted().filter(|&(id, _)| !self.is_blend(id)) {
            let pieces = province.pieces[1..].iter().filter(|piece| !is_stray[self.number(piece) as usize]);
            far.extend(
                pieces.filter_map(|piece| {
                    Some((id, piece, province.anchor, self.far_gap(id, province, piece)?))
                }),
            );
        }
        far.sort_by_key(|&(_, piece, _, gap)| (Reverse(gap), piece.first));
        let seam = self.seam_advice(far.iter().map(|case| self.number(case.1)));
        let mut is_apart = is_stray.to_vec();
        far.iter().for_each(|case| is_apart[self.number(case.1) as usize] = true);
        let contacts = if far.is_empty() { Vec::new() } else { self.false_neighbours(&is_apart) };
        let group = self.group(far, |(id, piece, Pixel { x, y }, gap)| {
            let (size, away) = (count(piece.pixels as usize, "pixel"), count(gap as usize, "pixel"));
            let message =
                format!("a piece of {} with {size} lies {away} from the main one at {x}, {y}", self.name(id));
            let case = self.case(&codes::FAR_FLUNG_PIECES, self.at(piece.first), id, message);
            self.with_neighbours(
                case.with_data("distance", gap),
                &neighbours_of(self.number(piece), &contacts),
            )
        });
        let help = "give the piece a colour of its own or paint over it, unless it is meant as a distant part of that province";
        finish(group, "piece", &format!("{help}{seam}"))
    }

    /// The gap between a piece and the main one, if the two are unlikely to be one province.
    fn far_gap(&self, id: ProvinceId, province: &Province, piece: &Piece) -> Option<u32> {
        let main = &province.pieces[0];
        let [across, down] = gap(main.bounds, piece.bounds, self.wrap());
        let gap = across.max(down);
        let is_remote = gap > 2 * main.bounds.width.max(main.bounds.height);
        let is_twin = piece.pixels >= main.pixels / 4 && gap >= main.pixels.isqrt();
        let is_dab = piece.pixels <= DAB && gap > 2 * NEAR;
        let wide_sea = WIDE_SEA.min(self.trace.width().max(self.trace.height()) / 20);
        let is_far = is_remote && gap > wide_sea
            || (is_remote || is_twin || is_dab) && self.has_provinces_between(id, province.anchor, piece);
        is_far.then_some(gap)
    }

    /// Whether the line from a pixel to a piece crosses two other provinces in a row. Between islands lies one.
    fn has_provinces_between(&self, own: ProvinceId, from: Pixel, piece: &Piece) -> bool {
        let (bounds, width) = (piece.bounds, i64::from(self.trace.width()));
        let (x, y) = (i64::from(from.x), i64::from(from.y));
        let mut across = i64::from(bounds.x + bounds.width / 2) - x;
        if self.options.wrap_x && 2 * across.abs() > width {
            across -= width * across.signum();
        }
        let down = i64::from(bounds.y + bounds.height / 2) - y;
        let steps = across.abs().max(down.abs()).min(SAMPLES);
        let pixel = |step: i64| Pixel {
            x: (x + across * step / steps).rem_euclid(width) as u32,
            y: (y + down * step / steps) as u32,
        };
        let mut owners = (1..steps)
            .filter_map(|step| self.trace.owner_at(pixel(step)))
            .filter(|&owner| !self.is_blend(owner));
        let mut last = own;
        owners.any(|owner| {
            let before = std::mem::replace(&mut last, owner);
            before != own && owner != own && owner != before
        })
    }

    pub(super) fn wrap(&self) -> Option<u32> {
        self.options.wrap_x.then_some(self.trace.width())
    }

    /// What to add to the help where one of the pieces would join its province on a map that wraps.
    pub(super) fn seam_advice(&self, mut pieces: impl Iterator<Item = u32>) -> &'static str {
        let crossing: HashSet<u32> = self.trace.pieces.crossing_the_seam().collect();
        let would_join = !self.options.wrap_x && pieces.any(|piece| crossing.contains(&piece));
        if would_join { "; if the map's left and right edges meet, pass `--wrap-x`" } else { "" }
    }
}
