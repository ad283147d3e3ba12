//! Whether a new colour may be a province that is gone, by what the manifest says of that province.

use std::collections::{HashMap, HashSet};

use mapwright_graph::{Builder, LinkKind};
use mapwright_manifest::coilbox::{LocationIndex, Point, Site};
use mapwright_trace::Pixel;

use super::art::{Art, Ground};
use super::repaint::Repaint;
use crate::new::crossings;

/// The squared distance within which one colour may be a typo for another.
const NEAR: u32 = 3 * 16 * 16;
/// What each clue weighs.
const ANCHOR: u32 = 16;
const LINK: u32 = 4;
const NEAREST: u32 = 2;
const OLD_GROUND: u32 = 1;

/// Provinces are counted as in the trace, and their partners as in the manifest.
pub(super) struct Clues<'a> {
    repaint: &'a Repaint<'a>,
    art: Art,
    linked: HashMap<usize, Vec<usize>>,
    blocked: HashMap<usize, Vec<usize>>,
    /// Each border of a new colour, which comes second.
    borders: HashSet<[usize; 2]>,
    /// The crossings that the paint alone would ask for.
    straits: HashSet<[usize; 2]>,
    islands: HashSet<usize>,
    /// Among many pairs, some have near colours by chance.
    has_few_pairs: bool,
    /// For a province that is gone, the new colour that is clearly nearest to what it is linked to.
    nearest: HashMap<usize, usize>,
}

impl<'a> Clues<'a> {
    pub(super) fn new(repaint: &'a Repaint<'a>, art: Art) -> Self {
        let (manifest, trace) = (repaint.manifest, &repaint.trace);
        let borders = trace.borders().iter().map(|border| border.provinces.map(usize::from));
        let mut clues = Self {
            repaint,
            art,
            linked: partners(manifest.crossings.iter().chain(&manifest.roads)),
            blocked: partners(&manifest.blocked_borders),
            borders: borders.filter(|&[_, second]| second >= repaint.listed).collect(),
            straits: crossings::shortest(trace).into_iter().map(|ends| ends.map(usize::from)).collect(),
            islands: repaint.new_colors().collect(),
            has_few_pairs: repaint.gone().count() * repaint.new_colors().len() <= 10,
            nearest: HashMap::new(),
        };
        for end in clues.borders.iter().flatten() {
            clues.islands.remove(end);
        }
        clues.note_bridges();
        clues.nearest =
            repaint.gone().filter_map(|gone| Some((gone, clues.clearly_nearest(gone)?))).collect();
        clues
    }

    /// `None` if the two cannot be one. 0 if nothing says that they are.
    pub(super) fn weigh(&self, gone: usize, new: usize) -> Option<u32> {
        let (manifest, trace) = (self.repaint.manifest, &self.repaint.trace);
        let ground = self.art.ground[new - self.repaint.listed];
        let [linked, blocked] =
            [&self.linked, &self.blocked].map(|all| all.get(&gone).map_or(&[][..], Vec::as_slice));
        let is_stranded = self.islands.contains(&new) && linked.is_empty() && manifest.locations.len() > 1;
        if ground == Ground::New || is_stranded {
            return None;
        }
        let mut weight = if ground == Ground::Old { OLD_GROUND } else { 0 };
        for &other in blocked.iter().filter(|&&other| self.is_painted(other)) {
            weight += self.borders.contains(&[other, new]).then_some(LINK)?;
        }
        let has_strait =
            linked.iter().any(|&other| self.is_painted(other) && self.straits.contains(&[other, new]));
        let is_near =
            self.has_few_pairs && trace.colors()[gone].distance_squared(trace.colors()[new]) <= NEAR;
        weight += LINK * (u32::from(has_strait) + u32::from(is_near));
        weight += if self.nearest.get(&gone) == Some(&new) { NEAREST } else { 0 };
        if let Site::Province { anchor: Some(anchor), .. } = manifest.locations[gone].site {
            match trace.owner_at(self.pixel(anchor)).map(usize::from) {
                Some(owner) if owner == new => return Some(weight + ANCHOR),
                // A marker may stand off a small island, and the canvas may have changed.
                None => return Some(0),
                Some(_) => return None,
            }
        }
        // Some province was erased, and it may be this one.
        Some(if self.art.has_erased_land { 0 } else { weight })
    }

    fn is_painted(&self, location: usize) -> bool {
        location < self.repaint.listed && self.repaint.trace.provinces()[location].is_some()
    }

    fn pixel(&self, Point { x, y }: Point) -> Pixel {
        let (size, trace) = (self.repaint.manifest.size, &self.repaint.trace);
        let pixel = |share: f64, pixels: u32| ((share * f64::from(pixels)) as u32).min(pixels - 1);
        Pixel { x: pixel(x / size.width, trace.width()), y: pixel(y / size.height, trace.height()) }
    }

    /// The map was in one piece, so a colour without which it falls apart stands where a province stood.
    fn note_bridges(&mut self) {
        let Repaint { manifest, trace, listed } = self.repaint;
        let mut graph = Builder::new(manifest.locations.len());
        let borders = trace.borders().iter().map(|border| border.provinces.map(usize::from));
        graph.link_all(borders.filter(|&[_, second]| second < *listed), LinkKind::Border);
        let links = manifest.crossings.iter().chain(&manifest.roads);
        graph.link_all(links.map(|ends| ends.map(|end| end.0)), LinkKind::Crossing);
        let (groups, mut beside) = (graph.build().groups(), HashMap::new());
        for &[other, new] in self.borders.iter().filter(|&&[other, _]| other < *listed) {
            let (group, ground) = (groups.of(other).first(), &mut self.art.ground[new - listed]);
            if *beside.entry(new).or_insert(group) != group && *ground == Ground::Unknown {
                *ground = Ground::Old;
            }
        }
    }

    fn clearly_nearest(&self, gone: usize) -> Option<usize> {
        let Repaint { manifest, trace, listed } = self.repaint;
        let anchor = |province: usize| Some(trace.provinces()[province].as_ref()?.anchor);
        let place = |&other: &usize| match manifest.locations[other].site {
            Site::Point { pos } => Some(self.pixel(pos)),
            _ => anchor(other),
        };
        let partners: Vec<Pixel> = self.linked.get(&gone)?.iter().filter_map(place).take(8).collect();
        let apart = |a: Pixel, b: Pixel| {
            (u64::from(a.x.abs_diff(b.x)).pow(2) + u64::from(a.y.abs_diff(b.y)).pow(2)).isqrt()
        };
        let distance =
            |new| Some((partners.iter().map(|&to| Some(apart(anchor(new)?, to))).sum::<Option<u64>>()?, new));
        let old = self.repaint.new_colors().filter(|new| self.art.ground[new - listed] == Ground::Old);
        let mut distances: Vec<(u64, usize)> = old.filter_map(distance).collect();
        distances.sort_unstable();
        let [(least, new), (next, _), ..] = distances[..] else { return None };
        (least * 3 < next * 2).then_some(new)
    }
}

fn partners<'a>(pairs: impl IntoIterator<Item = &'a [LocationIndex; 2]>) -> HashMap<usize, Vec<usize>> {
    let mut partners: HashMap<usize, Vec<usize>> = HashMap::new();
    for [a, b] in pairs {
        partners.entry(a.0).or_default().push(b.0);
        partners.entry(b.0).or_default().push(a.0);
    }
    partners
}
