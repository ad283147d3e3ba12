use petgraph::visit::{Bfs, IntoNeighbors};

use crate::Node;
use crate::link::Adjacency;

/// All the shortest ways from a start to a goal, as a run of ranks that is walked forwards only.
///
/// A node on one of those ways is a *stop*, and its *rank* is its distance from the start in links.
/// Every other node is *scenery*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route<N = usize> {
    start: N,
    goal: N,
    length: usize,
    ranks: Vec<Option<usize>>,
    stops: Vec<(N, usize)>,
    steps: Vec<[N; 2]>,
}

impl<N: Node> Route<N> {
    pub(crate) fn new(adjacency: &Adjacency, nodes: usize, start: N, goal: N) -> Option<Self> {
        let (length, mut from_start) = distances(adjacency, nodes, start.into(), goal.into())?;
        // Back from the goal, each step that is one nearer to the start lies on a shortest way.
        let (mut ranks, mut pending) = (vec![None; nodes], vec![(goal.into(), length)]);
        while let Some((node, rank)) = pending.pop() {
            ranks[node] = Some(rank);
            for before in adjacency.neighbors(node) {
                if let Some(nearer) = from_start[before].take_if(|distance| *distance + 1 == rank) {
                    pending.push((before, nearer));
                }
            }
        }

        let mut stops: Vec<_> = (0..nodes).filter_map(|node| Some((N::from(node), ranks[node]?))).collect();
        stops.sort_by_key(|&(_, rank)| rank);
        let mut steps = Vec::new();
        for &(from, rank) in &stops {
            let first = steps.len();
            let onward = adjacency.neighbors(from.into()).filter(|&to| ranks[to] == Some(rank + 1));
            steps.extend(onward.map(|to| [from, N::from(to)]));
            steps[first..].sort_by_key(|&[_, to]| -> usize { to.into() });
        }
        Some(Self { start, goal, length, ranks, stops, steps })
    }

    /// Where it starts.
    pub fn start(&self) -> N {
        self.start
    }

    /// Where it ends.
    pub fn goal(&self) -> N {
        self.goal
    }

    /// The links that any one way takes, which is the goal's rank.
    pub fn length(&self) -> usize {
        self.length
    }

    /// The rank of a stop. `None` for scenery.
    pub fn rank(&self, node: N) -> Option<usize> {
        *self.ranks.get(node.into())?
    }

    /// The stops with their ranks, sorted by rank and then by node.
    pub fn stops(&self) -> &[(N, usize)] {
        &self.stops
    }

    /// The links from a stop to one of the next rank, sorted as the stops are by one end and then the other.
    pub fn steps(&self) -> &[[N; 2]] {
        &self.steps
    }

    /// The nodes that no shortest way passes, in order.
    pub fn scenery(&self) -> impl Iterator<Item = N> {
        self.ranks.iter().enumerate().filter(|(_, rank)| rank.is_none()).map(|(node, _)| N::from(node))
    }

    /// Whether there is more than one way.
    pub fn has_choice(&self) -> bool {
        self.steps.len() > self.length
    }
}

/// The distance from `origin` to `end`, if they are joined, and to every node that is nearer.
fn distances(
    adjacency: &Adjacency,
    nodes: usize,
    origin: usize,
    end: usize,
) -> Option<(usize, Vec<Option<usize>>)> {
    let mut search = (origin < nodes).then(|| Bfs::new(adjacency, origin))?;
    let (mut distances, mut distance) = (vec![None; nodes], 0);
    while !search.stack.is_empty() {
        // At this point the queue holds exactly the nodes at that distance.
        for _ in 0..search.stack.len() {
            let node = search.next(adjacency)?;
            distances[node] = Some(distance);
            if node == end {
                return Some((distance, distances));
            }
        }
        distance += 1;
    }
    None
}
