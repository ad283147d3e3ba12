//! Valid polygons, built from arcs that the provinces on both sides share.

use std::cmp::Reverse;

use super::network::{Network, Port};
use super::untangle::simplify;
use crate::geometry::doubled_area;
use crate::grid::NONE;
use crate::owners::Areas;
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
        let Edges { mut lines, sides, rings } = Edges::find(pieces);
        if tolerance > 0.0 {
            lines = simplify(&lines, tolerance, [pieces.grid.width, pieces.grid.height()]);
        }
        let mut polygons = vec![Polygon::default(); pieces.list.len()];
        for (piece, arcs) in rings {
            let (ring, polygon) = (Ring::new(arcs, &lines), &mut polygons[piece as usize]);
            if doubled_area(&ring.corners) > 0 { polygon.exterior = ring } else { polygon.holes.push(ring) }
        }
        let mut ranked: Vec<_> = pieces.list.iter().zip(polygons).collect();
        ranked.sort_by_key(|(piece, _)| Reverse(piece.pixels));
        let mut provinces = vec![Vec::new(); provinces];
        ranked.into_iter().for_each(|(piece, polygon)| provinces[piece.value as usize].push(polygon));

        let arcs = lines.into_iter().zip(sides).map(|(corners, sides)| {
            let [right, left] = sides.map(|piece| ProvinceId::from_owner(pieces.value(piece)));
            Arc { corners, right, left }
        });
        Self { arcs: arcs.collect(), provinces }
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
    fn new(arcs: Vec<ArcUse>, lines: &[Vec<Corner>]) -> Self {
        let mut corners = Vec::new();
        for &ArcUse { index, reversed } in &arcs {
            if reversed {
                corners.extend(lines[index].iter().rev())
            } else {
                corners.extend(&lines[index])
            }
            corners.pop();
        }
        Self { corners, arcs }
    }
}

/// The arcs as they are painted, and how they make rings.
#[derive(Default)]
struct Edges {
    lines: Vec<Vec<Corner>>,
    /// The pieces to the right and left of each line.
    sides: Vec<[u32; 2]>,
    rings: Vec<(u32, Vec<ArcUse>)>,
}

impl Edges {
    fn find(pieces: &Areas) -> Self {
        let (grid, network, mut edges) = (&pieces.grid, Network::new(&pieces.grid), Self::default());
        let mut followed = vec![false; grid.runs.len()];
        let ports = (0..4 * network.nodes.len() as u32).map(Port).filter(|&port| network.is_open(port));
        let mut ways = vec![None; 4 * network.nodes.len()];
        for port in ports.clone() {
            if ways[port.index()].is_none() {
                let mut line = Vec::new();
                let arrival = network.follow(port, &mut line, |cut| followed[cut] = true);
                let [forth, back] = edges.add(line, network.sides(port).map(|(piece, _)| piece));
                (ways[port.index()], ways[arrival.index()]) = (Some((forth, arrival)), Some((back, port)));
            }
        }
        ports.for_each(|port| edges.close_ring(&network, port, &mut ways));

        // What is left are the edges of enclaves and islands, which meet no other.
        for (y, cut) in (0..grid.height()).flat_map(|y| grid.range(y).map(move |cut| (y, cut))) {
            if !followed[cut] && grid.runs[cut].end != u32::MAX {
                let mut line = Vec::new();
                network.follow_up(cut, y, &mut line, |cut| followed[cut] = true);
                line.push(line[0]);
                let sides = [grid.runs[cut + 1].value, grid.runs[cut].value];
                let rings = sides.into_iter().zip(edges.add(line, sides)).filter(|&(piece, _)| piece != NONE);
                edges.rings.extend(rings.map(|(piece, arc)| (piece, vec![arc])));
            }
        }
        edges
    }

    fn add(&mut self, line: Vec<Corner>, sides: [u32; 2]) -> [ArcUse; 2] {
        self.lines.push(line);
        self.sides.push(sides);
        [false, true].map(|reversed| ArcUse { index: self.lines.len() - 1, reversed })
    }

    /// Takes from `ways` the arcs of the ring that leaves through a port, if they are still there.
    fn close_ring(&mut self, network: &Network, start: Port, ways: &mut [Option<(ArcUse, Port)>]) {
        let piece = network.sides(start)[0].0;
        let (mut port, mut arcs) = (Some(start).filter(|_| piece != NONE), Vec::new());
        while let Some((arc, arrival)) = port.and_then(|port| ways[port.index()].take()) {
            arcs.push(arc);
            // Where a piece touches itself at a corner, turning left parts the hole from the outer edge.
            let mut exits = (1..4).map(|turn| arrival.turned(turn));
            port = exits.find(|&exit| network.is_open(exit) && network.sides(exit)[0].0 == piece);
        }
        if !arcs.is_empty() {
            self.rings.push((piece, arcs));
        }
    }
}
