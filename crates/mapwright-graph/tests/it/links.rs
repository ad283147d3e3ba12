use mapwright_graph::LinkKind::{Border, Crossing, Road};
use mapwright_graph::{Builder, Graph, LinkKind};

fn triples(graph: &Graph) -> Vec<(usize, usize, LinkKind)> {
    graph.links().iter().map(|link| (link.a, link.b, link.kind)).collect()
}

#[test]
fn place_comes_from_the_first_mention_and_the_rest_from_the_last() {
    let mut builder = Builder::new(3);
    for (a, b, kind) in [(0, 1, Border), (1, 2, Border), (2, 0, Crossing), (1, 0, Road), (0, 2, Road)] {
        assert!(builder.link(a, b, kind));
    }
    assert_eq!(triples(&builder.build()), [(1, 0, Road), (1, 2, Border), (0, 2, Road)]);
}

#[test]
fn only_an_open_border_can_be_blocked() {
    let mut builder = Builder::new(3);
    builder.link(0, 1, Border);
    builder.link(1, 2, Road);
    assert!(builder.block(1, 0));
    assert!(!builder.block(0, 1), "blocked already");
    assert!(!builder.block(1, 2), "a road");
    assert!(!builder.block(0, 2), "not linked");
    builder.link(0, 1, Crossing);

    let graph = builder.build();
    assert_eq!(graph.blocked_borders(), [[1, 0]]);
    assert_eq!(triples(&graph), [(1, 2, Road), (0, 1, Crossing)]);
    assert_eq!(graph.neighbours(1).collect::<Vec<_>>(), [2, 0]);
}

#[test]
fn a_node_outside_the_graph_is_harmless() {
    let mut builder = Builder::<usize>::new(2);
    assert!(!builder.link(0, 2, Road) && !builder.link(1, 1, Road) && !builder.block(7, 8));
    let graph = builder.build();
    assert!(graph.links().is_empty() && graph.neighbours(9).len() == 0 && graph.groups().of(9).is_empty());
    assert_eq!((graph.route(9, 0), graph.route(0, 9)), (None, None));
}

#[test]
fn an_invalid_pair_does_not_stop_the_others() {
    let mut builder = Builder::<usize>::new(3);
    assert!(builder.link_all([[0, 1]], Border) && !builder.link_all([(1, 1), (1, 2)], Road));
    assert_eq!(triples(&builder.build()), [(0, 1, Border), (1, 2, Road)]);
}

#[test]
#[cfg(feature = "petgraph")]
fn the_petgraph_copy_keeps_indices_and_directions() {
    let graph = crate::graph(4, [(2, 0), (0, 1)]);
    let copy = graph.to_petgraph();
    let edges =
        copy.raw_edges().iter().map(|edge| (edge.source().index(), edge.target().index(), edge.weight));
    assert_eq!(edges.collect::<Vec<_>>(), triples(&graph));
    assert!(copy.node_weights().copied().eq(0..4));
}
