//! Joins the bands of a gradient, such as a sea that deepens, into one fill.

use super::census::Census;
use super::layout::{Contact, contacts};
use super::mixing::distance;
use super::roles::Role;
use super::shapes::mapped;
use crate::Color;
use crate::grid::NONE;
use crate::owners::Sets;

/// The fewest bands that make a gradient, and the most that two beside each other differ.
const BANDS: usize = 8;
const STEP: f32 = 3.5;

/// Makes each band a shade of one in its gradient.
pub(super) fn join(census: &Census, roles: &mut [Role]) {
    let is_band = |number: u32| {
        let swatch = census.swatch(number);
        roles[number as usize] == Role::Unknown && swatch.side >= 2 && swatch.elongation() >= 16.0
    };
    if census.iter().filter(|&(number, _)| is_band(number)).count() < BANDS {
        return;
    }
    let is_tried = |number: u32| {
        roles[number as usize] == Role::Unknown
            && (census.is_solid(number) || census.swatch(number).pixels >= census.longer_side() / 30)
    };
    let mut steps = contacts(&mapped(&census.grid, |number| if is_tried(number) { number } else { NONE }));
    steps.retain(|&Contact { values: [a, b], .. }| census.are_alike(a, b, STEP));
    // Bands lie side by side, where the provinces of a river meet end to end.
    let lies_along =
        |contact: &Contact, number: u32| contact.length >= census.swatch(number).perimeter.div_ceil(16);
    let mut sets = Sets::new(roles.len());
    for contact @ &Contact { values: [a, b], .. } in &steps {
        let [narrow, wide] = [a, b].map(|number| census.swatch(number).side);
        if lies_along(contact, a) && lies_along(contact, b) && narrow.max(wide) <= 5 * narrow.min(wide) + 4 {
            sets.join(a, b);
        }
    }
    let mut members: Vec<(u32, u32)> = census.iter().map(|(number, _)| (sets.root(number), number)).collect();
    members.sort_unstable();
    let (pixels, mut shades) = (|number: u32| census.swatch(number).pixels, vec![None; roles.len()]);
    for gradient in members.chunk_by(|a, b| a.0 == b.0) {
        let numbers = || gradient.iter().map(|&(_, number)| number);
        let Some(largest) = numbers().max_by_key(|&number| pixels(number)) else { continue };
        // A soft edge is a gradient too, but a narrow one.
        let is_wide = numbers().map(pixels).sum::<u32>() / 24 >= census.swatch(largest).perimeter / 2;
        if is_wide && numbers().filter(|&number| is_band(number)).count() >= BANDS {
            numbers().for_each(|number| shades[number as usize] = Some(largest));
        }
    }
    // The last bands are cut short by a coast or a corner.
    let mut joined = Sets::new(roles.len());
    for _ in 0..BANDS {
        for (a, b) in steps.iter().flat_map(|&Contact { values: [a, b], .. }| [(a, b), (b, a)]) {
            match (shades[a as usize], shades[b as usize]) {
                (Some(largest), None) if pixels(b) <= pixels(largest) && census.is_solid(b) => {
                    shades[b as usize] = Some(largest)
                }
                (Some(one), Some(other)) => _ = joined.join(one, other),
                _ => {}
            }
        }
    }
    // Where edges are soft there are more colours, and the thinnest bands go with their noise.
    if census.swatches.len() <= 5000 {
        let bands: Vec<(Color, u32)> =
            census.iter().filter_map(|(number, it)| it.color.zip(shades[number as usize])).collect();
        for (number, swatch) in
            census.iter().filter(|&(number, it)| roles[number as usize] == Role::Unknown && it.side < 6)
        {
            let like = bands
                .iter()
                .find(|&&(band, _)| swatch.color.is_some_and(|color| distance(color, band) <= STEP));
            shades[number as usize] = shades[number as usize].or(like.map(|&(_, largest)| largest));
        }
    }
    for (number, fill) in
        (0..).zip(shades).filter_map(|(number, largest)| Some((number, joined.root(largest?))))
    {
        roles[number as usize] = if number == fill { Role::Fill } else { Role::Shade(fill) };
    }
}
