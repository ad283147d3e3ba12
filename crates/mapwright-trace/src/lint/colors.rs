//! Where the paint and the list of colours disagree.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use mapwright_diagnostic::{Finding, Fix, count};

use super::{Case, Linter};
use crate::blends::{Use, unlisted_uses};
use crate::{Color, codes};

/// The squared distance within which an unlisted colour is taken for a mistake.
const NEAR_MISS: u32 = 3 * 8 * 8;

impl Linter<'_> {
    pub(super) fn colors(&self) -> [Option<Finding>; 4] {
        let patches: HashSet<Color> = self.trace.unlisted().iter().map(|patch| patch.color).collect();
        let uses = unlisted_uses(&self.image.grid, self.trace.colors(), self.trace.background());
        let (mut distinct, blended): (Vec<Use>, Vec<Use>) = uses
            .partition(|used| patches.contains(&used.color) || used.distinct.pixels > used.blended.pixels);
        distinct.sort_by_key(|used| Reverse(used.pixels()));
        [self.not_listed(&distinct), self.not_painted(), self.listed_twice(), self.blended(&blended)]
    }

    fn not_listed(&self, uses: &[Use]) -> Option<Finding> {
        let largest = uses.first()?.color;
        let found = count(uses.len(), "colour");
        if self.options.colors.is_none() {
            let what = format!("{found} painted too thinly to make a province");
            let help = "paint over each with the colour around it, or make it at least 3 by 3 pixels";
            return self.finding(&codes::PAINT_NOT_LISTED, &cases(uses), &what, help);
        }
        let distance = |case: &Case| case.color.distance_squared(largest);
        let near = self
            .ids()
            .map(|id| self.case(id, None))
            .min_by_key(distance)
            .filter(|case| distance(case) <= NEAR_MISS);
        let guess = near.map(|case| format!("; {largest} is very close to {}", self.name(&case)));
        let help = format!(
            "add each to the list, or paint over it with a listed colour{}",
            guess.unwrap_or_default()
        );
        let fix = near.and_then(|case| {
            // Another colour for a province that is painted would only leave that paint unlisted.
            let unpainted = case.province.filter(|&id| self.trace.province(id).is_none())?;
            let title = format!("change {} to {largest}", case.color);
            Some(Fix::suggested(title, [(self.recolor)(unpainted, largest)?]))
        });
        let what = format!("{found} painted but not listed");
        Some(self.finding(&codes::PAINT_NOT_LISTED, &cases(uses), &what, &help)?.with_fixes(fix))
    }

    fn not_painted(&self) -> Option<Finding> {
        let painted: HashSet<Color> = self
            .ids()
            .filter(|&id| self.trace.province(id).is_some())
            .map(|id| self.case(id, None).color)
            .collect();
        let cases: Vec<Case> =
            self.ids().map(|id| self.case(id, None)).filter(|case| !painted.contains(&case.color)).collect();
        let what = format!("{} listed but not painted", count(cases.len(), "colour"));
        let help =
            "paint each in exactly its colour, which must not be the background, or take it off the list";
        self.finding(&codes::LISTED_NOT_PAINTED, &cases, &what, help)
    }

    fn listed_twice(&self) -> Option<Finding> {
        let colors = self.trace.colors();
        let last: HashMap<Color, _> = colors.iter().copied().zip(self.ids()).collect();
        let repeated: HashSet<Color> =
            self.ids().filter(|id| last[&colors[id.index()]] != *id).map(|id| colors[id.index()]).collect();
        let anchor = |color| Some(self.trace.province(last[color])?.anchor);
        let sharing = self.ids().zip(colors).filter(|(_, color)| repeated.contains(color));
        let mut cases: Vec<Case> = sharing.map(|(id, color)| self.case(id, anchor(color))).collect();
        cases.sort_by_key(|case| case.color);
        let what = format!("{} listed more than once", count(repeated.len(), "colour"));
        self.finding(
            &codes::LISTED_TWICE,
            &cases,
            &what,
            "give each entry a colour of its own, and repaint its province",
        )
    }

    fn blended(&self, uses: &[Use]) -> Option<Finding> {
        let mut cases = cases(uses);
        cases.sort_by_key(|case| case.pixel);
        let pixels = count(uses.iter().map(|used| used.pixels() as usize).sum(), "pixel");
        let what = format!("edges are blended over {pixels}, in {}", count(uses.len(), "colour"));
        let help = "paint with a hard pencil and anti-aliasing off, resize by nearest neighbour, and never save as JPEG";
        self.finding(&codes::BLENDED_EDGES, &cases, &what, help)
    }
}

fn cases(uses: &[Use]) -> Vec<Case> {
    let case = |used: &Use| Case {
        pixel: used.distinct.first.or(used.blended.first),
        color: used.color,
        province: None,
    };
    uses.iter().map(case).collect()
}
