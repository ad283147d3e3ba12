//! The very pixels around each one that a finding names.

use mapwright_coilbox::Image;

use super::images::Files;
use crate::preview::drawing::{Closeups, Drawing, Part, Pixels};

const RADIUS: u32 = 15;
/// Squares in one image, which a browser cannot take at any height.
const SQUARES_IN_A_SHEET: usize = 256;
/// Squares beyond the one that each finding's own place gets.
const MOST_FURTHER: usize = 4_096;

/// The pixels that are asked for, by image.
#[derive(Default)]
pub(super) struct Wanted {
    images: Vec<InImage>,
    further: usize,
}

struct InImage {
    name: String,
    centres: Vec<[u32; 2]>,
}

impl Wanted {
    /// Gives the numbers of the pixel's image and of its square, unless there are too many.
    pub(super) fn add(&mut self, name: &str, at: [u32; 2], is_own: bool) -> Option<[usize; 2]> {
        let image = self.images.iter().position(|known| known.name == name).unwrap_or_else(|| {
            self.images.push(InImage { name: name.to_owned(), centres: Vec::new() });
            self.images.len() - 1
        });
        let centres = &mut self.images[image].centres;
        self.further += usize::from(!is_own);
        (is_own || self.further <= MOST_FURTHER).then(|| {
            centres.push(at);
            [image, centres.len() - 1]
        })
    }

    pub(super) fn draw(self, drawing: &mut Drawing, files: Files<'_>) {
        for InImage { name, centres } in self.images {
            let closeups = drawing.memo.get(("closeups", files.stamp(&name), &centres), || {
                let read = || Image::read_squares(files.source, &name, &centres, RADIUS, files.limits).ok();
                let pixels = (!centres.is_empty()).then(read).flatten().map(|(image, _)| image.pixels);
                let side = 2 * RADIUS + 1;
                let sheets =
                    pixels.iter().flat_map(|all| all.chunks(SQUARES_IN_A_SHEET * (side * side) as usize));
                let sheet =
                    |rgba: &[[u8; 4]]| Pixels { size: [side, rgba.len() as u32 / side], rgba: rgba.to_vec() };
                Part::from(Closeups {
                    side,
                    in_a_sheet: SQUARES_IN_A_SHEET,
                    sheets: sheets.map(sheet).collect(),
                })
            });
            drawing.closeups.push(Part::clone(&closeups));
        }
    }
}
