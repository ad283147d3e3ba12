use crate::{Groups, Link, Node, Route};

/// Nodes, their links and their blocked borders. A [`Builder`](crate::Builder) makes one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph<N = usize> {
    links: Vec<Link<N>>,
    blocked: Vec<[N; 2]>,
    neighbours: Vec<Vec<N>>,
}

impl<N: Node> Graph<N> {
    pub(crate) fn new(nodes: usize, links: Vec<Link<N>>, blocked: Vec<[N; 2]>) -> Self {
        let mut neighbours = vec![Vec::new(); nodes];
        for &Link { a, b, .. } in &links {
            neighbours[a.into()].push(b);
            neighbours[b.into()].push(a);
        }
        Self { links, blocked, neighbours }
    }

    /// Every node, in order.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = N> + use<N> {
        (0..self.neighbours.len()).map(N::from)
    }

    /// Every link, in the order of first mention.
    pub fn links(&self) -> &[Link<N>] {
        &self.links
    }

    /// The borders that were blocked, in the order and direction given.
    pub fn blocked_borders(&self) -> &[[N; 2]] {
        &self.blocked
    }

    /// The nodes linked to this one, in the order of the links. None for a node that is not in the graph.
    pub fn neighbours(&self, node: N) -> &[N] {
        self.neighbours.get(node.into()).map_or(&[], Vec::as_slice)
    }

    /// The groups of nodes that can reach each other.
    pub fn groups(&self) -> Groups<N> {
        Groups::new(self)
    }

    /// Every shortest way from `start` to `goal`, if there is one.
    pub fn route(&self, start: N, goal: N) -> Option<Route<N>> {
        Route::new(self, start, goal)
    }

    /// Walks breadth first from `origin` over the nodes that have no distance yet, and gives each its
    /// distance. Returns them in the order met.
    pub(crate) fn spread(&self, origin: N, distances: &mut [Option<usize>]) -> Vec<N> {
        let Some(first @ None) = distances.get_mut(origin.into()) else { return Vec::new() };
        *first = Some(0);
        let mut met = vec![origin];
        let mut next = 0;
        while let Some(&node) = met.get(next) {
            let further = distances[node.into()].map(|distance| distance + 1);
            for &neighbour in self.neighbours(node) {
                if let unseen @ None = &mut distances[neighbour.into()] {
                    *unseen = further;
                    met.push(neighbour);
                }
            }
            next += 1;
        }
        met
    }
}
