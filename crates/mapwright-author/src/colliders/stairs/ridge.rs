//! Steps that go up and straight down again, as the tiers of a wall do.

use glam::DVec3;

use super::lips::Lip;
use super::{HIGHEST, TALL};
use crate::colliders::surface::Surface;

/// Metres behind the top lip at which stairs still have ground. There are two, as one may fall into a crack.
const LANDING: [f64; 2] = [0.9, 1.05];
/// Metres of width up to which a flight may be left at the side of its top.
const NARROW: f64 = 4.0;

/// Whether the flight, given from the top down, leads nowhere but down its other side.
pub(super) fn is_ridge(flight: &[Lip], world: &Surface) -> bool {
    let Some(top) = flight.first() else { return false };
    let has_ground = |point: DVec3, down: f64| {
        world.cast(point + DVec3::Y * HIGHEST, point - DVec3::Y * down, |_| true).is_some()
    };
    let dip = (top.drop / 2.0).max(0.1);
    let falls = |start: &DVec3| {
        let behind = LANDING.map(|depth| *start - top.out() * depth);
        let is_walled = world.cast(*start + DVec3::Y * 0.15, behind[1] + DVec3::Y * 0.15, |_| true).is_some();
        // A long flight that ends in the air is a place to jump from.
        let comes_down = || flight.len() < TALL || has_ground(behind[1], 3.0 * top.drop + 0.05);
        !is_walled && !behind.iter().any(|&it| has_ground(it, dip)) && comes_down()
    };
    let is_deck = |centre: DVec3| {
        let corners = [top.along() + top.out(), top.along() - top.out()].map(|way| way * 0.4);
        corners.iter().all(|&by| has_ground(centre + by, dip) && has_ground(centre - by, dip))
    };
    let has_side_exit = || {
        let sides = [top.ends[0] - top.along() * 0.55, top.ends[1] + top.along() * 0.55];
        sides.iter().any(|&side| [-0.45, -0.15, 0.2].iter().any(|&out| is_deck(side + top.out() * out)))
    };
    2 * top.samples().filter(falls).count() > top.samples().count()
        && !(top.width() < NARROW && has_side_exit())
}
