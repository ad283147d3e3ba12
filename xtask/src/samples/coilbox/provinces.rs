//! The province image. Provinces grow from their seats, and slow down at ridges, rivers and the sea.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::land::Land;
use super::manifest::PROVINCES;
use super::noise::{clouds, ramp};
use super::{HEIGHT, WIDTH, pixels};

/// Pieces smaller than this are left unpainted, as rocks.
const SMALLEST_PIECE: usize = 12;
/// Moves across and down, with their lengths. The first four are the ones that share a pixel edge.
const MOVES: [(isize, isize, u32); 8] =
    [(1, 0, 5), (0, 1, 5), (-1, 0, 5), (0, -1, 5), (1, 1, 7), (-1, 1, 7), (1, -1, 7), (-1, -1, 7)];

/// The palette: the sea, then each province.
pub(super) fn colors() -> Vec<[u8; 3]> {
    let colors = PROVINCES.iter().map(|province| province.color);
    [0].into_iter().chain(colors).map(|rgb: u32| [16, 8, 0].map(|shift| (rgb >> shift) as u8)).collect()
}

/// Each pixel's place in the palette.
pub(super) fn paint(land: &Land) -> Vec<u8> {
    let mut owners = grow(land);
    for (owner, (x, y)) in owners.iter_mut().zip(pixels()) {
        if land.at(x as isize, y as isize).inland <= 0.0 {
            *owner = 0;
        }
    }
    erase_rocks(&mut owners);
    owners
}

fn grow(land: &Land) -> Vec<u8> {
    let effort = |(x, y): (usize, usize)| {
        let ground = land.at(x as isize, y as isize);
        let terrain = 14.0 * ground.height * ground.height + 3.0 * ramp(0.9, 1.0, ground.valley);
        let chance = ramp(-0.5, 0.5, clouds(30, (x as f64, y as f64), 16.0, 2));
        if ground.inland > 0.0 { (20.0 * (0.5 + 1.6 * chance + terrain)) as u32 } else { 160 }
    };
    let efforts: Vec<u32> = pixels().map(effort).collect();
    let (mut owners, mut costs) = (vec![0; efforts.len()], vec![u32::MAX; efforts.len()]);
    let seats = PROVINCES
        .iter()
        .zip(1..)
        .map(|(province, owner)| (0, province.seat.1 * WIDTH + province.seat.0, owner));
    let mut front: BinaryHeap<_> = seats.map(Reverse).collect();
    while let Some(Reverse((cost, pixel, owner))) = front.pop() {
        if owners[pixel] != 0 {
            continue;
        }
        owners[pixel] = owner;
        for (next, length) in around(pixel, &MOVES) {
            let cost = cost + length * efforts[next];
            if cost < costs[next] {
                costs[next] = cost;
                front.push(Reverse((cost, next, owner)));
            }
        }
    }
    owners
}

fn erase_rocks(owners: &mut [u8]) {
    let mut seen = vec![false; owners.len()];
    for first in 0..owners.len() {
        let (mut piece, mut pending) = (Vec::new(), vec![first]);
        while let Some(pixel) = pending.pop() {
            if owners[pixel] != 0
                && owners[pixel] == owners[first]
                && !std::mem::replace(&mut seen[pixel], true)
            {
                piece.push(pixel);
                pending.extend(around(pixel, &MOVES[..4]).map(|(next, _)| next));
            }
        }
        if piece.len() < SMALLEST_PIECE {
            piece.into_iter().for_each(|pixel| owners[pixel] = 0);
        }
    }
}

fn around(pixel: usize, moves: &[(isize, isize, u32)]) -> impl Iterator<Item = (usize, u32)> {
    moves.iter().filter_map(move |&(dx, dy, length)| {
        let (x, y) = ((pixel % WIDTH).checked_add_signed(dx)?, (pixel / WIDTH).checked_add_signed(dy)?);
        (x < WIDTH && y < HEIGHT).then_some((y * WIDTH + x, length))
    })
}
