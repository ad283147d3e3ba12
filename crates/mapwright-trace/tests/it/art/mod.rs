//! Drawings whose provinces are known, in the ways that artists make and save them.

mod guesses;
mod styles;

use std::collections::BTreeSet;

use image::imageops::{FilterType, resize};
use image::{Rgba, RgbaImage};
use mapwright_testkit::provinces::Island;
use mapwright_trace::art::{Art, Options};
use mapwright_trace::{Color, Error, Image, Layout, Limits, Pixel, Trace};

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const BLUE: [u8; 4] = [70, 130, 190, 255];
const BROWN: [u8; 4] = [70, 45, 20, 255];
const CLEAR: [u8; 4] = [0; 4];

fn island() -> Island {
    Island::new([4, 3], 48, 1)
}

fn draw(island: &Island) -> RgbaImage {
    let [width, height] = island.size();
    RgbaImage::from_raw(width, height, island.pixels().into_flattened()).unwrap()
}

fn scaled(image: &RgbaImage, by: f32, filter: FilterType) -> RgbaImage {
    resize(image, (image.width() as f32 * by) as u32, (image.height() as f32 * by) as u32, filter)
}

fn rectangle(image: &mut RgbaImage, [left, top, width, height]: [u32; 4], color: [u8; 4]) {
    (top..top + height).for_each(|y| (left..left + width).for_each(|x| image.put_pixel(x, y, Rgba(color))));
}

fn color([red, green, blue, _]: [u8; 4]) -> Color {
    Color::new(red, green, blue)
}

fn runs(image: &RgbaImage) -> Image {
    Image::from_pixels(image, image.width(), Layout::Rgba, &Limits::default()).unwrap()
}

fn see_with(image: &RgbaImage, change: impl FnOnce(&mut Options)) -> Result<Art, Error> {
    let mut options = Options::default();
    change(&mut options);
    Art::new(&runs(image), &options, &Limits::default())
}

fn see(image: &RgbaImage) -> Art {
    see_with(image, |_| ()).unwrap()
}

fn trace(image: &Image) -> Trace {
    Trace::new(image, &Default::default(), &Limits::default()).unwrap()
}

/// Provinces and borders.
fn counts(art: &Art) -> (usize, usize) {
    assert_eq!(art.image.colors(), Vec::from_iter(BTreeSet::from_iter(art.colors.clone())));
    (art.colors.len(), trace(&art.image).borders().len())
}

/// Whether `art` has the island's provinces in their places, and the same neighbours.
fn shows(art: &Art, island: &Island) -> bool {
    let truth = trace(&runs(&draw(&Island::new(island.provinces, island.cell, island.seed))));
    let seen = trace(&art.image);
    let owners: Vec<_> = (truth.provinces().iter().flatten().map(|province| province.anchor))
        .map(|Pixel { x, y }| Pixel {
            x: x * seen.width() / truth.width(),
            y: y * seen.height() / truth.height(),
        })
        .filter_map(|pixel| seen.owner_at(pixel))
        .collect();
    let pairs =
        truth.borders().iter().map(|border| BTreeSet::from(border.provinces.map(|it| owners[it.index()])));
    BTreeSet::from_iter(&owners).len() == truth.colors().len()
        && art.colors.len() == truth.colors().len()
        && pairs.collect::<BTreeSet<_>>()
            == seen.borders().iter().map(|it| BTreeSet::from(it.provinces)).collect()
}
