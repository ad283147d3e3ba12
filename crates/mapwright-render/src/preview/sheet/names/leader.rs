//! A name that stands apart on a plate, with a line to what it names.

use std::f32::consts::TAU;

use super::{Block, Names};
use crate::preview::drawing::style::{self, Stroke, Symbol};
use crate::preview::drawing::{Label, Marker};
use crate::preview::sheet::space::{Use, along};
use crate::preview::sheet::{Mark, Pixel, TextStyle};

/// The lengths of line that are tried, in pixels.
const REACHES: [f32; 10] = [12.0, 18.0, 26.0, 36.0, 50.0, 68.0, 90.0, 120.0, 155.0, 200.0];
const ROUNDS: usize = 3;
const DIRECTIONS: u8 = 24;
/// A plate is wider than this only if its name cannot be broken further.
const WIDEST: f32 = 110.0;
/// How many pixels longer a line may be to keep its plate off the land, and itself off a marker or a leader.
const FOR_SEA: f32 = 70.0;
const FOR_CLEAR_WAY: f32 = 60.0;
/// A line starts among its own markers, which reach this far.
const OWN_MARKS: f32 = 14.0;

impl Names<'_> {
    /// The marks of each name that finds room. One that is walled in by earlier plates goes first in the next round.
    pub(super) fn lead_all<'m>(&mut self, mut labels: Vec<&Label>) -> Vec<Vec<Mark<'m>>> {
        let rings = self.areas.iter().flatten();
        self.space.set_land(rings.map(|ring| self.view.line(ring)));
        let mut best = Vec::new();
        for _ in 0..ROUNDS {
            let mut round = Names { space: &mut self.space.clone(), ..*self };
            let mut led = Vec::from_iter(labels.into_iter().map(|label| (label, round.led(label))));
            led.sort_by_key(|(label, marks)| (!label.major, marks.is_some()));
            labels = led.iter().map(|&(label, _)| label).collect();
            let placed = Vec::from_iter(led.into_iter().filter_map(|(_, marks)| marks));
            if placed.len() > best.len() {
                best = placed;
            }
            if best.len() == labels.len() {
                break;
            }
        }
        best
    }

    fn led<'m>(&mut self, label: &Label) -> Option<Vec<Mark<'m>>> {
        let target = self.view.pixel(label.target());
        let (block, end, centre) = [12.0, 10.0].into_iter().find_map(|size| {
            let blocks = || label.wraps.iter().map(|lines| self.block(lines, size, label.major));
            let block = blocks().find(|block| block.size[0] <= WIDEST).or_else(|| blocks().next_back())?;
            let size = block.size.map(|side| side + 2.0);
            let (end, centre) = self.stand(target, size)?;
            Some((Block { size, style: TextStyle { halo: false, ..block.style }, ..block }, end, centre))
        })?;
        along(target, end).for_each(|at| self.space.take(at, [3.0; 2], Use::Marked));
        let strokes = Stroke::new(style::WHITE, 1.0).cased().into_iter();
        let mut marks = Vec::from_iter(strokes.map(|stroke| Mark::line(vec![target, end], stroke)));
        marks.push(Mark::symbol(
            &Symbol::disc(2.0, style::WHITE).edged(style::INK, 0.8),
            target,
            Marker::UPRIGHT,
        ));
        let corner = [0, 1].map(|axis| centre[axis] - block.size[axis] / 2.0);
        marks.push(Mark::rectangle(corner, block.size, style::INK.alpha(205)));
        marks.extend(self.write(&block, centre));
        Some(marks)
    }

    /// Where the line ends, on the plate's edge, and the plate's middle.
    fn stand(&self, target: Pixel, size: [f32; 2]) -> Option<(Pixel, Pixel)> {
        let (mut best, mut least) = (None, f32::INFINITY);
        for (reach, direction) in
            REACHES.into_iter().flat_map(|reach| (0..DIRECTIONS).map(move |at| (reach, at)))
        {
            if reach >= least {
                break;
            }
            let (sin, cos) = libm::sincosf(TAU * f32::from(direction) / f32::from(DIRECTIONS));
            let way = [cos, sin];
            let end = [0, 1].map(|axis| target[axis] + way[axis] * reach);
            let centre = [0, 1].map(|axis| end[axis] + (1.5 * way[axis]).clamp(-1.0, 1.0) * size[axis] / 2.0);
            let Some(cost) = self.cost(target, end, centre, size) else { continue };
            if reach + cost < least {
                (best, least) = (Some((end, centre)), reach + cost);
            }
        }
        best
    }

    /// `None` if the plate would cover something, or the line would run through a name.
    fn cost(&self, target: Pixel, end: Pixel, centre: Pixel, size: [f32; 2]) -> Option<f32> {
        let under = self.space.worst(centre, size.map(|side| side + 2.0), Use::Crossed)?;
        let mut is_clear = true;
        for at in along(target, end) {
            let met = self.space.worst(at, [0.1; 2], Use::Taken)?;
            is_clear &= met < Use::Marked || libm::hypotf(at[0] - target[0], at[1] - target[1]) < OWN_MARKS;
        }
        let for_lines = if under == Use::Free { 0.0 } else { 15.0 };
        Some(
            FOR_SEA * self.space.land_share(centre, size)
                + if is_clear { 0.0 } else { FOR_CLEAR_WAY }
                + for_lines,
        )
    }
}
