//! JSON as JavaScript reads it, with the place of every value.
//!
//! serde_json checks the whole text once, without recursion. After that a [`Node`] is only a slice of
//! the text, opened one level at a time, so whatever no rule looks into costs nothing however deep it is.

mod advice;
mod edit;
pub(crate) mod encoding;
mod input;
mod node;
mod object;
mod patch;
mod path;
pub(crate) mod syntax;
mod tidy;
mod tree;
mod value;

pub(crate) use advice::Note;
pub(crate) use edit::Member;
pub(crate) use input::Input;
pub(crate) use node::Node;
pub(crate) use object::Object;
pub(crate) use patch::Patch;
pub(crate) use path::Path;
pub(crate) use tidy::{inline, tidy};
pub use tree::{JsonNode, JsonTree};
pub use value::Json;
