//! Simple colliders for bare drawn geometry. `docs/colliders.md` describes the steps.

mod boxes;
mod breaks;
mod budget;
mod doors;
mod geometry;
mod groups;
mod level;
mod mesh;
mod names;
mod output;
mod part;
mod placing;
mod skip;
mod stairs;
mod stones;
mod surface;
#[cfg(test)]
mod tests;
mod thin;
mod verify;

use std::collections::BTreeSet;

use mapwright_core::LimitError;
use mapwright_gltf::{Matrix, Node, Scene};
use mapwright_ironlark::walk::Body;

use self::doors::Door;
use self::level::{Level, Placed, own_colliders};
use self::mesh::Mesh;
use self::part::CLOSE;
use self::skip::Reason;
use self::surface::Surface;
use self::verify::Reference;

/// The triangles of all colliders, from which Ironlark's check calls them dense.
const DENSE: usize = mapwright_ironlark::rules::DENSE_IN_ALL as usize;
/// Of those, the ones that are kept for ramps.
const FOR_RAMPS: usize = 15_000;

/// How often boxes that bar a way are given up for meshes, since each may hide another.
const ROUNDS: usize = 3;

pub(crate) struct Collider {
    /// It starts with `col_`, and no other object has it.
    pub name: String,
    pub positions: Vec<[f32; 3]>,
    pub triangles: Vec<[u32; 3]>,
    /// To the world: a turn and a move.
    pub matrix: Matrix,
}

pub(crate) struct Fitted {
    pub colliders: Vec<Collider>,
    /// What was left out and what was taken for stairs, for the author.
    pub notes: Vec<String>,
}

/// A collider in the world's axes.
struct Piece {
    mesh: Mesh,
    /// What it stands for.
    placed: Placed,
    role: Role,
}

#[derive(Clone, Copy)]
enum Role {
    Solid,
    Door(Door),
    /// It is needed if the body cannot climb the steps under it.
    Ramp {
        is_needed: bool,
    },
}

impl Piece {
    fn new(mesh: Mesh, placed: Placed, level: &Level) -> Self {
        Self { mesh, placed, role: level.parts[placed.part].door.map_or(Role::Solid, Role::Door) }
    }

    fn is_ramp(&self) -> bool {
        matches!(self.role, Role::Ramp { .. })
    }

    fn is_spare_ramp(&self) -> bool {
        matches!(self.role, Role::Ramp { is_needed: false })
    }
}

/// `needs_collider` picks the drawn nodes to fit, and `is_solid` those that are colliders already. What those
/// make solid gets no second collider.
pub(crate) fn fit(
    scene: &Scene,
    needs_collider: &dyn Fn(&Node) -> bool,
    is_solid: &dyn Fn(&Node) -> bool,
    body: &Body,
) -> Result<Fitted, LimitError> {
    let own = own_colliders(scene, is_solid)?;
    let mut level = Level::new(scene, needs_collider, body)?;
    level.skip_covered(&own);
    // The author's own may be dense already, and the rest still needs some.
    let most = DENSE.saturating_sub(own.iter().map(Mesh::len).sum()).max(2 * FOR_RAMPS);
    let mut pieces = assemble(scene, &mut level, &own, most, body);
    if let Some(drawn) = Reference::new(&level, &pieces, &own, body) {
        for _ in 0..ROUNDS {
            let obstacles = drawn.obstacles(&level, &pieces, &own);
            if obstacles.is_empty() {
                break;
            }
            obstacles.into_iter().for_each(|part| level.parts[part].tighten());
            pieces = assemble(scene, &mut level, &own, most, body);
        }
    }
    verify::drop_barring_ramps(&mut pieces, &own, body);
    let mut notes = level.skipped.notes(scene);
    let stairs: BTreeSet<_> = pieces.iter().filter(|it| it.is_ramp()).map(|it| it.placed.node).collect();
    notes.extend(
        (!stairs.is_empty()).then(|| skip::note(scene, &stairs, "taken for stairs, and given a ramp")),
    );
    Ok(Fitted { notes, colliders: output::colliders(scene, pieces) })
}

/// The level's colliders with ramps over its stairs, and without its doors and decals.
fn assemble(scene: &Scene, level: &mut Level, own: &[Mesh], most: usize, body: &Body) -> Vec<Piece> {
    let mut pieces = budget::pieces(level, most - FOR_RAMPS);
    let world = Surface::new(pieces.iter().map(|piece| &piece.mesh).chain(own));
    let mut ramps = stairs::ramps(scene, &pieces, &world, body);

    let areas: Vec<_> = pieces.iter().map(|piece| piece.mesh.area(|_| true)).collect();
    let mut indices = 0..;
    pieces.retain(|piece| {
        let index = indices.next().unwrap_or_default();
        if let Role::Door(door) = piece.role
            && door.leads_on(&piece.placed.matrix, &world, body)
        {
            level.skipped.add(Reason::Door, piece.placed.node);
            return false;
        }
        let is_host = |other: usize| areas.get(other).is_none_or(|&area| area > 2.0 * areas[index]);
        let is_decal =
            piece.mesh.len() < thin::FEW && piece.mesh.faces().all(|it| world.covers(it, CLOSE, is_host));
        !is_decal
    });

    let mut left = most.saturating_sub(pieces.iter().map(|piece| piece.mesh.len()).sum());
    ramps.retain(|ramp| left.checked_sub(ramp.mesh.len()).map(|rest| left = rest).is_some());
    pieces.extend(ramps);
    pieces
}
