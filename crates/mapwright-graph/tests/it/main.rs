//! Links, groups and routes.

mod groups;
mod links;
mod oracle;
mod routes;

use mapwright_graph::{Builder, Graph, LinkKind};

fn graph(nodes: usize, pairs: impl IntoIterator<Item = (usize, usize)>) -> Graph {
    let mut builder = Builder::new(nodes);
    builder.link_all(pairs, LinkKind::Border);
    builder.build()
}
