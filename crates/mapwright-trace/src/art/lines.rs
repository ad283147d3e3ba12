//! Finds the colours in which borders are drawn: narrow ribbons that lie between most areas.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::census::{CLEAR, Census, Swatch};
use super::mixing::{BLACK, WHITE, distance, from_any, from_two, ingredients};
use super::sections::{Crossing, Sections, Stretch, percentile, sample};

/// Colours that are tried, the most used first.
const CANDIDATES: usize = 8;
/// A line is at least this many times as long as it is wide.
const ELONGATION: f32 = 25.0;

/// The colour of some lines.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ink {
    pub(super) swatch: u32,
    pub(super) width: u32,
    /// Whether it is the colour around the land too, so that coasts have no line.
    pub(super) is_sea: bool,
}

impl Ink {
    /// Sections cross most lines at a slant, so the shorter ways across give the width.
    pub(super) fn measure(swatch: u32, census: &Census, sections: &Sections) -> Self {
        Self {
            swatch,
            width: percentile(lengths(swatch, census, sections), 25).max(1),
            is_sea: swatch == CLEAR || swatch == census.outside,
        }
    }

    /// The longest way across one of its lines that is not along it.
    fn span(self) -> u32 {
        4 * self.width + 2
    }
}

/// The ways across a swatch. Ringing and compression leave a line's colour only nearly the same.
fn lengths(swatch: u32, census: &Census, sections: &Sections) -> Vec<u32> {
    sections.lengths(swatch, |other| census.are_alike(other, swatch, 24.0))
}

/// The inks among the colours that `may_be` one.
pub(super) fn find(census: &Census, sections: &Sections, may_be: impl Fn(u32) -> bool) -> Vec<Ink> {
    let widest = (census.longer_side() / 20).max(6);
    let is_ribbon =
        |swatch: &Swatch| swatch.elongation() >= ELONGATION && swatch.width() <= widest as f32 * 1.5;
    let mut ribbons: Vec<(u32, &Swatch)> = census.iter().filter(|(_, swatch)| is_ribbon(swatch)).collect();
    ribbons.retain(|&(number, _)| may_be(number));
    ribbons.sort_by_key(|(_, swatch)| Reverse(swatch.pixels));

    let tried: BTreeSet<u32> =
        ribbons.iter().take(CANDIDATES).map(|it| it.0).chain([CLEAR, census.outside]).collect();
    let tried = tried.into_iter().filter(|&number| may_be(number) && census.swatch(number).pixels > 0);
    let mut candidates: Vec<Ink> = tried.map(|number| Ink::measure(number, census, sections)).collect();
    candidates.retain(|ink| ink.width <= widest);
    candidates.sort_by_key(|ink| ink.width);

    let mut search = Search { census, sections, inks: Vec::new() };
    for ink in candidates {
        let is_sea = ink.swatch == CLEAR
            || ink.is_sea && (census.swatch(ink.swatch).side > 3 * ink.width + 3 || !search.is_fine(ink));
        if is_sea && search.also_draws_lines(ink) || !is_sea && search.draws_lines(ink) {
            search.inks.push(ink);
        }
    }
    ribbons.retain(|&(number, swatch)| {
        swatch.side <= widest.max(12) && number != CLEAR && !search.is_ink(number)
    });
    let outlines = search.own_outlines(&ribbons);
    search.inks.extend(outlines);
    search.inks
}

/// The ways across a line differ only by their slant, and those across a strait by much more.
fn are_even<'a>(crossings: impl Iterator<Item = &'a Crossing<'a>>) -> bool {
    let widths: Vec<u32> = crossings.map(Crossing::width).collect();
    let [narrow, usual, wide] = [25, 50, 75].map(|percent| percentile(widths.iter().copied(), percent));
    10 * usual <= 13 * narrow + 15 && 10 * wide <= 18 * narrow + 25
}

struct Search<'a> {
    census: &'a Census,
    sections: &'a Sections,
    inks: Vec<Ink>,
}

impl Search<'_> {
    fn is_ink(&self, swatch: u32) -> bool {
        self.inks.iter().any(|ink| ink.swatch == swatch)
    }

    /// The crossings between areas that are clearly wider than a line.
    fn crossings(&self, width: u32, is_line: impl Fn(u32) -> bool) -> Vec<Crossing<'_>> {
        let mut crossings = self.sections.crossings(|stretch| {
            let is_wide = self.census.is_solid(stretch.swatch)
                && 2 * self.census.swatch(stretch.swatch).side >= (3 * width).min(126);
            let is_line =
                self.inks.iter().any(|ink| ink.swatch == stretch.swatch && stretch.length <= 2 * ink.span())
                    || is_line(stretch.swatch);
            is_wide && !is_line
        });
        crossings.retain(|crossing| {
            crossing.between.is_empty() && !self.census.is_band(crossing.sides[0].swatch)
                || crossing.is_visible(self.census)
        });
        sample(crossings, 1200)
    }

    /// Whether a crossing passes over a line, and over nothing else but its blends.
    fn crosses(&self, crossing: &Crossing, span: u32, is_line: impl Fn(u32) -> bool) -> bool {
        let solid = crossing.between.iter().filter(|stretch| {
            is_line(stretch.swatch) || self.census.is_solid(stretch.swatch) && !self.is_ink(stretch.swatch)
        });
        crossing.between.iter().any(|stretch| is_line(stretch.swatch))
            && solid.map(|stretch| stretch.length).sum::<u32>() <= span
    }

    fn is_mostly_area(&self, ink: Ink) -> bool {
        let lengths = lengths(ink.swatch, self.census, self.sections);
        let long: u32 = lengths.iter().filter(|&&length| length > 4 * ink.span()).sum();
        self.census.swatch(ink.swatch).side > 2 * ink.span() && 2 * long > lengths.iter().sum()
    }

    fn is_fine(&self, ink: Ink) -> bool {
        ink.width <= (self.census.longer_side() / 50).max(6)
    }

    /// A thin province, such as a river, lies between few of the others. Lines lie between many, or along the coast.
    fn draws_lines(&self, ink: Ink) -> bool {
        let is_line = |swatch| swatch == ink.swatch;
        let all = self.crossings(ink.width, is_line);
        let share = |wanted: &dyn Fn(&Crossing) -> bool| {
            let (of, inked) =
                all.iter().filter(|crossing| wanted(crossing)).fold((0, 0), |(of, inked), crossing| {
                    (of + 1, inked + u32::from(self.crosses(crossing, ink.span(), is_line)))
                });
            inked as f32 / of.max(1) as f32
        };
        let inked = || all.iter().filter(|crossing| self.crosses(crossing, ink.span(), is_line));
        let areas: BTreeSet<u32> = all.iter().flat_map(Crossing::swatches).collect();
        let touched: BTreeSet<u32> = inked().flat_map(Crossing::swatches).collect();
        // A thin province on an outlined map has a line along each side.
        let is_outlined = |crossing: &&Crossing| {
            let color = |swatch| self.census.swatch(swatch).color;
            let mut parts = crossing.between.split(|stretch| is_line(stretch.swatch));
            [parts.next(), parts.next_back()].into_iter().zip(crossing.swatches()).all(|(part, side)| {
                let own = ingredients([color(side), color(ink.swatch)].into_iter().filter(Option::is_some));
                part.into_iter()
                    .flatten()
                    .filter_map(|stretch| color(stretch.swatch))
                    .any(|it| from_any(it, &own) > 32.0)
            })
        };
        let is_usual_ink = (self.census.swatch(ink.swatch).color)
            .is_some_and(|color| distance(color, BLACK) <= 80.0 || distance(color, WHITE) <= 10.0);
        let is_likely =
            (is_usual_ink || !self.inks.is_empty()) && self.is_fine(ink) && !self.is_mostly_area(ink);
        let (overall, enough) = (share(&|_| true), if is_likely { 0.05 } else { 0.35 });
        let is_common = overall >= enough
            || share(&|crossing| crossing.swatches().contains(&self.census.outside)) >= 0.6
            || touched == [self.census.outside].into()
                && self.census.swatch(ink.swatch).elongation() >= 4.0 * ELONGATION
            || touched.len() >= 6 && 3 * touched.len() >= 2 * areas.len();
        // The soft edge of a line is a ribbon too, as is the echo that resizing leaves beside it.
        let is_faint = |crossing: &&Crossing| {
            let color = |swatch| self.census.swatch(swatch).color;
            let (Some(own), sides) = (color(ink.swatch), crossing.swatches().map(color)) else {
                return false;
            };
            let others = crossing.between.iter().filter_map(|stretch| color(stretch.swatch));
            let mut stronger = others.filter(|&other| distance(other, own) > 40.0);
            sides.into_iter().flatten().any(|side| distance(side, own) <= 12.0)
                || stronger.any(|other| {
                    sides.into_iter().flatten().any(|side| {
                        let is_echo = 4.0 * distance(side, own) <= distance(side, other)
                            && from_two(side, &[own, other]) <= 8.0;
                        is_echo || from_two(own, &[side, other]) <= 8.0
                    })
                })
        };
        let has_bays = self.census.swatch(ink.swatch).side > (2 * ink.width).min(42);
        let may_be_sea =
            has_bays && ink.width > (self.census.longer_side() / 100).max(6) || self.is_mostly_area(ink);
        is_common
            && (!may_be_sea || are_even(inked()))
            && self.census.swatch(ink.swatch).elongation() >= ELONGATION
            && 2 * inked().filter(|it| overall < 0.6 && is_outlined(it) || is_faint(it)).count()
                < inked().count()
    }

    /// Lines in the colour of the sea, or rubbed out, differ from straits by being even, and by being everywhere.
    fn also_draws_lines(&self, ink: Ink) -> bool {
        let is_line = |swatch| swatch == ink.swatch;
        let all = self.crossings(ink.width, is_line);
        let parted = all
            .iter()
            .filter(|it| !it.between.is_empty() && it.width() <= ink.span() + 8 * self.census.block);
        let parted: Vec<&Crossing> = parted.collect();
        let inked = parted.iter().filter(|crossing| self.crosses(crossing, ink.span(), is_line)).count();

        let across = |side: Stretch| side.length.max(self.census.swatch(side.swatch).side);
        let area = percentile(parted.iter().flat_map(|it| it.sides).map(across), 60);
        let pairs: BTreeSet<[u32; 2]> =
            parted.iter().map(|it| it.swatches()).map(|[a, b]| [a.min(b), a.max(b)]).collect();
        let are_many = pairs.len() >= 4
            || pairs.iter().any(|&[a, b]| a == b && self.census.swatch(a).elongation() >= ELONGATION);
        3 * parted.len() >= 2 * all.len()
            && 5 * inked >= parted.len()
            && self.is_fine(ink)
            && are_even(parted.iter().copied())
            && area >= ink.width * if pairs.len() >= 10 && ink.swatch != CLEAR { 5 } else { 9 }
            && are_many
    }

    /// Half-transparent lines, and outlines in a shade of each province, are many colours that each do a small part.
    fn own_outlines(&self, ribbons: &[(u32, &Swatch)]) -> Vec<Ink> {
        let mut is_ribbon = vec![false; self.census.swatches.len()];
        let usual = percentile(ribbons.iter().map(|(_, swatch)| swatch.width().ceil() as u32), 50);
        let narrow = || ribbons.iter().filter(|(_, swatch)| swatch.width() <= 2.0 * usual as f32);
        narrow().for_each(|&(number, _)| is_ribbon[number as usize] = true);
        let (is_line, width) = (|swatch: u32| is_ribbon[swatch as usize], 2 * usual);
        let all = self.crossings(width, is_line);
        let ink = |swatch| Ink { swatch, width, is_sea: false };
        let span = ink(CLEAR).span();
        let (mut inked, mut inks) = (0, BTreeSet::new());
        for crossing in all.iter().filter(|crossing| self.crosses(crossing, span, is_line)) {
            let color = |swatch| self.census.swatch(swatch).color;
            let sides = ingredients(crossing.swatches().map(color).into_iter().filter(Option::is_some));
            let is_ink = |&swatch: &u32| {
                is_line(swatch) && color(swatch).is_some_and(|it| from_any(it, &sides) > 14.0)
            };
            let mut found = crossing.between.iter().map(|stretch| stretch.swatch).filter(is_ink).peekable();
            inked += usize::from(found.peek().is_some());
            // Thin ones are no more than noise, and go with it.
            inks.extend(found.filter(|&swatch| self.census.is_solid(swatch)));
        }
        inks.into_iter().filter(|_| 2 * inked >= all.len()).map(ink).collect()
    }
}
