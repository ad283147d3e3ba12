//! Tells the colours that were painted on purpose from those that smoothing, resizing or indexing made.

use std::collections::HashMap;

use super::census::{CLEAR, COMPACT, Census, Swatch};
use super::edges::Edges;
use super::mixing::{BLACK, distance, from_any, from_two, ingredients};
use super::roles::Role;
use super::shapes::{around, for_each_contact};
use crate::Color;

/// The largest colours around another that are tried as its ingredients.
const INGREDIENTS: usize = 6;

/// The role of each swatch, given those that are `known`. Colours of up to `most` pixels are noise too.
pub(super) fn judge(census: &Census, edges: &Edges, known: &[Role], most: Option<u32>) -> Vec<Role> {
    let (judge, mut roles) = (Judge { census, edges, known }, known.to_vec());
    match most {
        Some(0) => {}
        _ if edges.are_soft => judge.among_soft_edges(&mut roles),
        _ => judge.among_hard_edges(&mut roles),
    }
    for (number, ..) in judge.unknown().filter(|(_, swatch, _)| Some(swatch.pixels) <= most) {
        roles[number as usize] = Role::Noise;
    }
    roles.into_iter().map(|role| if role == Role::Unknown { Role::Fill } else { role }).collect()
}

struct Judge<'a> {
    census: &'a Census,
    edges: &'a Edges,
    known: &'a [Role],
}

impl Judge<'_> {
    fn unknown(&self) -> impl Iterator<Item = (u32, &Swatch, Color)> {
        let unknown = self.census.iter().filter(|&(number, _)| self.known[number as usize] == Role::Unknown);
        unknown.filter_map(|(number, swatch)| Some((number, swatch, swatch.color?)))
    }

    /// The areas near a colour that are clearly wider than it, the widest first.
    fn areas_around(&self, swatch: &Swatch, reach: u32) -> Vec<u32> {
        let mut areas = around(&self.census.grid, swatch.spot, reach, |area| {
            self.census.is_solid(area)
                && 2 * self.census.swatch(area).side >= 3 * swatch.side
                && self.known[area as usize] != Role::Line
        });
        areas.sort_by_key(|&area| std::cmp::Reverse(self.census.swatch(area).side));
        areas.truncate(INGREDIENTS);
        areas
    }

    fn ingredients(&self, areas: &[u32]) -> Vec<Color> {
        let colors = areas.iter().map(|&area| self.census.swatch(area).color);
        ingredients(colors.chain(self.edges.inks.iter().copied().map(Some)))
    }

    /// For each swatch, the share of its perimeter that lies against those that are `wanted`.
    fn contact_with(&self, wanted: impl Fn(u32) -> bool) -> Vec<f32> {
        let mut sides = vec![0; self.census.swatches.len()];
        for_each_contact(&self.census.grid, |[a, b], length, _| {
            sides[a as usize] += length * u32::from(wanted(b));
            sides[b as usize] += length * u32::from(wanted(a));
        });
        let shares = sides.iter().zip(&self.census.swatches);
        shares.map(|(&sides, swatch)| sides as f32 / swatch.perimeter.max(1) as f32).collect()
    }

    /// Here a small colour is noise unless it stands out from all around it.
    fn among_soft_edges(&self, roles: &mut [Role]) {
        let (block, &Edges { width, core, .. }) = (self.census.block, self.edges);
        let hardness = self.contact_with(|other| self.census.is_solid(other));
        // One narrow ribbon is a river. Many are the outlines of the provinces, each in a shade of its own.
        let is_ribbon = |number| {
            self.census.swatch(number).side < core && self.census.swatch(number).elongation() >= 2.0 * COMPACT
        };
        let solid =
            || self.unknown().map(|(number, ..)| number).filter(|&number| self.census.is_solid(number));
        let are_outlines = 4 * solid().filter(|&number| is_ribbon(number)).count() >= solid().count();
        let is_stroke = |number: u32| {
            let swatch = self.census.swatch(number);
            !self.census.is_solid(number)
                && hardness[number as usize] >= 0.95
                && swatch.width() >= 0.7
                && swatch.elongation() > COMPACT
        };
        let are_strokes_few = 3 * self.unknown().filter(|&(number, ..)| is_stroke(number)).count()
            <= solid().count() + self.known.iter().filter(|&&role| role == Role::Fill).count();
        for (number, swatch, color) in self.unknown() {
            let is_compact = swatch.elongation() <= COMPACT;
            let areas = || self.areas_around(swatch, swatch.side + 2 * width + 2 * block);
            let is_ink = self.edges.inks.iter().any(|&ink| distance(color, ink) <= 24.0);
            let is_noise = if !self.census.is_solid(number) {
                let is_hard = hardness[number as usize] >= 0.7 && swatch.pixels >= 3 * block * block;
                let is_dot = swatch.side >= 2 * block && swatch.elongation() <= COMPACT / 2.0;
                let least = if is_hard { 14.0 } else { 32.0 };
                !(is_compact && is_hard || is_dot || are_strokes_few && is_stroke(number))
                    || is_ink
                    || from_any(color, &self.ingredients(&areas())) <= least
            } else if swatch.side <= (2 * width).max(4 * block) {
                let ingredients = self.ingredients(&areas());
                let nearest =
                    ingredients.iter().map(|&other| distance(color, other)).fold(f32::INFINITY, f32::min);
                let (is_soft, is_narrow) =
                    (hardness[number as usize] < 0.9, swatch.side <= core.max(4 * block));
                let is_blend = || from_two(color, &ingredients) <= 3.0 && (is_narrow || nearest <= 24.0);
                // Only a band is taken for a mixture of three, as a small province too often is one by chance.
                is_ink
                    || is_soft && (nearest <= 10.0 || is_blend())
                    || is_narrow && !is_compact && from_any(color, &ingredients) <= 12.0
                    || are_outlines && is_ribbon(number)
            } else {
                false
            };
            if is_noise {
                roles[number as usize] = Role::Noise;
            }
        }
        self.find_shades(roles);
        self.find_twins(roles);
    }

    /// Blending can round an islet's colour to one level off its province's. Among a few provinces that is no chance.
    fn find_twins(&self, roles: &mut [Role]) {
        let fills: Vec<_> =
            self.unknown().filter(|&(number, ..)| roles[number as usize] == Role::Unknown).collect();
        for &(number, swatch, color) in fills.iter().filter(|_| fills.len() <= 100) {
            let is_twin = |&&(_, other, twin): &&(u32, &Swatch, Color)| {
                color.distance_squared(twin) == 1 && other.pixels / 8 >= swatch.pixels
            };
            if let Some(&(twin, ..)) = fills.iter().find(is_twin) {
                let twin = if let Role::Shade(original) = roles[twin as usize] { original } else { twin };
                roles[number as usize] = Role::Shade(number);
                roles
                    .iter_mut()
                    .filter(|role| **role == Role::Shade(number))
                    .for_each(|role| *role = Role::Shade(twin));
            }
        }
    }

    /// Lossy compression and ringing leave wide patches a level or two off a province's colour.
    fn find_shades(&self, roles: &mut [Role]) {
        let mut patches: Vec<_> =
            self.unknown().filter(|&(number, ..)| self.census.is_solid(number)).collect();
        patches.sort_by_key(|&(_, swatch, _)| std::cmp::Reverse(swatch.pixels));
        for (number, swatch, color) in patches {
            let is_original = |other: u32| {
                let original = self.census.swatch(other);
                matches!(roles[other as usize], Role::Unknown | Role::Fill)
                    && self.census.is_solid(other)
                    && original.pixels > swatch.pixels
                    && original.color.is_some_and(|original| {
                        distance(color, original) <= if self.edges.is_lossy() { 7.0 } else { 4.0 }
                    })
            };
            if swatch.side <= 28 * self.census.block {
                let near =
                    around(&self.census.grid, swatch.spot, swatch.side + self.edges.width, is_original);
                if let Some(&original) = near.first() {
                    roles[number as usize] = Role::Shade(original);
                }
            }
        }
    }

    /// Here every colour is a province, but for the traces of a soft brush or of smooth lettering.
    fn among_hard_edges(&self, roles: &mut [Role]) {
        let block = self.census.block;
        let is_thin = |number: u32| !self.census.is_solid(number);
        let mut blends = HashMap::<Vec<u32>, Vec<u32>>::new();
        for (number, swatch, color) in self.unknown() {
            if is_thin(number) || swatch.side <= 9 * block && swatch.elongation() >= 4.0 * COMPACT {
                let areas = self.areas_around(swatch, 3 * swatch.side + 2 * block);
                if areas.len() + self.edges.inks.len() > 1
                    && from_two(color, &self.ingredients(&areas)) <= 3.0
                {
                    blends.entry(areas).or_default().push(number);
                }
            }
        }
        // One blend may be chance. A long one is not, and nor are several of the same colours.
        for alike in blends.values() {
            let is_band = |number: u32| is_thin(number) && self.census.swatch(number).elongation() > COMPACT;
            for &number in alike.iter().filter(|&&number| alike.len() >= 3 || is_band(number)) {
                roles[number as usize] = Role::Noise;
            }
        }

        let is_dust =
            |number: u32| is_thin(number) && self.census.swatch(number).width() <= 0.7 * block as f32;
        if self.unknown().filter(|&(number, ..)| is_dust(number)).count() < 6 {
            return;
        }
        let dusty = self.contact_with(|other| other != CLEAR && is_dust(other));
        let dust: Vec<u32> = self
            .unknown()
            .map(|(number, ..)| number)
            .filter(|&it| is_dust(it) && dusty[it as usize] > 0.0)
            .collect();
        if dust.len() >= 6 {
            dust.into_iter().for_each(|number| roles[number as usize] = Role::Noise);
        }
        if !roles.contains(&Role::Noise) {
            return;
        }
        for _ in 0..2 {
            let noisy = self.contact_with(|other| roles[other as usize] == Role::Noise);
            for (number, swatch, color) in self.unknown() {
                let is_lettering = distance(color, BLACK) <= 80.0 && swatch.elongation() >= 4.0 * COMPACT;
                if noisy[number as usize] >= 0.5 && is_lettering
                    || noisy[number as usize] >= 0.1 && is_thin(number)
                {
                    roles[number as usize] = Role::Noise;
                }
            }
        }
    }
}
