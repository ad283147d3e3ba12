//! The ground near a pointer, in the order in which it is tried.

use mapwright_walk::{Body, Patch, Reach, Spot};

use crate::advice::rounded;

/// Places that are tried to each side of the pointer, along x and along z.
const STEPS: i32 = 16;

/// How well ground suits, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// The moved point walks there and back.
    Own,
    Reached,
    CutOff,
}

/// A square of ground near the pointer.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub spot: Spot,
    pub patch: Patch,
    /// Less is better. Within a rank, it goes by height.
    pub order: (Rank, f64),
}

impl Candidate {
    /// `own` is where the moved point stands.
    pub(super) fn new(spot: Spot, patch: Patch, own: Option<Spot>, reach: &Reach) -> Self {
        let order = match own {
            Some(own) if own.region == spot.region => (Rank::Own, (patch.height - own.position[1]).abs()),
            _ if reach.contains(spot.region) => (Rank::Reached, -patch.height),
            _ => (Rank::CutOff, -patch.height),
        };
        Self { spot, patch, order }
    }

    /// Whether this is the storey that is meant, and not the one `under` a pointer in its wall.
    pub(super) fn outranks(&self, under: &Self, body_height: f64) -> bool {
        let rise = under.patch.height - self.patch.height;
        // Reached ground that stands in the open, as a terrace does, is no wall.
        let is_other_storey = rise <= -body_height || rise >= self.spot.headroom;
        let is_wall_top = under.order.0 == Rank::CutOff && self.order.0 != Rank::CutOff;
        self.order < under.order && (is_other_storey || is_wall_top)
    }
}

/// An x and z to snap to.
pub(super) struct Place<'a> {
    pub ground: &'a Candidate,
    pub at: [f64; 2],
    distance: f64,
}

/// The places within `reach` of the `pointer`: the best ground first, and on that the nearest.
///
/// A square of open ground gives many, since something drawn may stand on a part of it.
pub(super) fn places<'a>(
    near: &'a [Candidate],
    pointer: [f64; 2],
    reach: f64,
    body: &Body,
) -> Vec<Place<'a>> {
    let mut places = Vec::new();
    for ground in near {
        let Patch { min, size, .. } = ground.patch;
        let [across, down] = [0, 1].map(|i| {
            let steps = (-STEPS..=STEPS).map(|step| pointer[i] + reach * f64::from(step) / f64::from(STEPS));
            let within: Vec<f64> = steps.filter(|at| (min[i]..min[i] + size).contains(at)).collect();
            if within.is_empty() { vec![min[i] + size / 2.0] } else { within }
        });
        for at in across.iter().flat_map(|&x| down.iter().map(move |&z| [x, z].map(rounded))) {
            let [x, z] = [at[0] - pointer[0], at[1] - pointer[1]];
            let distance = (x * x + z * z).sqrt();
            places.extend((distance <= reach).then_some(Place { ground, at, distance }));
        }
    }
    let class = |place: &Place| {
        let (rank, rise) = place.ground.order;
        (rank, rank == Rank::Own && rise > body.height)
    };
    places.sort_by(|a, b| {
        let by_height = a.ground.order.1.total_cmp(&b.ground.order.1);
        class(a).cmp(&class(b)).then(a.distance.total_cmp(&b.distance)).then(by_height)
    });
    places
}
