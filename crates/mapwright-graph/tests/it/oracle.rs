//! Every order and tie-break, against the rules written out plainly.

use mapwright_graph::LinkKind::{Border, Crossing, Road};
use mapwright_graph::{Builder, LinkKind};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const MOST: usize = 14;

#[derive(Default)]
struct Oracle {
    nodes: usize,
    links: Vec<(usize, usize, LinkKind)>,
    blocked: Vec<[usize; 2]>,
}

impl Oracle {
    fn find(&self, a: usize, b: usize) -> Option<usize> {
        self.links.iter().position(|&(x, y, _)| (x, y) == (a, b) || (x, y) == (b, a))
    }

    fn link(&mut self, a: usize, b: usize, kind: LinkKind) -> bool {
        match self.find(a, b) {
            Some(place) => self.links[place] = (a, b, kind),
            None if a != b && a.max(b) < self.nodes => self.links.push((a, b, kind)),
            None => return false,
        }
        true
    }

    fn block(&mut self, a: usize, b: usize) -> bool {
        let Some(place) = self.find(a, b).filter(|&place| self.links[place].2 == Border) else {
            return false;
        };
        self.links.remove(place);
        self.blocked.push([a, b]);
        true
    }

    fn neighbours(&self, node: usize) -> Vec<usize> {
        self.links
            .iter()
            .filter(|&&(a, b, _)| a == node || b == node)
            .map(|&(a, b, _)| a + b - node)
            .collect()
    }

    /// The nodes that `origin` reaches, breadth first, with their distances.
    fn reached(&self, origin: usize) -> Vec<(usize, usize)> {
        let (mut met, mut next) = (Vec::from_iter((origin < self.nodes).then_some((origin, 0))), 0);
        while let Some(&(node, distance)) = met.get(next) {
            for neighbour in self.neighbours(node) {
                if met.iter().all(|&(known, _)| known != neighbour) {
                    met.push((neighbour, distance + 1));
                }
            }
            next += 1;
        }
        met
    }

    fn distance(&self, from: usize, to: usize) -> Option<usize> {
        self.reached(from).into_iter().find(|&(node, _)| node == to).map(|(_, distance)| distance)
    }

    fn groups(&self) -> Vec<Vec<usize>> {
        let group = |origin| self.reached(origin).into_iter().map(|(node, _)| node).collect::<Vec<_>>();
        (0..self.nodes).map(group).filter(|group| group.iter().min() == group.first()).collect()
    }

    fn stops(&self, start: usize, goal: usize) -> Vec<(usize, usize)> {
        let mut stops = self.reached(start);
        let length = self.distance(start, goal);
        stops.retain(|&(node, rank)| {
            self.distance(node, goal).is_some_and(|rest| Some(rank + rest) == length)
        });
        stops.sort_by_key(|&(node, rank)| (rank, node));
        stops
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Config::default() })]

    #[test]
    fn links_groups_and_routes_are_the_oracles(
        nodes in 0..MOST,
        // A change without a kind blocks. Some ends lie outside the graph.
        changes in prop::collection::vec(
            (0..MOST, 0..MOST, prop::sample::select(&[Some(Border), Some(Border), Some(Crossing), Some(Road), None][..])),
            0..60,
        ),
        ends in prop::collection::vec((0..MOST, 0..MOST), 6),
    ) {
        let (mut builder, mut oracle) = (Builder::new(nodes), Oracle { nodes, ..Oracle::default() });
        for (a, b, kind) in changes {
            match kind {
                Some(kind) => prop_assert_eq!(builder.link(a, b, kind), oracle.link(a, b, kind)),
                None => prop_assert_eq!(builder.block(a, b), oracle.block(a, b)),
            }
        }
        let graph = builder.build();
        let links: Vec<_> = graph.links().iter().map(|link| (link.a, link.b, link.kind)).collect();
        prop_assert_eq!((&links, graph.blocked_borders()), (&oracle.links, &oracle.blocked[..]));

        let (groups, expected) = (graph.groups(), oracle.groups());
        prop_assert_eq!(&groups.iter().map(<[_]>::to_vec).collect::<Vec<_>>(), &expected);
        let main = expected.iter().rev().max_by_key(|group| group.len()).cloned().unwrap_or_default();
        prop_assert_eq!(groups.main_body(), &main);
        prop_assert!(groups.cut_off().eq((0..nodes).filter(|node| !main.contains(node))));
        for node in 0..=MOST {
            prop_assert_eq!(graph.neighbours(node).collect::<Vec<_>>(), oracle.neighbours(node));
            prop_assert_eq!(graph.neighbours(node).len(), oracle.neighbours(node).len());
            let group = expected.iter().find(|group| group.contains(&node));
            prop_assert_eq!(groups.of(node), group.map_or(&[][..], Vec::as_slice));
        }

        for (start, goal) in ends {
            let route = graph.route(start, goal);
            prop_assert_eq!(route.as_ref().map(|route| route.length()), oracle.distance(start, goal));
            let Some(route) = route else { continue };
            let stops = oracle.stops(start, goal);
            let pairs = stops.iter().flat_map(|from| stops.iter().map(move |to| (from, to)));
            let steps = pairs.filter(|(from, to)| to.1 == from.1 + 1 && oracle.find(from.0, to.0).is_some());
            prop_assert_eq!(route.stops(), &stops);
            prop_assert_eq!(route.steps(), steps.map(|(from, to)| [from.0, to.0]).collect::<Vec<_>>());
            prop_assert!(route.scenery().eq((0..nodes).filter(|&node| stops.iter().all(|stop| stop.0 != node))));
        }
    }
}
