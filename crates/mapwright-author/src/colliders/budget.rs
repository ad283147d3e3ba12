//! Keeps the colliders of a large level within a number of triangles.

use std::collections::BTreeMap;

use glam::DVec3;

use super::geometry::{Aabb, plan, steps, turn_to};
use super::level::Level;
use super::part::{CLOSE, Part};
use super::skip::Reason;
use super::thin::FEW;
use super::{Piece, Role};

/// Metres within which boxes line up.
const ALIGNED: f64 = 0.005;

/// The colliders of every placed part. Only if they are too many are boxes in a row joined, then meshes
/// thinned further, and at last the smallest things left out.
pub(super) fn pieces(level: &mut Level, most: usize) -> Vec<Piece> {
    if triangles(level, |_| true) <= most {
        return all(level, |_| true);
    }
    let is_plain = |part: &Part| part.solids.len() < FEW && part.solids.iter().all(|it| it.len() <= FEW);
    let is_plain: Vec<_> = level.parts.iter().map(is_plain).collect();
    let left = most.saturating_sub(count(&join(all(level, |part| is_plain[part])))).max(most / 3);
    let shares: Vec<_> = level.parts.iter().map(share).collect();
    let mut tolerance = CLOSE;
    for _ in 0..32 {
        // What is down to a box each gets no lighter, and must not grind the rest down with it.
        let fixed = triangles(level, |part| !is_plain[part] && level.parts[part].triangles() <= FEW);
        let rest = triangles(level, |part| !is_plain[part]) - fixed;
        if rest <= left.saturating_sub(fixed).max(left / 2) {
            break;
        }
        tolerance *= if rest > 4 * left { 2.0 } else { 1.3 };
        for (index, part) in level.parts.iter_mut().enumerate() {
            if !is_plain[index] && tolerance * shares[index] > CLOSE {
                part.coarsen(tolerance * shares[index]);
            }
        }
    }
    let mut pieces = join(all(level, |_| true));
    let mut surplus = count(&pieces).saturating_sub(most);
    if surplus > 0 {
        pieces.sort_by_cached_key(|piece| std::cmp::Reverse(importance(piece).to_bits()));
        while surplus > 0
            && let Some(piece) = pieces.pop()
        {
            surplus = surplus.saturating_sub(piece.mesh.len());
            level.skipped.add(Reason::Surplus, piece.placed.node);
        }
        pieces.sort_by_key(|piece| piece.placed.node);
    }
    pieces
}

/// How much of the tolerance a part takes. Buildings take least, as their doors and steps are exact.
fn share(part: &Part) -> f64 {
    let share = |keep: fn(DVec3) -> bool| part.close.area(keep) / part.close.area(|_| true);
    if share(|normal| normal.y.abs() < 0.01) > 0.25 && share(|normal| normal.y > 0.999) > 0.08 {
        0.25
    } else if plan(part.bounds.size()).max_element() < 3.0 {
        2.0
    } else {
        1.0
    }
}

/// Large things go last, and floors after walls.
fn importance(piece: &Piece) -> f64 {
    piece.mesh.area(|_| true) + 20.0 * piece.mesh.area(|normal| normal.y > 0.7)
}

fn triangles(level: &Level, keep: impl Fn(usize) -> bool) -> usize {
    let each: Vec<_> = level.parts.iter().map(Part::triangles).collect();
    level.placed.iter().filter(|placed| keep(placed.part)).map(|placed| each[placed.part]).sum()
}

fn count(pieces: &[Piece]) -> usize {
    pieces.iter().map(|piece| piece.mesh.len()).sum()
}

fn all(level: &Level, keep: impl Fn(usize) -> bool) -> Vec<Piece> {
    let kept = level.placed.iter().filter(|placed| keep(placed.part));
    let solids = kept.flat_map(|placed| level.parts[placed.part].solids.iter().map(move |it| (placed, it)));
    solids.map(|(&placed, solid)| Piece::new(solid.moved(&placed.matrix), placed, level)).collect()
}

/// Makes one of each row of upright boxes or planes that touch and have the same cross-section.
fn join(mut pieces: Vec<Piece>) -> Vec<Piece> {
    for axis in [0, 2, 1] {
        let (mut rows, mut others) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for piece in pieces {
            let Some((x, bounds)) = as_box(&piece).filter(|(_, it)| it.size()[axis] > ALIGNED) else {
                others.push(piece);
                continue;
            };
            let section =
                [bounds.min, bounds.max].map(|it| [1, 2].map(|i| steps(it[(axis + i) % 3], ALIGNED)));
            let facing: DVec3 = piece.mesh.faces().map(|face| face.normal()).sum();
            let key = (steps(x.z, 1e-5), section, facing.to_array().map(|part| steps(part, 1.0)));
            rows.entry(key).or_default().push((x, bounds, piece));
        }
        for mut row in rows.into_values() {
            row.sort_by(|a, b| a.1.min[axis].total_cmp(&b.1.min[axis]));
            row.dedup_by(|(_, next, _), (x, bounds, piece)| {
                let touches = next.min[axis] <= bounds.max[axis] + 4.0 * ALIGNED;
                if touches && next.max[axis] > bounds.max[axis] {
                    let way = turn_to(*x).matrix3.col(axis);
                    let far = piece.mesh.points.iter_mut().filter(|it| it.dot(way) > bounds.centre()[axis]);
                    far.for_each(|point| *point += way * (next.max[axis] - bounds.max[axis]));
                    bounds.max[axis] = next.max[axis];
                }
                touches
            });
            others.extend(row.into_iter().map(|(_, _, piece)| piece));
        }
        pieces = others;
    }
    pieces.sort_by_key(|piece| piece.placed.node);
    pieces
}

/// For an upright box or rectangle: its level axis that is nearest to x, and its bounds in those axes.
fn as_box(Piece { mesh, role, .. }: &Piece) -> Option<(DVec3, Aabb)> {
    if !matches!(role, Role::Solid) || ![(4, 2), (8, FEW)].contains(&(mesh.points.len(), mesh.len())) {
        return None;
    }
    let [a, b, c] = mesh.faces().next()?.longest_first();
    let side = std::cmp::max_by(plan(c - b), plan(a - c), |p, q| p.length().total_cmp(&q.length()));
    let side = side.try_normalize()?;
    let turned = [side, -side, side.cross(DVec3::Y), -side.cross(DVec3::Y)];
    let x = turned.into_iter().max_by(|p, q| (p.x + 0.01 * p.z).total_cmp(&(q.x + 0.01 * q.z)))?;
    let local = mesh.moved(&turn_to(x).inverse());
    let bounds = local.bounds();
    let is_taken = |corner: &DVec3| local.points.iter().any(|point| point.distance(*corner) < ALIGNED);
    bounds.corners().iter().all(is_taken).then_some((x, bounds))
}
