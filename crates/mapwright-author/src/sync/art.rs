//! What the author's own picture says of each new colour: was there a province here before?

use mapwright_coilbox::Image;
use mapwright_trace::{Province, Run};

use super::repaint::Repaint;

/// Pixels on each side of an edge that are compared, and the side of the blocks in which erased land is looked for.
const REACH: usize = 3;
const BLOCK: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ground {
    /// The picture shows land there, or the province's borders.
    Old,
    /// It shows the sea, or that the province that is gone lay elsewhere.
    New,
    Unknown,
}

pub(super) struct Art {
    /// For each new colour.
    pub(super) ground: Vec<Ground>,
    /// Whether the picture shows a province's worth of land where nothing is painted.
    pub(super) has_erased_land: bool,
}

#[derive(Clone, Copy, Default)]
struct Mean(f64, f64);

impl Mean {
    fn add(&mut self, value: impl Into<f64>) {
        (self.0, self.1) = (self.0 + value.into(), self.1 + 1.0);
    }

    fn get(self) -> f64 {
        self.0 / self.1.max(1.0)
    }
}

/// What the picture has under some paint.
#[derive(Clone, Copy, Default)]
struct Sample {
    inside: Mean,
    coast: Mean,
    border: Mean,
    on_sea: Mean,
}

impl Art {
    /// `picture` has the size of the province image.
    pub(super) fn new(repaint: &Repaint<'_>, picture: &Image) -> Self {
        // Sample 0 is the unpainted area, 1 is all the listed provinces, and the new colours follow.
        let sample_of =
            |owner: Option<usize>| owner.map_or(0, |owner| (owner + 2).saturating_sub(repaint.listed).max(1));
        let (mut samples, mut bins) =
            (vec![Sample::default(); repaint.new_colors().len() + 2], vec![[0.0; 2]; 1 << 12]);
        let (width, mut above) = (picture.size.width as usize, Vec::new());
        for (y, owners) in rows(repaint).enumerate() {
            for (x, &owner) in owners.iter().enumerate() {
                let (at, own) = (y * width + x, sample_of(owner));
                if let Some(count) = bins[bin(picture.pixels[at])].get_mut(own) {
                    *count += 1.0;
                }
                for (other, step) in
                    [(x.checked_sub(1).map(|x| owners[x]), 1), (above.get(x).copied(), width)]
                {
                    match other {
                        Some(other) if other != owner => {
                            let sample = &mut samples[own.max(sample_of(other))];
                            let edge = if owner.and(other).is_some() {
                                &mut sample.border
                            } else {
                                &mut sample.coast
                            };
                            edge.add(contrast(picture, at, step));
                        }
                        _ if (x + y) % 8 == 0 => samples[own].inside.add(contrast(picture, at, step)),
                        _ => {}
                    }
                }
            }
            above = owners;
        }

        let [sea, land] = [0, 1].map(|kind| bins.iter().map(|counts| counts[kind]).sum::<f64>());
        let is_sea =
            |at: usize| matches!(bins[bin(picture.pixels[at])], [wet, dry] if wet * land > dry * sea);
        let (across, mut erased) = (width.div_ceil(BLOCK), Vec::<u8>::new());
        for (y, owners) in rows(repaint).enumerate() {
            erased.resize((y / BLOCK + 1) * across, 0);
            for (x, &owner) in owners.iter().enumerate() {
                let is_sea = is_sea(y * width + x);
                samples[sample_of(owner)].on_sea.add(u8::from(is_sea));
                erased[y / BLOCK * across + x / BLOCK] += u8::from(owner.is_none() && !is_sea);
            }
        }

        let (unpainted, listed) = (samples[0], samples[1]);
        let stands_out = |edge: Mean| edge.get() > 1.5 * listed.inside.get() + 4.0;
        let shows_sea =
            stands_out(listed.coast) && unpainted.on_sea.get() > 0.6 && listed.on_sea.get() < 0.25;
        let shows_borders = stands_out(listed.border);
        let mut areas: Vec<u32> =
            repaint.trace.provinces().iter().flatten().map(|area| area.pixels).collect();
        areas.sort_unstable();
        let erased =
            erased.iter().filter(|&&pixels| usize::from(pixels) == BLOCK * BLOCK).count() * BLOCK * BLOCK;
        let has_erased_land =
            shows_sea && areas.get(areas.len() / 2).is_some_and(|&usual| erased * 6 > usual as usize);
        let ground = |(new, area): (&Sample, &Option<Province>)| {
            let is_small = area.as_ref().is_some_and(|area| area.pixels < areas[areas.len() / 2] / 6);
            match new.on_sea.get() {
                share if shows_sea && share > 0.6 => Ground::New,
                _ if shows_borders && new.border.1 > 0.0 => {
                    match new.border.get() > 0.7 * listed.border.get() {
                        true => Ground::Old,
                        false => Ground::Unknown,
                    }
                }
                // It may as well have been cut out of a larger province.
                _ if is_small && new.border.1 > 0.0 => {
                    if has_erased_land {
                        Ground::New
                    } else {
                        Ground::Unknown
                    }
                }
                share if shows_sea && share < 0.25 => Ground::Old,
                _ => Ground::Unknown,
            }
        };
        let new = samples[2..].iter().zip(&repaint.trace.provinces()[repaint.listed..]);
        Self { ground: new.map(ground).collect(), has_erased_land }
    }
}

/// The owner of each pixel, row by row.
fn rows(repaint: &Repaint<'_>) -> impl Iterator<Item = Vec<Option<usize>>> {
    let owners = |run: Run| run.columns.map(move |_| run.owner.map(|owner| owner.index()));
    (0..repaint.trace.height()).map(move |y| repaint.trace.row(y).flat_map(owners).collect())
}

fn bin([red, green, blue, _]: [u8; 4]) -> usize {
    usize::from(red >> 4) << 8 | usize::from(green >> 4) << 4 | usize::from(blue >> 4)
}

/// The widest range of a channel over the pixels before and after `at`, which lie `step` apart.
fn contrast(picture: &Image, at: usize, step: usize) -> u8 {
    let line =
        (0..2 * REACH).filter_map(|index| picture.pixels.get((at + index * step).checked_sub(REACH * step)?));
    let range = |channel: usize| {
        let values = line.clone().map(|pixel| pixel[channel]);
        values.clone().max().unwrap_or(0) - values.min().unwrap_or(0)
    };
    range(0).max(range(1)).max(range(2))
}
