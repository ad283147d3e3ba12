//! Finds the sea: what surrounds the land, or lies along much of the image's edge and many provinces.

use std::collections::{BTreeMap, BTreeSet};

use super::census::{CLEAR, Census};
use super::groups::Groups;
use super::layout::Layout;
use super::sections::percentile;
use crate::Pixel;

pub(super) struct Sea<'a> {
    census: &'a Census,
    layout: &'a Layout,
    groups: &'a Groups,
    /// For each area.
    is_sea: Vec<bool>,
}

/// How some areas lie among the rest.
struct Standing {
    /// Their share of the edge of all that is not sea yet.
    edge: f32,
    /// Provinces that they touch.
    neighbours: usize,
    pixels: u32,
}

impl<'a> Sea<'a> {
    /// What is transparent or of a `given` swatch is sea.
    pub(super) fn new(census: &'a Census, layout: &'a Layout, groups: &'a Groups, given: &[u32]) -> Self {
        let mut sea = Self { census, layout, groups, is_sea: vec![false; layout.areas.len()] };
        for &swatch in [CLEAR].iter().chain(given) {
            sea.flood(&sea.water(swatch));
        }
        sea
    }

    /// Adds the colours that look like sea and `may_be` it, and gives them.
    pub(super) fn guess(&mut self, may_be: impl Fn(u32) -> bool) -> Vec<u32> {
        let mut found = Vec::new();
        // The first may be only the margin around a framed map.
        for _ in 0..2 {
            let mut edges = BTreeMap::<u32, u32>::new();
            for area in self.land() {
                *edges.entry(self.layout.swatch(area)).or_default() += self.edge(area);
            }
            let mut edges: Vec<(u32, u32)> =
                edges.into_iter().filter(|&(swatch, _)| may_be(swatch)).collect();
            edges.sort_by_key(|&(_, edge)| std::cmp::Reverse(edge));
            let mut tried = edges.into_iter().take(3).map(|(swatch, _)| (swatch, self.water(swatch)));
            let Some((swatch, water)) = tried.find(|(swatch, water)| self.looks_like_sea(*swatch, water))
            else {
                break;
            };
            self.flood(&water);
            found.extend(Some(swatch).filter(|swatch| !found.contains(swatch)));
        }
        found
    }

    pub(super) fn finish(self) -> Vec<bool> {
        self.is_sea
    }

    fn flood(&mut self, areas: &[u32]) {
        let leader = |area: u32| self.groups.leaders[area as usize] as usize;
        // A pocket goes with the group that took it in, and not that with the pocket.
        for &area in
            areas.iter().filter(|&&area| self.layout.swatch(leader(area) as u32) == self.layout.swatch(area))
        {
            self.is_sea[leader(area)] = true;
        }
        self.layout.all().for_each(|area| self.is_sea[area as usize] = self.is_sea[leader(area)]);
    }

    fn land(&self) -> impl Iterator<Item = u32> {
        self.layout.all().filter(|&area| !self.is_sea[area as usize])
    }

    /// The length of an area's border with the sea and with what is outside the image.
    fn edge(&self, area: u32) -> u32 {
        let shores =
            self.layout.neighbours[area as usize].iter().filter(|&&(other, _)| self.is_sea[other as usize]);
        self.layout.frame[area as usize] + shores.map(|&(_, length)| length).sum::<u32>()
    }

    /// The areas of a colour that are water, if the colour is the sea's. Lines may enclose land of that colour too.
    fn water(&self, swatch: u32) -> Vec<u32> {
        let layout = self.layout;
        let (own, others): (Vec<u32>, Vec<u32>) =
            self.land().partition(|&area| layout.swatch(area) == swatch);
        if !self.groups.is_split[swatch as usize] {
            return own;
        }
        let pixels = |areas: &[u32]| areas.iter().map(|&area| layout.pixels(area)).sum::<u32>();
        let (outer, inner): (Vec<u32>, Vec<u32>) = own.iter().partition(|&&area| self.edge(area) > 0);
        if pixels(&others) > pixels(&inner) {
            // A grid may cut up the sea, whereas a province that was left blank lies mostly against others.
            let is_blank = |&area: &u32| {
                let sides = layout.neighbours[area as usize].iter();
                let (same, all) = sides.fold((0, 0), |(same, all), &(other, length)| {
                    (same + length * u32::from(layout.swatch(other) == swatch), all + length)
                });
                self.edge(area) == 0
                    && (self.groups.is_by_area || outer.len() < 6 && same > 0 && 2 * same < all)
            };
            return own.into_iter().filter(|&area| !is_blank(&self.groups.leaders[area as usize])).collect();
        }
        // This is line art, in which land may reach the edge, and so cut the sea in parts.
        let usual = percentile(own.iter().map(|&area| layout.pixels(area)), 50);
        let whole: u32 = self.land().map(|area| self.edge(area)).sum();
        let is_wide = |&area: &u32| {
            let neighbours = layout.neighbours[area as usize].len();
            2 * self.edge(area) > whole
                || self.edge(area) >= whole / 8 && neighbours >= 4 && layout.pixels(area) / 2 >= usual
        };
        outer.into_iter().filter(is_wide).collect()
    }

    /// How many of the image's corners lie in those areas.
    fn corners(&self, areas: &[u32]) -> usize {
        let grid = &self.layout.grid;
        let corners =
            [0, grid.height() - 1].into_iter().flat_map(|y| [0, grid.width - 1].map(|x| Pixel { x, y }));
        corners.filter(|&pixel| areas.binary_search(&grid.value_at(pixel)).is_ok()).count()
    }

    fn standing(&self, areas: &[u32]) -> Standing {
        let edge =
            |areas: &mut dyn Iterator<Item = u32>| areas.map(|area| self.edge(area)).sum::<u32>() as f32;
        let touched = areas.iter().flat_map(|&area| &self.layout.neighbours[area as usize]);
        let others = touched.map(|&(other, _)| other).filter(|other| areas.binary_search(other).is_err());
        let leaders =
            others.map(|other| self.groups.leaders[other as usize]).filter(|&it| !self.is_sea[it as usize]);
        Standing {
            edge: edge(&mut areas.iter().copied()) / edge(&mut self.land()).max(1.0),
            neighbours: leaders.collect::<BTreeSet<_>>().len(),
            pixels: areas.iter().map(|&area| self.layout.pixels(area)).sum(),
        }
    }

    fn looks_like_sea(&self, swatch: u32, water: &[u32]) -> bool {
        let mut provinces = BTreeMap::<u32, u32>::new();
        for area in self.land().filter(|area| water.binary_search(area).is_err()) {
            *provinces.entry(self.groups.leaders[area as usize]).or_default() += self.layout.pixels(area);
        }
        let Some(&largest) = provinces.values().max() else { return false };
        let Standing { edge, neighbours, pixels } = self.standing(water);
        let known: u32 =
            self.layout.all().filter(|&it| self.is_sea[it as usize]).map(|it| self.layout.pixels(it)).sum();
        if known > pixels / 20 {
            return edge >= 0.9 && neighbours >= 3 && pixels >= known.max(2 * largest);
        }
        let is_watery = self.census.swatch(swatch).color.is_some_and(|color| {
            let [red, green, blue] = color.rgb();
            blue >= red.saturating_add(20) && blue.saturating_add(10) >= green
                || red.min(green).min(blue) >= 240
        });
        let touches_many = neighbours >= if is_watery { 2 } else { 4 }
            && (3 * neighbours >= provinces.len() || neighbours >= 12);
        let is_like_sea = match pixels as f32 / largest as f32 {
            4.0.. => touches_many || neighbours >= 4 && edge >= 0.3,
            2.0.. => touches_many,
            0.5.. => touches_many && is_watery && edge >= 0.4 && neighbours >= 8,
            _ => false,
        };
        // An island that was cropped tightly leaves only the corners to the sea.
        let fills_corners = self.corners(water) >= 3
            && (3..=12).contains(&water.len())
            && (is_watery || !self.groups.is_split[swatch as usize])
            && neighbours >= 3;
        edge >= 0.85 || edge >= 0.2 && is_like_sea || fills_corners
    }
}
