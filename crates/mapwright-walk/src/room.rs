//! The spots that are furthest from walls and ledges.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::field::At;
use crate::grid::{COMPASS, Cell, SIDES};
use crate::spots::squared_distance;
use crate::{Ground, Spot};

/// Metres of room that are enough for a spot that should also be far from others.
const ENOUGH: f32 = 1.0;
/// Metres past which one way is as open as another.
const FAR: f64 = 60.0;

/// A spot with the space around it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RoomySpot {
    /// Where it is.
    pub spot: Spot,
    /// The metres that the body can walk from there in any direction.
    pub room: f64,
    /// Of eight directions, the one with the most open ground ahead, as x and z of unit length.
    pub facing: [f64; 2],
}

impl Ground {
    /// Up to `count` spots of a region, the roomiest first. None lies within the room of another.
    pub fn roomiest(&self, region: usize, count: usize) -> Vec<RoomySpot> {
        let (mut left, mut chosen) = (self.rooms(region), Vec::new());
        while chosen.len() < count
            && let Some(&(at, room)) = left.last()
        {
            let (point, apart) = (self.field.point(at), f64::from(room) + 2.0 * self.body.radius);
            left.retain(|&(other, _)| squared_distance(point, self.field.point(other)) > apart * apart);
            chosen.push(self.roomy_spot(at, room));
        }
        chosen
    }

    /// Up to `count` spots of a region that have good room and are far apart. They are fewer only if more bodies
    /// do not fit.
    pub fn spread(&self, region: usize, count: usize) -> Vec<RoomySpot> {
        let all = self.rooms(region);
        let Some(&(roomiest, most)) = all.last() else { return Vec::new() };
        let with_room = |least: f32| {
            self.far_apart(&all[all.partition_point(|&(_, room)| room < least)..], roomiest, count)
        };
        let chosen = with_room(ENOUGH.min(most / 2.0));
        if chosen.len() < count { with_room(0.0) } else { chosen }
    }

    /// Starts furthest from `middle`, and takes each next spot furthest from those before.
    pub(crate) fn far_apart(&self, floors: &[(At, f32)], middle: At, count: usize) -> Vec<RoomySpot> {
        let from = |at: At, other: At| squared_distance(self.field.point(at), self.field.point(other));
        let mut distances: Vec<f64> = floors.iter().map(|&(at, _)| from(middle, at)).collect();
        let (mut chosen, width) = (Vec::new(), 2.0 * self.body.radius);
        while chosen.len() < count
            && let Some((&(at, room), &furthest)) =
                floors.iter().zip(&distances).max_by(|a, b| a.1.total_cmp(b.1))
            && (chosen.is_empty() || furthest >= width * width)
        {
            for (distance, &(other, _)) in distances.iter_mut().zip(floors) {
                *distance = from(at, other).min(if chosen.is_empty() { f64::INFINITY } else { *distance });
            }
            chosen.push(self.roomy_spot(at, room));
        }
        chosen
    }

    /// The floors of a region with their room, the roomiest last.
    pub(crate) fn rooms(&self, region: usize) -> Vec<(At, f32)> {
        let border = self.regions.borders.iter().copied().filter(|&at| self.regions.of(at) == region);
        let mut rooms = self.distances(region, border);
        rooms.sort_by(|a, b| a.1.total_cmp(&b.1));
        rooms
    }

    /// The floors of a region with their metres from some of its border.
    ///
    /// The search spreads inwards from the border, and each floor hands its nearest point of that on.
    pub(crate) fn distances(&self, region: usize, border: impl Iterator<Item = At>) -> Vec<(At, f32)> {
        let (field, grid) = (&self.field, &self.field.grid);
        let mut front: BinaryHeap<_> = border.map(|at| Reverse((0, at, grid.cell_of(at.column)))).collect();
        let (mut is_done, mut rooms) = (vec![false; field.floors.items.len()], Vec::new());
        while let Some(Reverse((squared, at, border))) = front.pop() {
            if std::mem::replace(&mut is_done[at.floor as usize], true) {
                continue;
            }
            rooms.push((at, ((squared as f64).sqrt() * grid.cell) as f32));
            let mut offer = |to: At| {
                if !is_done[to.floor as usize] {
                    let cell = grid.cell_of(to.column);
                    let squared: i64 = (0..2).map(|i| i64::from(cell[i] - border[i]).pow(2)).sum();
                    front.push(Reverse((squared, to, border)));
                }
            };
            if grid.is_plain(at.column) {
                grid.for_each_neighbour(at.column, |next, _, _| {
                    next.and_then(|next| field.step(at, next)).into_iter().for_each(&mut offer)
                });
                continue;
            }
            for way in SIDES {
                if let Some((to, _)) = field.stride(at, grid.cell_of(at.column), way) {
                    offer(to);
                }
            }
        }
        rooms.retain(|&(at, _)| self.regions.of(at) == region);
        rooms
    }

    fn roomy_spot(&self, at: At, room: f32) -> RoomySpot {
        let length = |[x, z]: Cell| f64::from(x * x + z * z).sqrt();
        let runs = COMPASS.map(|way| {
            f64::from(self.run(at, way, (FAR / self.cell_size() / length(way)) as i32)) * length(way)
        });
        // A way along a wall is long but not open.
        let openness = |index: usize| runs[index] + runs[(index + 1) % 8].min(runs[(index + 7) % 8]);
        let way = COMPASS
            [(1..8).fold(0, |best, index| if openness(index) > openness(best) { index } else { best })];
        RoomySpot {
            spot: self.spot(at),
            room: room.into(),
            facing: way.map(|part| f64::from(part) / length(way)),
        }
    }
}
