use petgraph::visit::{Bfs, VisitMap, Visitable, Walker};

use crate::Node;
use crate::link::Adjacency;

/// The connected groups of a [`Graph`](crate::Graph).
///
/// Groups are in the order of their earliest nodes. Each lists its nodes breadth first from its
/// earliest, taking neighbours in the order of the links.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Groups<N = usize> {
    groups: Vec<Vec<N>>,
    group_of: Vec<usize>,
    main: usize,
}

impl<N: Node> Groups<N> {
    pub(crate) fn new(adjacency: &Adjacency, nodes: usize) -> Self {
        // One search for all groups, since each new one would clear a bit for every node.
        let mut search = Bfs { stack: Default::default(), discovered: adjacency.visit_map() };
        let mut groups: Vec<Vec<N>> = Vec::new();
        for origin in 0..nodes {
            if search.discovered.visit(origin) {
                search.stack.push_back(origin);
                groups.push((&mut search).iter(adjacency).map(N::from).collect());
            }
        }

        let mut group_of = vec![0; nodes];
        let mut main = 0;
        for (place, group) in groups.iter().enumerate() {
            group.iter().for_each(|&node| group_of[node.into()] = place);
            if group.len() > groups[main].len() {
                main = place;
            }
        }
        Self { groups, group_of, main }
    }

    /// Every group.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[N]> {
        self.groups.iter().map(Vec::as_slice)
    }

    /// The group that holds this node. Empty for a node that is not in the graph.
    pub fn of(&self, node: N) -> &[N] {
        self.group_of.get(node.into()).map_or(&[], |&place| &self.groups[place])
    }

    /// The group with the most nodes, and the earliest among equals.
    pub fn main_body(&self) -> &[N] {
        self.groups.get(self.main).map_or(&[], Vec::as_slice)
    }

    /// The nodes outside the main body, in order.
    pub fn cut_off(&self) -> impl Iterator<Item = N> {
        let places = self.group_of.iter().enumerate();
        places.filter(|(_, place)| **place != self.main).map(|(node, _)| N::from(node))
    }
}
