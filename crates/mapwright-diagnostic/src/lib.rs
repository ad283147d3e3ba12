#![doc = include_str!("../README.md")]

mod code;
mod finding;
mod fix;
#[cfg(feature = "serde")]
mod json;
mod place;
mod report;
mod text;
mod value;
mod wording;

pub use code::{Code, Severity};
pub use finding::{Checked, Finding, Related};
pub use fix::{Edit, Fix, apply_edits};
pub use place::{Place, Position, Span};
pub use report::Report;
pub use text::Text;
pub use value::Value;
pub use wording::{Suggester, closest, count, list, quote};
