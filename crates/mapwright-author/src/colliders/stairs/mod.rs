//! Finds flights of stairs by their treads, whichever objects those belong to, and lays a ramp over each.

mod lips;
mod ramp;
mod ridge;

use glam::DVec3;
use mapwright_gltf::Scene;
use mapwright_ironlark::walk::Body;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

use self::lips::Lip;
use super::geometry::{Aabb, plan};
use super::names::Words;
use super::skip::names;
use super::surface::Surface;
use super::{Piece, Role};

/// Metres that a step may rise, and that one may rise on an object that is called stairs.
const HIGHEST: f64 = 0.65;
const HIGHEST_NAMED: f64 = 1.05;
/// Metres from one lip to the next.
const RUNS: std::ops::Range<f64> = 0.12..1.6;
/// Steps from which a flight is more than a wall on its plinth. A whole level may be one object called "Walls".
const TALL: usize = 4;

/// `world` holds the meshes of `pieces`.
pub(super) fn ramps(scene: &Scene, pieces: &[Piece], world: &Surface, body: &Body) -> Vec<Piece> {
    let node = |owner: usize| pieces[owner].placed.node;
    let (mut bits, mut is_named, mut is_barrier) = (Vec::new(), Vec::new(), Vec::new());
    for (owner, piece) in pieces.iter().enumerate() {
        let words = Words::of(names(scene, &scene.nodes[node(owner)]));
        is_named.push(words.is_stairs());
        is_barrier.push(words.is_barrier());
        if !words.is_cargo() {
            let most = if words.is_stairs() { HIGHEST_NAMED } else { HIGHEST };
            bits.extend(lips::bits(&piece.mesh, owner, most, world));
        }
    }
    let mut lips = lips::join(bits, |a, b| node(a) == node(b) || is_named[a] && is_named[b]);
    lips.retain(|lip| lip.width() >= 1.8 * body.radius);
    lips.sort_by(|a, b| b.middle().y.total_cmp(&a.middle().y));

    let is_named = |flight: &[Lip]| flight.iter().any(|lip| is_named[lip.owner]);
    let is_barrier = |flight: &[Lip]| {
        let named = flight.iter().filter(|lip| is_barrier[lip.owner]).count();
        !is_named(flight)
            && (flight.len() < TALL && 2 * named >= flight.len() || ridge::is_ridge(flight, world))
    };
    let mut flights = flights(&lips, body);
    flights.retain(|flight| is_stairs(flight, is_named(flight), world, body) && !is_barrier(flight));

    // The ends of a flight's low steps are no flights of their own.
    let corners = flights.iter().filter(|flight| flight.len() > 1).flatten().flat_map(|lip| lip.ends);
    let corners = RTree::bulk_load(corners.map(|corner| corner.to_array()).collect());
    let is_at_corner =
        |end: &DVec3| corners.locate_within_distance(end.to_array(), 0.3 * 0.3).next().is_some();
    flights.retain(|flight| flight.len() > 1 || !flight[0].ends.iter().any(is_at_corner));

    let ramp = |flight: Vec<Lip>| {
        let placed = pieces[flight.last()?.owner].placed;
        let is_needed = flight.iter().any(|lip| lip.drop > body.step + 0.001);
        Some(Piece { mesh: ramp::over(&flight, body)?, placed, role: Role::Ramp { is_needed } })
    };
    flights.into_iter().filter_map(ramp).collect()
}

/// Chains of lips, each from its top down. `lips` are sorted that way too.
fn flights(lips: &[Lip], body: &Body) -> Vec<Vec<Lip>> {
    let entry = |(index, lip): (usize, &Lip)| {
        GeomWithData::new(Rectangle::from_aabb(Aabb::around(lip.ends).envelope()), index)
    };
    let tree = RTree::bulk_load(lips.iter().enumerate().map(entry).collect());
    let next = |upper: &Lip| {
        let tread = Aabb::around(upper.ends.map(|end| end - DVec3::Y * upper.drop));
        let margin = DVec3::new(RUNS.end, 0.06, RUNS.end);
        let near = tree.locate_in_envelope_intersecting(
            Aabb { min: tread.min - margin, max: tread.max + margin }.envelope(),
        );
        let scored = near.filter_map(|it| Some((fit(upper, &lips[it.data], body)?, it.data)));
        scored.max_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1))).map(|best| best.1)
    };
    let (mut is_taken, mut flights) = (vec![false; lips.len()], Vec::new());
    for top in 0..lips.len() {
        let (mut flight, mut at) = (Vec::new(), Some(top).filter(|&top| !is_taken[top]));
        // A flight that runs into another follows it for two steps, enough to be known for stairs.
        let mut shared = 0;
        while let Some(index) = at.filter(|_| shared < 2) {
            shared += usize::from(std::mem::replace(&mut is_taken[index], true));
            flight.push(lips[index]);
            at = next(&lips[index]);
        }
        flights.extend((!flight.is_empty()).then_some(flight));
    }
    flights
}

/// How well one lip follows on from another, if it does.
fn fit(upper: &Lip, lower: &Lip, body: &Body) -> Option<f64> {
    let turn = upper.along().dot(lower.along());
    let along = (upper.along() + lower.along()).normalize_or_zero();
    let [[a, b], [c, d]] = [upper, lower].map(|lip| lip.ends.map(|end| end.dot(along)));
    let (shared, run) = (b.min(d) - a.max(c), run(upper, lower));
    let fits = turn > 0.6
        && shared >= 1.5 * body.radius
        && RUNS.contains(&run)
        && lower.middle().y < upper.middle().y;
    fits.then_some(shared * turn / (1.0 + run))
}

/// The level metres from one lip out to the next.
fn run(upper: &Lip, lower: &Lip) -> f64 {
    plan(lower.middle() - upper.middle()).dot((upper.out() + lower.out()).normalize_or_zero())
}

/// Whether the steps are even and wider than they are deep, which a heap of blocks is not.
fn is_stairs(flight: &[Lip], is_named: bool, world: &Surface, body: &Body) -> bool {
    let rise = median(flight.iter().map(|lip| lip.drop));
    let run = median(flight.windows(2).map(|pair| run(&pair[0], &pair[1])));
    let even = flight.iter().filter(|lip| (lip.drop - rise).abs() <= 0.25 * rise).count();
    // A seat and its back are two even steps, but lead nowhere.
    let has_landing = || {
        let point = flight[0].middle() - flight[0].out() * 1.5 * body.radius;
        world.cast(point + DVec3::Y * 0.1, point - DVec3::Y * 0.1, |_| true).is_some()
    };
    match flight.len() {
        1 => is_named && rise > body.step,
        _ if rise > 2.5 * run => false,
        _ if is_named => true,
        _ if median(flight.iter().map(Lip::width)) < 1.2 * run => false,
        2 => even == 2 && has_landing(),
        steps => 2 * even > steps,
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or_default()
}
