use crate::{Graph, Node};

/// The connected groups of a [`Graph`].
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
    pub(crate) fn new(graph: &Graph<N>) -> Self {
        let mut distances = vec![None; graph.nodes().len()];
        let spreads = graph.nodes().map(|node| graph.spread(node, &mut distances));
        let groups: Vec<Vec<N>> = spreads.filter(|group| !group.is_empty()).collect();

        let mut group_of = vec![0; distances.len()];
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
