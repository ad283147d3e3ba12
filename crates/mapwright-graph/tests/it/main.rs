//! Links, groups and routes.

mod groups;
mod links;
mod routes;

use mapwright_graph::{Builder, Graph, LinkKind};

fn graph(nodes: usize, pairs: impl IntoIterator<Item = (usize, usize)>) -> Graph {
    let mut builder = Builder::new(nodes);
    for (a, b) in pairs {
        builder.link(a, b, LinkKind::Border);
    }
    builder.build()
}
