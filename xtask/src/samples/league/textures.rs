//! Small grey textures, which the materials tint.

use mapwright_testkit::league::texture::{Format, Texture};

use super::layout::Surface;

const SIDE: u32 = 64;

/// The name of a surface's texture.
pub(super) fn name(surface: Surface) -> &'static str {
    match surface {
        Surface::Grass | Surface::Lane | Surface::Rock => "millrace_ground.tex",
        Surface::Paving | Surface::Tower => "millrace_stones.tex",
        Surface::Water => "millrace_ripples.dds",
        Surface::Brush => "millrace_leaves.tex",
    }
}

pub(super) fn files() -> [(&'static str, Vec<u8>); 4] {
    let texture = |paint: fn(u32, u32) -> [u8; 4]| Texture::new(Format::Bc1, SIDE, SIDE, paint).with_levels();
    [
        (
            name(Surface::Grass),
            texture(|x, y| grey(200 + blotches(x, y, 16) / 8 + blotches(x, y, 4) / 11)).to_tex(),
        ),
        (name(Surface::Paving), texture(stones).to_tex()),
        (name(Surface::Water), texture(ripples).to_dds()),
        (name(Surface::Brush), texture(leaves).to_tex()),
    ]
}

fn grey(value: u32) -> [u8; 4] {
    [value as u8, value as u8, value as u8, 255]
}

fn stones(x: u32, y: u32) -> [u8; 4] {
    let x = (x + y / 8 % 2 * 8) % SIDE;
    grey(if x.is_multiple_of(16) || y.is_multiple_of(8) { 170 } else { 220 + random(x / 16, y / 8) / 8 })
}

fn ripples(x: u32, y: u32) -> [u8; 4] {
    let phase = (x + y + blotches(x, y, 16) / 16) % 16;
    grey(215 + phase.abs_diff(8) * 5)
}

/// With gaps, through which the grass shows.
fn leaves(x: u32, y: u32) -> [u8; 4] {
    match blotches(x, y, 4) {
        ..80 => [0; 4],
        light => grey(128 + light / 2),
    }
}

/// From 0 to 255, changing smoothly over so many pixels. It tiles.
fn blotches(x: u32, y: u32, size: u32) -> u32 {
    let ends = |at: u32| [(at / size, size - at % size), ((at + size) % SIDE / size, at % size)];
    let row = |(row, down)| ends(x).map(|(column, across)| random(column, row) * across * down);
    ends(y).map(row).as_flattened().iter().sum::<u32>() / (size * size)
}

fn random(x: u32, y: u32) -> u32 {
    let mixed = (x * 131 + y + 1).wrapping_mul(0x9e37_79b1);
    (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 24
}
