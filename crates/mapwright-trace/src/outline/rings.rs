//! Coilbox's ring of each piece, and the borders between provinces.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::network::{Network, Port};
use super::thin::{Thinner, farthest_from_start};
use crate::geometry::doubled_area;
use crate::grid::NONE;
use crate::owners::Areas;
use crate::read_ahead::ReadAhead;
use crate::threads::Threads;
use crate::{Border, Corner, Error, Limits, Pixel, ProvinceId};

/// How far a ring may stray from the edge, in pixels.
const TOLERANCE: f64 = 1.0;

pub(crate) struct Outlines {
    /// By piece.
    pub(crate) rings: Vec<Vec<Corner>>,
    /// Those of enclaves are not yet added up.
    pub(crate) borders: Vec<Border>,
    /// The number of edges from one meeting of edges to the next.
    pub(crate) arcs: usize,
}

pub(crate) fn outline(pieces: &Areas, threads: Threads, limits: &Limits) -> Result<Outlines, Error> {
    let network = Network::checked(&pieces.grid, |nodes| limits.check_junctions(nodes, pieces.list.len()))?;
    let is_junction = network.nodes.iter().map(|node| {
        let [a, b, c, d] = node.pieces.map(|piece| pieces.value(piece));
        a != c || b != d
    });
    let edges = Edges { pieces, is_junction: is_junction.collect(), network };
    let nodes = edges.network.nodes.len();
    let reached: Vec<_> = (0..4 * nodes).map(|_| AtomicBool::new(false)).collect();
    let arcs = Arcs::new(threads.split(nodes, |nodes| edges.thin_arcs(nodes, &reached)), &edges.network);
    let walk = |part: Range<usize>| {
        let mut walker = Walker { edges: &edges, arcs: &arcs, scratch: Scratch::default() };
        (part.map(|piece| walker.ring(piece)).collect::<Vec<_>>(), walker.scratch.borders)
    };
    let borders = || {
        let all = arcs.batches.iter().flat_map(|batch| &batch.arcs);
        add_up(all.filter_map(|arc| edges.border(edges.network.sides(arc.ends[0]), arc.length)).collect())
    };
    let (mut borders, parts) = threads.join(borders, || threads.split(pieces.list.len(), walk));

    let mut rings = Vec::with_capacity(pieces.list.len());
    for (part, enclaves) in parts {
        rings.extend(part);
        borders.extend(enclaves);
    }
    Ok(Outlines { rings, borders, arcs: arcs.batches.iter().map(|batch| batch.arcs.len()).sum() })
}

/// Leaves one border for each pair of provinces, sorted.
pub(crate) fn add_up(mut borders: Vec<Border>) -> Vec<Border> {
    borders.sort_by_key(|Border { provinces: [a, b], .. }| u64::from(a.0) << 32 | u64::from(b.0));
    borders.dedup_by(|next, kept| {
        let same = next.provinces == kept.provinces;
        kept.length += if same { next.length } else { 0 };
        same
    });
    borders
}

/// The edge between two nodes, from the one that is earlier in reading order.
struct Arc {
    ends: [Port; 2],
    length: u32,
    /// Its surviving corners, without the ends. Only an arc between two junctions is thinned by itself.
    kept: Range<u32>,
}

/// The arcs that start at a range of nodes.
#[derive(Default)]
struct Batch {
    arcs: Vec<Arc>,
    corners: Vec<Corner>,
}

struct Arcs {
    batches: Vec<Batch>,
    /// The batch and position of each port's arc.
    by_port: Vec<(u32, u32)>,
}

impl Arcs {
    fn new(batches: Vec<Batch>, network: &Network) -> Self {
        let mut by_port = vec![(0, 0); 4 * network.nodes.len()];
        for (number, batch) in (0..).zip(&batches) {
            for (position, arc) in (0..).zip(&batch.arcs) {
                arc.ends.iter().for_each(|end| by_port[end.index()] = (number, position));
            }
        }
        Self { batches, by_port }
    }

    /// Where the arc from a port arrives, and its surviving corners in reading direction.
    fn get(&self, port: Port) -> (Port, &[Corner]) {
        let (batch, position) = self.by_port[port.index()];
        let batch = &self.batches[batch as usize];
        let Arc { ends, kept, .. } = &batch.arcs[position as usize];
        (ends[usize::from(ends[0] == port)], &batch.corners[kept.start as usize..kept.end as usize])
    }
}

struct Edges<'a> {
    pieces: &'a Areas,
    network: Network<'a>,
    /// By node: whether three or four owners meet there, and not two as on a chessboard.
    is_junction: Vec<bool>,
}

impl Edges<'_> {
    /// Thins each border once, for the rings on both sides of it.
    ///
    /// `reached` marks the far end of each arc. That only saves a walk back, so no result hangs on timing.
    fn thin_arcs(&self, nodes: Range<usize>, reached: &[AtomicBool]) -> Batch {
        let (mut batch, mut line, mut thinner) = (Batch::default(), Vec::new(), Thinner::default());
        let mut ahead = ReadAhead::default();
        for port in (4 * nodes.start..4 * nodes.end).map(|port| Port(port as u32)) {
            if reached[port.index()].load(Relaxed) || !self.network.is_open(port) {
                continue;
            }
            self.network.read_ahead(self.network.nodes[port.node()].corner.y, &mut ahead);
            line.clear();
            let arrival = self.network.follow(port, &mut line, |_| ());
            if arrival < port {
                continue;
            }
            reached[arrival.index()].store(true, Relaxed);
            let start = batch.corners.len() as u32;
            if self.is_stretch(port, arrival) {
                thinner.thin(&line, TOLERANCE, |position| batch.corners.push(line[position]));
            }
            batch.arcs.push(Arc {
                ends: [port, arrival],
                length: length(&line),
                kept: start..batch.corners.len() as u32,
            });
        }
        batch
    }

    fn is_stretch(&self, from: Port, to: Port) -> bool {
        from.node() != to.node() && self.is_junction[from.node()] && self.is_junction[to.node()]
    }

    fn border(&self, sides: [(u32, Pixel); 2], length: u32) -> Option<Border> {
        let [a, b] = sides.map(|(piece, pixel)| (self.pieces.value(piece), pixel));
        let ((first, pixel), (second, _)) = if a.0 < b.0 { (a, b) } else { (b, a) };
        (second != NONE).then_some(Border { provinces: [first, second].map(ProvinceId), length, pixel })
    }
}

#[derive(Default)]
struct Scratch {
    thinner: Thinner,
    /// The ports through which the ring leaves its nodes.
    ports: Vec<Port>,
    line: Vec<Corner>,
    ring: Vec<Corner>,
    /// The borders of pieces that lie wholly inside another, and so on no arc.
    borders: Vec<Border>,
}

struct Walker<'a> {
    edges: &'a Edges<'a>,
    arcs: &'a Arcs,
    scratch: Scratch,
}

impl Walker<'_> {
    fn ring(&mut self, piece: usize) -> Vec<Corner> {
        let Self { edges, arcs, scratch } = self;
        let (grid, first) = (&edges.pieces.grid, edges.pieces.list[piece].first);
        let before = grid.range(first.y).start + grid.row(first.y).partition_point(|run| run.end < first.x);
        scratch.ports.clear();
        scratch.line.clear();
        scratch.ring.clear();
        if let Some(arrival) = edges.network.follow_up(before, first.y, &mut scratch.line, |_| ()) {
            let start = edges.network.rightmost(arrival);
            let next =
                |&port: &Port| Some(edges.network.rightmost(arcs.get(port).0)).filter(|&next| next != start);
            scratch.ports.extend(std::iter::successors(Some(start), next));
        } else {
            scratch.line.push(scratch.line[0]);
            let outside = (grid.runs[before].value, Pixel { x: first.x.wrapping_sub(1), y: first.y });
            scratch.borders.extend(edges.border([(piece as u32, first), outside], length(&scratch.line)));
            scratch.line.pop();
        }

        if let Some(junction) = scratch.ports.iter().position(|port| edges.is_junction[port.node()]) {
            scratch.ports.rotate_left(junction);
            self.join_stretches();
        } else {
            self.unsimplified();
            let Scratch { thinner, line, ring, .. } = &mut self.scratch;
            line.push(line[0]);
            thin_stretch(line, thinner, ring);
            line.pop();
        }

        if doubled_area(&self.scratch.ring) == 0 {
            self.unsimplified();
            return self.scratch.line.clone();
        }
        start_at_earliest(&mut self.scratch.ring);
        self.scratch.ring.clone()
    }

    fn join_stretches(&mut self) {
        let Self { edges, arcs, scratch: Scratch { thinner, ports, line, ring, .. } } = self;
        for stretch in ports.chunk_by(|_, next| !edges.is_junction[next.node()]) {
            let (start, (arrival, kept)) = (stretch[0], arcs.get(stretch[0]));
            if edges.is_stretch(start, arrival) {
                ring.push(edges.network.nodes[start.node()].corner);
                if start < arrival { ring.extend(kept) } else { ring.extend(kept.iter().rev()) }
            } else {
                follow_all(&edges.network, stretch, line);
                thin_stretch(line, thinner, ring);
            }
        }
    }

    /// Leaves every vertex of the ring in `line`, from the top left corner of the piece's first pixel.
    fn unsimplified(&mut self) {
        let Scratch { ports, line, .. } = &mut self.scratch;
        if !ports.is_empty() {
            follow_all(&self.edges.network, ports, line);
            line.pop();
            start_at_earliest(line);
        }
    }
}

fn follow_all(network: &Network, ports: &[Port], line: &mut Vec<Corner>) {
    line.clear();
    for &port in ports {
        line.pop();
        network.follow(port, line, |_| ());
    }
}

/// Adds the survivors of a stretch but its last. It is simplified from the end that comes first in reading order.
fn thin_stretch(line: &mut [Corner], thinner: &mut Thinner, ring: &mut Vec<Corner>) {
    let (first, last) = (line[0], line[line.len() - 1]);
    if first == last {
        let pin = farthest_from_start(line);
        thin_stretch(&mut line[..=pin], thinner, ring);
        return thin_stretch(&mut line[pin..], thinner, ring);
    }
    ring.push(first);
    let (start, backwards) = (ring.len(), last < first);
    if backwards {
        line.reverse();
    }
    thinner.thin(line, TOLERANCE, |position| ring.push(line[position]));
    if backwards {
        line.reverse();
        ring[start..].reverse();
    }
}

fn start_at_earliest(ring: &mut [Corner]) {
    let earliest = (0..ring.len()).min_by_key(|&position| ring[position]).unwrap_or(0);
    ring.rotate_left(earliest);
}

/// The pixel sides along a line of level and upright steps.
fn length(line: &[Corner]) -> u32 {
    line.array_windows().map(|[a, b]| a.x.abs_diff(b.x) + a.y.abs_diff(b.y)).sum()
}
