use petgraph::visit::IntoNeighbors;

use crate::link::Adjacency;
use crate::{Groups, Link, Node, Route};

/// Nodes, their links and their blocked borders. A [`Builder`](crate::Builder) makes one.
#[derive(Clone, Debug)]
pub struct Graph<N = usize> {
    nodes: usize,
    links: Vec<Link<N>>,
    blocked: Vec<[N; 2]>,
    /// It has one more node, with no links, that stands for all those outside the graph.
    adjacency: Adjacency,
}

impl<N: Node> Graph<N> {
    pub(crate) fn new(nodes: usize, links: Vec<Link<N>>, blocked: Vec<[N; 2]>) -> Self {
        let ends = || links.iter().flat_map(|link| [[link.a, link.b], [link.b, link.a]]);
        let mut degrees = vec![0; nodes + 1];
        ends().for_each(|[from, _]| degrees[from.into()] += 1);
        let mut adjacency = Adjacency::with_capacity(degrees.len());
        for degree in degrees {
            adjacency.add_node_with_capacity(degree);
        }
        for [from, to] in ends() {
            adjacency.add_edge(from.into(), to.into(), ());
        }
        Self { nodes, links, blocked, adjacency }
    }

    /// Every node, in order.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = N> + use<N> {
        (0..self.nodes).map(N::from)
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
    pub fn neighbours(&self, node: N) -> impl ExactSizeIterator<Item = N> + Clone {
        self.adjacency.neighbors(self.nodes.min(node.into())).map(N::from)
    }

    /// The groups of nodes that can reach each other.
    pub fn groups(&self) -> Groups<N> {
        Groups::new(&self.adjacency, self.nodes)
    }

    /// Every shortest way from `start` to `goal`, if there is one.
    pub fn route(&self, start: N, goal: N) -> Option<Route<N>> {
        Route::new(&self.adjacency, self.nodes, start, goal)
    }

    /// A copy for petgraph's algorithms. Node `i` has the index `i`, and so has link `i`, from its `a` to its `b`.
    ///
    /// ```
    /// use mapwright_graph::petgraph::algo::dijkstra;
    /// use mapwright_graph::petgraph::graph::NodeIndex;
    /// use mapwright_graph::{Builder, LinkKind};
    ///
    /// let mut builder = Builder::<usize>::new(3);
    /// builder.link_all([(0, 1), (1, 2)], LinkKind::Road);
    /// builder.link(0, 2, LinkKind::Crossing);
    /// let graph = builder.build().to_petgraph();
    ///
    /// let days = dijkstra(&graph, 0.into(), None, |link| if *link.weight() == LinkKind::Road { 1 } else { 5 });
    /// assert_eq!(days[&NodeIndex::new(2)], 2);
    /// ```
    #[cfg(feature = "petgraph")]
    pub fn to_petgraph(&self) -> petgraph::graph::UnGraph<N, crate::LinkKind, usize> {
        let mut graph = petgraph::Graph::with_capacity(self.nodes, self.links.len());
        for node in self.nodes() {
            graph.add_node(node);
        }
        for link in &self.links {
            let [a, b] = [link.a, link.b].map(|end| petgraph::graph::NodeIndex::new(end.into()));
            graph.add_edge(a, b, link.kind);
        }
        graph
    }
}

impl<N: PartialEq> PartialEq for Graph<N> {
    fn eq(&self, other: &Self) -> bool {
        (self.nodes, &self.links, &self.blocked) == (other.nodes, &other.links, &other.blocked)
    }
}

impl<N: Eq> Eq for Graph<N> {}
