use crate::graph;

#[test]
fn a_group_is_listed_breadth_first_in_link_order() {
    let groups = graph(6, [(4, 1), (1, 2), (4, 3), (0, 5)]).groups();
    assert_eq!(groups.iter().collect::<Vec<_>>(), [&[0, 5][..], &[1, 4, 2, 3]]);
    assert_eq!(groups.main_body(), groups.of(3));
    assert_eq!(groups.cut_off().collect::<Vec<_>>(), [0, 5]);
}

#[test]
fn the_earliest_of_equal_groups_is_the_main_body() {
    assert_eq!(graph(5, [(2, 3), (4, 1)]).groups().main_body(), [1, 4]);
    assert!(graph(0, []).groups().main_body().is_empty());
}

#[test]
fn a_long_chain_needs_no_stack() {
    let chain = graph(100_000, (1..100_000).map(|node| (node - 1, node)));
    assert_eq!(chain.groups().main_body().len(), 100_000);
    assert_eq!(chain.route(0, 99_999).map(|route| route.length()), Some(99_999));
}
