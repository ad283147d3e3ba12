//! Valid polygons, built from arcs that the provinces on both sides share.

use std::ops::Range;

use super::network::{Network, Port};
use super::untangle::simplify;
use crate::geometry::doubled_area;
use crate::grid::NONE;
use crate::owners::Areas;
use crate::read_ahead::ReadAhead;
use crate::{Corner, ProvinceId};

/// Every piece as a polygon with holes, from [`Trace::polygons`](crate::Trace::polygons).
///
/// Each polygon is valid in the sense of the OGC's simple features, and so are a province's polygons taken
/// as one multipolygon. No two overlap, and no gap opens between neighbours or along the image's edge.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Polygons {
    arcs: Vec<Arc>,
    provinces: Vec<Vec<Polygon>>,
}

/// An edge between two owners, from one meeting of edges to the next. Arcs touch only at their ends.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arc {
    /// Two corners or more. An arc that goes all the way round ends with its first.
    pub corners: Vec<Corner>,
    /// The province on the right hand, as seen on screen.
    pub right: Option<ProvinceId>,
    /// The province on the left hand.
    pub left: Option<ProvinceId>,
}

/// An [`Arc`] as part of a [`Ring`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ArcUse {
    /// Its position in [`Polygons::arcs`].
    pub index: usize,
    /// Whether the ring runs from its last corner to its first.
    pub reversed: bool,
}

/// A closed line that neither crosses nor touches itself, with its province on the right hand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ring {
    /// Three corners or more. The first is not repeated at the end.
    pub corners: Vec<Corner>,
    /// The same line as arcs, each starting where the one before ends.
    pub arcs: Vec<ArcUse>,
}

/// One piece of a province.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Polygon {
    /// Its outer edge, clockwise on screen.
    pub exterior: Ring,
    /// Its holes, anticlockwise on screen.
    pub holes: Vec<Ring>,
}

impl Polygons {
    pub(crate) fn new(pieces: &Areas, provinces: usize, tolerance: f64) -> Self {
        let Edges { mut arcs, uses, rings, .. } = Edges::find(pieces);
        if tolerance > 0.0 {
            simplify(&mut arcs, tolerance, [pieces.grid.width, pieces.grid.height()]);
        }
        // Every list gets its exact size, since noise makes millions of very short ones.
        let (mut places, mut polygons) = (vec![0; pieces.list.len()], vec![Vec::new(); provinces]);
        for own in pieces.ranked().chunk_by(|&a, &b| pieces.value(a) == pieces.value(b)) {
            own.iter().zip(0u32..).for_each(|(&piece, place)| places[piece as usize] = place);
            polygons[pieces.value(own[0]) as usize] = vec![Polygon::default(); own.len()];
        }
        for (piece, range) in rings {
            let ring = Ring::new(&uses[range.start as usize..range.end as usize], &arcs);
            let polygon = &mut polygons[pieces.value(piece) as usize][places[piece as usize] as usize];
            if doubled_area(&ring.corners) > 0 { polygon.exterior = ring } else { polygon.holes.push(ring) }
        }
        Self { arcs, provinces: polygons }
    }

    /// Every edge once, as TopoJSON keeps them.
    pub fn arcs(&self) -> &[Arc] {
        &self.arcs
    }

    /// For each colour, its polygons in the order of [`Province::pieces`](crate::Province::pieces).
    pub fn provinces(&self) -> &[Vec<Polygon>] {
        &self.provinces
    }
}

impl Ring {
    fn new(ways: &[Way], arcs: &[Arc]) -> Self {
        let uses: Vec<ArcUse> =
            ways.iter().map(|&way| ArcUse { index: way as usize / 2, reversed: way % 2 == 1 }).collect();
        let mut corners =
            Vec::with_capacity(uses.iter().map(|used| arcs[used.index].corners.len() - 1).sum());
        for &ArcUse { index, reversed } in &uses {
            let line = &arcs[index].corners;
            if reversed {
                corners.extend(line[1..].iter().rev())
            } else {
                corners.extend(&line[..line.len() - 1])
            }
        }
        Self { corners, arcs: uses }
    }
}

/// Twice the index of an arc, plus 1 from its last corner to its first.
type Way = u32;

/// The arcs as they are painted, and how they make rings.
struct Edges<'a> {
    pieces: &'a Areas,
    arcs: Vec<Arc>,
    uses: Vec<Way>,
    /// Each with its piece, and its part of `uses`.
    rings: Vec<(u32, Range<u32>)>,
}

impl<'a> Edges<'a> {
    fn find(pieces: &'a Areas) -> Self {
        let (grid, network) = (&pieces.grid, Network::new(&pieces.grid));
        let ports = (0..4 * network.nodes.len() as u32).map(Port).filter(|&port| network.is_open(port));
        let arcs = Vec::with_capacity(ports.clone().count() / 2);
        let mut edges = Self { pieces, arcs, uses: Vec::new(), rings: Vec::new() };
        let (mut followed, mut line) = (vec![false; grid.runs.len()], Vec::new());
        let mut ways = vec![None; 4 * network.nodes.len()];
        let mut ahead = ReadAhead::default();
        for port in ports.clone() {
            if ways[port.index()].is_none() {
                network.read_ahead(network.nodes[port.node()].corner.y, &mut ahead);
                let arrival = network.follow(port, &mut line, |cut| followed[cut] = true);
                let [forth, back] = edges.add_arc(&mut line, network.sides(port).map(|(piece, _)| piece));
                (ways[port.index()], ways[arrival.index()]) = (Some((forth, arrival)), Some((back, port)));
            }
        }
        ports.for_each(|port| edges.close_ring(&network, port, &mut ways));

        // What is left are the edges of enclaves and islands, which meet no other.
        for (y, cut) in (0..grid.height()).flat_map(|y| grid.range(y).map(move |cut| (y, cut))) {
            if !followed[cut] && grid.runs[cut].end != u32::MAX {
                network.follow_up(cut, y, &mut line, |cut| followed[cut] = true);
                line.push(line[0]);
                let sides = [grid.runs[cut + 1].value, grid.runs[cut].value];
                for (piece, way) in sides.into_iter().zip(edges.add_arc(&mut line, sides)) {
                    edges.add_ring(piece, [way]);
                }
            }
        }
        edges
    }

    /// Empties `line` into a new arc, which has those pieces to its right and left.
    fn add_arc(&mut self, line: &mut Vec<Corner>, sides: [u32; 2]) -> [Way; 2] {
        let [right, left] = sides.map(|piece| ProvinceId::from_owner(self.pieces.value(piece)));
        let forth = 2 * self.arcs.len() as u32;
        self.arcs.push(Arc { corners: line.clone(), right, left });
        line.clear();
        [forth, forth + 1]
    }

    fn add_ring(&mut self, piece: u32, ways: impl IntoIterator<Item = Way>) {
        let start = self.uses.len() as u32;
        self.uses.extend(ways.into_iter().take_while(|_| piece != NONE));
        let range = start..self.uses.len() as u32;
        if !range.is_empty() {
            self.rings.push((piece, range));
        }
    }

    /// Takes from `ways` the arcs of the ring that leaves through a port, if they are still there.
    fn close_ring(&mut self, network: &Network, start: Port, ways: &mut [Option<(Way, Port)>]) {
        let (piece, mut port) = (network.sides(start)[0].0, Some(start));
        let next = || {
            let (way, arrival) = ways[port?.index()].take()?;
            // Where a piece touches itself at a corner, turning left parts the hole from the outer edge.
            let mut exits = (1..4).map(|turn| arrival.turned(turn));
            port = exits.find(|&exit| network.is_open(exit) && network.sides(exit)[0].0 == piece);
            Some(way)
        };
        self.add_ring(piece, std::iter::from_fn(next));
    }
}
