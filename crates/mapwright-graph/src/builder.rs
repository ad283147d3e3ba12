use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::{Graph, Link, LinkKind, Node};

/// Gathers the links of a [`Graph`], at most one for each pair of nodes.
#[derive(Clone, Debug)]
pub struct Builder<N = usize> {
    nodes: usize,
    /// A blocked border leaves a gap, so that the places of the others stay valid.
    links: Vec<Option<Link<N>>>,
    /// petgraph finds an edge by scanning a node's links, which is quadratic around a hub.
    places: HashMap<(usize, usize), usize>,
    blocked: Vec<[N; 2]>,
}

impl<N: Node> Builder<N> {
    /// That many nodes, with no links yet.
    pub fn new(nodes: usize) -> Self {
        Self { nodes, links: Vec::new(), places: HashMap::new(), blocked: Vec::new() }
    }

    /// Joins two nodes.
    ///
    /// A new pair goes on the end of the list. A pair that is already joined, in either direction,
    /// keeps its place and takes the new kind and direction.
    ///
    /// Gives `false`, and changes nothing, unless `a` and `b` are two different nodes of the graph.
    pub fn link(&mut self, a: N, b: N, kind: LinkKind) -> bool {
        let (low, high) = unordered(a, b);
        if low == high || high >= self.nodes {
            return false;
        }
        let link = Some(Link { a, b, kind });
        match self.places.entry((low, high)) {
            Entry::Occupied(place) => self.links[*place.get()] = link,
            Entry::Vacant(place) => {
                place.insert(self.links.len());
                self.links.push(link);
            }
        }
        true
    }

    /// [Links](Self::link) each pair in turn, and tells whether all of them were valid.
    ///
    /// A pair is a tuple, an array, or anything else that converts to one, such as a traced border.
    pub fn link_all(&mut self, pairs: impl IntoIterator<Item: Into<[N; 2]>>, kind: LinkKind) -> bool {
        pairs.into_iter().map(Into::into).fold(true, |all, [a, b]| self.link(a, b, kind) & all)
    }

    /// Takes the border between two nodes out of the list, and records it as blocked.
    ///
    /// Gives `false`, and changes nothing, if no [`LinkKind::Border`] joins them any longer.
    pub fn block(&mut self, a: N, b: N) -> bool {
        let Entry::Occupied(place) = self.places.entry(unordered(a, b)) else { return false };
        let was_border = self.links[*place.get()].take_if(|link| link.kind == LinkKind::Border).is_some();
        if was_border {
            place.remove();
            self.blocked.push([a, b]);
        }
        was_border
    }

    /// The finished graph.
    pub fn build(self) -> Graph<N> {
        // Freed first, so that the graph can use its memory.
        drop(self.places);
        Graph::new(self.nodes, self.links.into_iter().flatten().collect(), self.blocked)
    }
}

fn unordered<N: Node>(a: N, b: N) -> (usize, usize) {
    let (a, b): (usize, usize) = (a.into(), b.into());
    (a.min(b), a.max(b))
}
