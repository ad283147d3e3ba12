use std::collections::BTreeSet;

use mapwright_graph::Graph;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::graph;

#[test]
fn links_within_a_rank_and_dead_ends_are_not_steps() {
    let route = graph(6, [(5, 3), (5, 1), (1, 3), (3, 0), (1, 0), (1, 2)]).route(5, 0).unwrap();
    assert_eq!((route.start(), route.goal(), route.length()), (5, 0, 2));
    assert_eq!(route.stops(), [(5, 0), (1, 1), (3, 1), (0, 2)]);
    assert_eq!(route.steps(), [[5, 1], [5, 3], [1, 0], [3, 0]]);
    assert_eq!(route.scenery().collect::<Vec<_>>(), [2, 4]);
}

/// Every shortest way, found by trying all walks of one length after another.
fn shortest_ways(graph: &Graph, start: usize, goal: usize) -> Vec<Vec<usize>> {
    let mut ways = vec![vec![start]];
    while !ways.is_empty() && !ways.iter().any(|way| way.ends_with(&[goal])) {
        let extend = |way: &Vec<usize>| -> Vec<_> {
            let onward = graph.neighbours(way[way.len() - 1]).filter(|next| !way.contains(next));
            onward.map(|next| [way, &[next][..]].concat()).collect()
        };
        ways = ways.iter().flat_map(extend).collect();
    }
    ways.retain(|way| way.ends_with(&[goal]));
    ways
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_route_is_the_union_of_the_shortest_ways(
        pairs in prop::collection::vec((0..8usize, 0..8usize), 0..16),
        (start, goal) in (0..8usize, 0..8usize),
    ) {
        let graph = graph(8, pairs);
        let ways = shortest_ways(&graph, start, goal);
        let route = graph.route(start, goal);
        prop_assert_eq!(route.is_some(), !ways.is_empty());
        if let Some(route) = route {
            let steps: BTreeSet<_> =
                ways.iter().flat_map(|way| way.windows(2).enumerate().map(|(rank, step)| (rank, [step[0], step[1]]))).collect();
            let found: Vec<_> = route.steps().iter().map(|&step| (route.rank(step[0]).unwrap(), step)).collect();
            prop_assert_eq!(found, Vec::from_iter(steps));
            prop_assert_eq!(route.has_choice(), ways.len() > 1);
        }
    }
}
