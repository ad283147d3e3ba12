//! The edges between pieces, linked into arcs that run from node to node.
//!
//! Every run ends in a cut: an upright edge one pixel long. One sweep down the image links both ends of
//! each cut to what the edge meets next, so that following an edge afterwards takes no searching.

use std::convert::Infallible;

use crate::grid::{Grid, NONE, Run};
use crate::read_ahead::ReadAhead;
use crate::{Corner, Pixel};

/// Marks a link to a [`Port`]. Any other link is to a cut: twice its run's index, plus 1 for its lower end.
const TO_PORT: u32 = 1 << 31;

/// A corner where three or four edges meet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub(crate) corner: Corner,
    /// The pieces around it, clockwise from the lower right.
    pub(crate) pieces: [u32; 4],
    links: [u32; 4],
}

/// A way out of a node: four times its index, plus 0 for east, 1 for south, 2 for west or 3 for north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Port(pub(crate) u32);

impl Port {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn node(self) -> usize {
        self.index() / 4
    }

    fn heading(self) -> usize {
        self.index() % 4
    }

    pub(crate) fn turned(self, clockwise: u32) -> Self {
        Self(self.0 & !3 | (self.0 + clockwise) & 3)
    }
}

pub(crate) struct Network<'a> {
    grid: &'a Grid,
    links: Vec<u32>,
    /// In reading order.
    pub(crate) nodes: Vec<Node>,
}

impl<'a> Network<'a> {
    pub(crate) fn new(grid: &'a Grid) -> Self {
        let Ok(network) = Self::checked(grid, |_| Ok::<_, Infallible>(()));
        network
    }

    /// Stops as soon as `check` refuses the number of nodes.
    pub(crate) fn checked<E>(grid: &'a Grid, check: impl Fn(usize) -> Result<(), E>) -> Result<Self, E> {
        let mut network = Self { grid, links: vec![0; 2 * grid.runs.len()], nodes: Vec::new() };
        for y in 0..=grid.height() {
            network.sweep(y);
            check(network.nodes.len())?;
        }
        network.nodes.shrink_to_fit();
        Ok(network)
    }

    /// Links the edges that meet on the line above row `y`.
    fn sweep(&mut self, y: u32) {
        let runs = &self.grid.runs[..];
        let (mut upper, mut lower) = (self.grid.range_above(y).start, self.grid.range(y).start);
        // What the level edge that comes from the west began at.
        let mut from_west = NONE;
        loop {
            // Nearly always, an edge goes on between the same two pieces in the next row.
            while let (Some([a, b]), Some([c, d])) = (runs.get(upper..upper + 2), runs.get(lower..lower + 2))
                && (a.value == c.value) & (b.value == d.value) & (a.end.max(c.end) < b.end.min(d.end))
            {
                self.links[2 * upper + 1] = 2 * lower as u32;
                self.links[2 * lower] = 2 * upper as u32 + 1;
                (upper, lower) = (upper + 1, lower + 1);
            }
            let x = runs[upper].end.min(runs[lower].end);
            if x == u32::MAX {
                return;
            }
            let (top_left, bottom_left) = (runs[upper], runs[lower]);
            let north = if top_left.end == x { 2 * upper as u32 + 1 } else { NONE };
            let south = if bottom_left.end == x { 2 * lower as u32 } else { NONE };
            (upper, lower) = (upper + usize::from(north != NONE), lower + usize::from(south != NONE));
            let pieces = [runs[lower], bottom_left, top_left, runs[upper]].map(|run: Run| run.value);
            from_west = self.meet(Corner { x, y }, pieces, [south, from_west, north]);
        }
    }

    /// Links the edges that reach a corner. Gives what the edge that leaves it eastwards begins at.
    fn meet(&mut self, corner: Corner, pieces: [u32; 4], ends @ [south, west, north]: [u32; 3]) -> u32 {
        let goes_east = pieces[0] != pieces[3];
        let arrivals = ends.iter().filter(|&&end| end != NONE).count();
        if arrivals == 1 {
            return south.min(north);
        }
        if arrivals == 2 && !goes_east {
            let (a, b) = if west == NONE { (south, north) } else { (west, south.min(north)) };
            self.link(a, b);
            self.link(b, a);
            return NONE;
        }
        let east = TO_PORT | (4 * self.nodes.len() as u32);
        self.nodes.push(Node { corner, pieces, links: [NONE, south, west, north] });
        for (port, end) in (east + 1..).zip(ends).filter(|&(_, end)| end != NONE) {
            self.link(end, port);
        }
        if goes_east { east } else { NONE }
    }

    fn link(&mut self, from: u32, to: u32) {
        match as_port(from) {
            Some(port) => self.nodes[port.node()].links[port.heading()] = to,
            None => self.links[from as usize] = to,
        }
    }

    /// Readies the edges from row `y` down for being followed.
    pub(crate) fn read_ahead(&self, y: u32, ahead: &mut ReadAhead) {
        ahead.reach::<2>(y, self.grid, &self.links);
    }

    /// Whether an edge leaves through the port.
    pub(crate) fn is_open(&self, port: Port) -> bool {
        self.nodes[port.node()].links[port.heading()] != NONE
    }

    /// The pieces on the right and on the left of whoever leaves through a port, each with a pixel.
    pub(crate) fn sides(&self, port: Port) -> [(u32, Pixel); 2] {
        let Node { corner, pieces, .. } = self.nodes[port.node()];
        [port.heading(), port.turned(3).heading()].map(|quarter| {
            let (left, up) = [(0, 0), (1, 0), (1, 1), (0, 1)][quarter];
            (pieces[quarter], Pixel { x: corner.x.wrapping_sub(left), y: corner.y.wrapping_sub(up) })
        })
    }

    /// The way on from `arrival` that keeps to the pixel on the right hand.
    pub(crate) fn rightmost(&self, arrival: Port) -> Port {
        let right = arrival.turned(3);
        if self.is_open(right) { right } else { arrival.turned(2) }
    }

    /// Adds the corners of the arc that leaves through a port, both nodes included. Gives where it arrives.
    /// `visit` sees the run of each cut.
    pub(crate) fn follow(&self, port: Port, corners: &mut Vec<Corner>, visit: impl FnMut(usize)) -> Port {
        let node = &self.nodes[port.node()];
        corners.push(node.corner);
        let link = node.links[port.heading()];
        if let Some(arrival) = as_port(link) {
            corners.push(self.nodes[arrival.node()].corner);
            return arrival;
        }
        let start = Corner { x: self.column(link), y: node.corner.y };
        if start != node.corner {
            corners.push(start);
        }
        Port(self.walk(link, start, corners, visit) & !TO_PORT)
    }

    /// Adds the corners from the top of the cut that ends run `run` in row `y`, heading north, up to the
    /// first node or once around. Gives where it arrives, if at a node. `visit` sees the run of each cut.
    pub(crate) fn follow_up(
        &self,
        run: usize,
        y: u32,
        corners: &mut Vec<Corner>,
        visit: impl FnMut(usize),
    ) -> Option<Port> {
        let link = 2 * run as u32 + 1;
        as_port(self.walk(link, Corner { x: self.column(link), y: y + 1 }, corners, visit))
    }

    fn walk(
        &self,
        first: u32,
        Corner { mut x, mut y }: Corner,
        corners: &mut Vec<Corner>,
        mut visit: impl FnMut(usize),
    ) -> u32 {
        let mut link = first;
        loop {
            visit(link as usize / 2);
            y = y + 1 - 2 * (link & 1);
            link = self.links[link as usize ^ 1];
            if let Some(port) = as_port(link) {
                let end = self.nodes[port.node()].corner;
                corners.extend((end.x != x).then_some(Corner { x, y }));
                corners.push(end);
                return link;
            }
            // On a ragged edge no branch could guess whether it steps aside, so add two and take them back.
            let next = self.column(link);
            corners.extend([Corner { x, y }, Corner { x: next, y }]);
            corners.truncate(corners.len() - 2 * usize::from(next == x));
            x = next;
            if link == first {
                return link;
            }
        }
    }

    fn column(&self, link: u32) -> u32 {
        self.grid.runs[link as usize / 2].end
    }
}

fn as_port(link: u32) -> Option<Port> {
    (link & TO_PORT != 0).then_some(Port(link & !TO_PORT))
}
