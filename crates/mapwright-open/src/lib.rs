#![doc = include_str!("../README.md")]
#![cfg_attr(
    not(all(feature = "coilbox", feature = "ironlark", feature = "league")),
    allow(unused, reason = "what the formats share is idle without some of them")
)]

mod actions;
mod check;
mod codes;
mod content;
mod disk;
mod error;
mod opened;
mod options;
mod package;
mod read;
mod recognise;
mod search;
mod summary;
mod tree;

#[cfg(all(feature = "author", feature = "render", any(feature = "coilbox", feature = "league")))]
pub use actions::convert::{Conversion, Output, Target};
pub use actions::pack::Packing;
pub use check::{AppliedFix, Failure, MapReport, Results};
pub use codes::{NESTED_MAP, codes};
pub use content::{Content, Format};
pub use disk::{Inputs, create, find, open};
pub use error::{Error, Unchecked};
#[cfg(feature = "author")]
pub use mapwright_author as author;
pub use mapwright_core::{LimitError, with_causes};
pub use mapwright_diagnostic as diagnostic;
#[cfg(feature = "render")]
pub use mapwright_render as render;
pub use mapwright_source as source;
pub use opened::Opened;
pub use options::{Limits, Options};
pub use package::{Package, Skipped};
pub use search::{Search, find_in};
pub use summary::{Summary, Table};
