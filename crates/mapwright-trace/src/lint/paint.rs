//! Paint that is not listed, and paint that only blends an edge.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use mapwright_diagnostic::{Finding, Fix, Group, count};

use super::sorting::is_among;
use super::{Entry, Linter, beside, finish, with_entry};
use crate::owners::Areas;
use crate::{Color, Error, Limits, Pixel, ProvinceId, codes};

/// The squared distance within which an unlisted colour is taken for a mistake.
const NEAR_MISS: u32 = 3 * 8 * 8;

impl Linter<'_> {
    /// Whether a province is only a blend, whose many specks and corners are no mistakes of their own.
    pub(super) fn is_blend(&self, province: ProvinceId) -> bool {
        is_among(self.color(province).to_u32(), &self.paint.blends)
    }

    /// A case for each patch: the largest of each colour first, and then the others.
    pub(super) fn not_listed(&self, limits: &Limits) -> Result<Option<Finding>, Error> {
        let colors = &self.paint.unlisted;
        if colors.is_empty() {
            return Ok(None);
        }
        let mut patches = Areas::patches(&self.image.grid, |value| is_among(value, colors), limits)?;
        patches.sort_by_key(|patch| Reverse(patch.pixels));
        let mut seen = HashSet::new();
        let (largest, others): (Vec<_>, Vec<_>) =
            patches.into_iter().partition(|patch| seen.insert(patch.value));
        let (hint, fix) = self.near_miss(Color::from_u32(largest[0].value));
        let group = self.group(largest.into_iter().chain(others), |patch| {
            let (color, pixels) = (Color::from_u32(patch.value), count(patch.pixels as usize, "pixel"));
            let spare = self.paint.spare.get(&color).copied();
            let fault = match spare.map(|entry| (entry.id, entry.line.map(|line| format!(" on line {line}"))))
            {
                None => "is not listed".to_owned(),
                Some((None, line)) => {
                    format!("is a spare colour, whose row{} has no id", line.unwrap_or_default())
                }
                Some((Some(_), line)) => format!("is only the placeholder{}", line.unwrap_or_default()),
            };
            let message = format!("{color} is painted over {pixels}, but {fault}");
            let case = Finding::new(&codes::PAINT_NOT_LISTED, self.at(patch.first), message);
            with_entry(case, color, spare.unwrap_or_default())
        });
        let help = format!("list the colour as a province, or paint over it with a listed one{hint}");
        let mut finding = finish(group, "patch", &help).map(|finding| finding.with_fixes(fix));
        if let Some(finding) = finding.as_mut().filter(|_| colors.len() > 1) {
            finding.message += &format!("; {} colours in all", colors.len());
        }
        Ok(finding)
    }

    /// What to add to the help where a listed colour is very close to an unlisted one, and the fix.
    fn near_miss(&self, paint: Color) -> (String, Option<Fix>) {
        let distance = |id: ProvinceId| self.color(id).distance_squared(paint);
        let is_painted = |id| self.trace.province(id).is_some();
        let near = self
            .ids()
            .filter(|&id| distance(id) <= NEAR_MISS)
            .min_by_key(|&id| (is_painted(id), distance(id)));
        let Some(id) = near.filter(|_| !self.paint.spare.contains_key(&paint)) else {
            return Default::default();
        };
        // Another colour for a province that is painted would only leave that paint unlisted.
        let edit = self.table.recolor(id, paint).filter(|_| !is_painted(id));
        let fix = edit.map(|edit| Fix::suggested(format!("change {} to {paint}", self.color(id)), [edit]));
        (format!("; {paint} is very close to {}", self.name(id)), fix)
    }

    /// A case for each province with a blended edge.
    pub(super) fn blended(&self) -> Option<Finding> {
        let (grid, blends) = (&self.image.grid, &self.paint.blends);
        if blends.is_empty() {
            return None;
        }
        let listed = self.painted().filter(|&(id, _)| !self.is_blend(id));
        let mut unseen: HashMap<u32, ProvinceId> =
            listed.map(|(id, _)| (self.color(id).to_u32(), id)).collect();
        let mut runs = grid.painted().filter(|run| is_among(run.2, blends)).peekable();
        let first = runs
            .peek()
            .map(|(y, columns, value)| (Pixel { x: columns.start, y: *y }, Color::from_u32(*value)))?;
        let mut group = Group::default();
        for (y, columns, value) in runs {
            let pixel = Pixel { x: columns.start, y };
            for id in beside(grid, y, columns, false).filter_map(|(value, _)| unseen.remove(&value)) {
                group.add(|| {
                    let message = format!(
                        "the edge of {} is blended, here to {}",
                        self.name(id),
                        Color::from_u32(value)
                    );
                    self.case(&codes::BLENDED_EDGES, self.at(pixel), id, message)
                });
            }
        }
        if group.is_empty() {
            let case = Finding::new(
                &codes::BLENDED_EDGES,
                self.at(first.0),
                format!("an edge is blended to {}", first.1),
            );
            group.add(|| with_entry(case, first.1, Entry::default()));
        }
        let help = "paint with a hard pencil and anti-aliasing off, resize by nearest neighbour, and never save as JPEG";
        let mut finding = finish(group, "province", help)?;
        let (pixels, colors) = (count(self.paint.blended_pixels, "pixel"), count(blends.len(), "colour"));
        let effect =
            if self.options.colors.is_none() { ", each of which is traced as a province" } else { "" };
        finding.message += &format!("; blends cover {pixels} in {colors}{effect}");
        Some(finding)
    }
}
