//! The names on the map. One that belongs to an area lies wholly inside it, or points to it with a leader.
//!
//! `page/names.js` follows the same rules at each zoom.

mod inside;
mod leader;

use super::map::View;
use super::space::{Space, Use};
use super::{Fonts, Mark, Pixel, TextStyle};
use crate::preview::drawing::{Label, Shape, style};

/// The sizes of type that a name tries, from the largest. Only a major one takes the first.
const SIZES: [f32; 4] = [16.0, 14.0, 12.0, 10.0];
/// From one line to the next, as a share of the type's size.
const LEADING: f32 = 1.15;
/// With more names than this wanting a leader, only major ones get one. The rest would bury the map.
const MOST_LEADERS: usize = 60;
/// A large map has room for more: one to this many square pixels.
const AREA_OF_A_LEADER: f32 = 20_000.0;

/// A name in one size of type, broken into lines in one way.
struct Block<'a> {
    lines: &'a [String],
    style: TextStyle,
    /// With room for the halo.
    size: [f32; 2],
}

struct Names<'a> {
    areas: &'a [Shape],
    view: View,
    space: &'a mut Space,
    fonts: &'a Fonts,
    /// The corners of outlines that the search for places has looked at.
    visited: usize,
}

/// Also gives the number of names for which there is no room.
pub(super) fn lay_out<'m>(
    labels: &[&Label],
    areas: &[Shape],
    view: View,
    space: &mut Space,
    fonts: &Fonts,
) -> (Vec<Mark<'m>>, usize) {
    Names { areas, view, space, fonts, visited: 0 }.place(labels)
}

impl Names<'_> {
    fn place<'m>(mut self, labels: &[&Label]) -> (Vec<Mark<'m>>, usize) {
        let (mut placed, mut rest) = (Vec::new(), Vec::new());
        let most = MOST_LEADERS.max((self.space.size[0] * self.space.size[1] / AREA_OF_A_LEADER) as usize);
        for is_of_area in [true, false] {
            for &label in labels.iter().filter(|label| label.home.is_some() == is_of_area) {
                let found = match label.home {
                    Some(home) => self.areas.get(home.area).and_then(|area| self.inside(label, area)),
                    None => self.beside(label),
                };
                match found {
                    Some((block, centre)) => placed.push(self.write(&block, centre)),
                    None => rest.push(label),
                }
            }
            if rest.len() > most {
                rest.retain(|label| label.major);
                rest.truncate(most);
            }
            // No later name may hide what a leader points to.
            rest.iter()
                .for_each(|label| self.space.take(self.view.pixel(label.target()), [6.0; 2], Use::Marked));
        }
        if !rest.is_empty() {
            placed.extend(self.lead_all(rest));
        }
        let left_out = labels.len() - placed.len();
        (placed.into_iter().flatten().collect(), left_out)
    }

    /// Its settings, from the best to the worst.
    fn blocks<'l>(&self, label: &'l Label) -> impl Iterator<Item = Block<'l>> {
        let sizes = SIZES[usize::from(!label.major)..].iter();
        sizes.flat_map(move |&size| label.wraps.iter().map(move |lines| self.block(lines, size, label.major)))
    }

    fn block<'l>(&self, lines: &'l [String], size: f32, bold: bool) -> Block<'l> {
        let style = TextStyle { bold, ..TextStyle::new(size, style::WHITE).haloed() };
        let width = lines.iter().map(|line| self.fonts.width(line, style)).fold(0.0, f32::max);
        Block { lines, style, size: [width + 5.0, lines.len() as f32 * LEADING * size + 2.0] }
    }

    /// On its spot if that is free, or else close beside it.
    fn beside<'l>(&mut self, label: &'l Label) -> Option<(Block<'l>, Pixel)> {
        let (block, [x, y]) = (self.blocks(label).next()?, self.view.pixel(label.at));
        let beside = [9.0, 15.0].into_iter().flat_map(|gap| {
            let [across, down] = block.size.map(|side| side / 2.0 + gap);
            let [aside, aslant] = [across - gap, down - gap / 4.0];
            let straight = [[0.0, down], [0.0, -down], [across, 0.0], [-across, 0.0]];
            let slanted = [[aside, aslant], [-aside, aslant], [aside, -aslant], [-aside, -aslant]];
            straight.into_iter().chain(slanted).map(|[right, below]| [x + right, y + below])
        });
        let centre = self.space.find([[x, y]].into_iter().chain(beside), block.size, Use::Crossed)?;
        Some((block, centre))
    }

    fn write<'m>(&mut self, block: &Block<'_>, centre: Pixel) -> Vec<Mark<'m>> {
        self.space.take(centre, block.size, Use::Written);
        let (step, middle) = (LEADING * block.style.size, (block.lines.len() as f32 - 1.0) / 2.0);
        let line = |(index, line): (usize, &String)| {
            self.fonts.centred(line, [centre[0], centre[1] + (index as f32 - middle) * step], block.style)
        };
        block.lines.iter().enumerate().map(line).collect()
    }
}
