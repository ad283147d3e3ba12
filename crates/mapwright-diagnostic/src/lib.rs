#![doc = include_str!("../README.md")]

mod code;
mod finding;
mod fix;
mod group;
#[cfg(feature = "serde")]
mod json;
mod overflow;
mod place;
mod report;
mod tally;
mod text;
mod value;
mod windows;
mod wording;

pub use code::{Code, Severity};
pub use finding::{Checked, Finding, Related};
pub use fix::{Edit, Fix, apply_edits};
pub use group::{Group, by_cause};
pub use overflow::Overflow;
pub use place::{Place, Position, Span};
pub use report::Report;
pub use tally::Tally;
pub use text::Text;
pub use value::Value;
pub use windows::{WINDOWS_NAME, windows_names};
pub use wording::{Suggester, closest, count, list, list_at_most, quote};
