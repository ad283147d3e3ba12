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
mod find_at;
#[cfg(feature = "ironlark")]
mod geometry;
mod inputs;
mod named;
mod only;
mod opened;
mod options;
mod package;
mod pick;
mod read;
mod recipe;
mod recognise;
mod search;
mod skipped;
mod summary;
#[cfg(all(feature = "coilbox", feature = "render"))]
mod tracing;
mod tree;

#[cfg(all(feature = "author", feature = "render", any(feature = "coilbox", feature = "league")))]
pub use actions::convert::{Conversion, Output, Target};
#[cfg(feature = "league")]
pub use actions::file::FileTarget;
pub use actions::pack::Packing;
pub use check::{AppliedFix, Failure, MapReport, Results};
pub use codes::{NESTED_MAP, codes};
pub use content::{Content, Format};
#[cfg(all(feature = "author", feature = "ironlark"))]
pub use disk::Playable;
#[cfg(feature = "watch")]
pub use disk::Watch;
#[cfg(feature = "coilbox")]
pub use disk::instead_of_import;
#[cfg(all(feature = "author", feature = "league"))]
pub use disk::{Extractable, GameMaps, ModPacking, PackedMod, Project, WholeMod};
pub use disk::{Origin, create, create_unchecked, find, open};
pub use error::{Error, Unchecked};
pub use find_at::find_at;
pub use inputs::Inputs;
#[cfg(feature = "author")]
pub use mapwright_author as author;
pub use mapwright_core::{LimitError, with_causes};
pub use mapwright_diagnostic as diagnostic;
#[cfg(feature = "render")]
pub use mapwright_render as render;
pub use mapwright_source as source;
pub use opened::Opened;
pub use options::{Limits, Options};
pub use package::Package;
pub use search::{Search, find_in};
pub use skipped::Skipped;
pub use summary::{Summary, Table};
#[cfg(all(feature = "coilbox", feature = "render"))]
pub use tracing::Tracing;
