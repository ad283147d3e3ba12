#![doc = include_str!("../README.md")]

mod builder;
mod graph;
mod groups;
mod link;
mod route;

pub use builder::Builder;
pub use graph::Graph;
pub use groups::Groups;
pub use link::{Link, LinkKind, Node};
#[cfg(feature = "petgraph")]
pub use petgraph;
pub use route::Route;
