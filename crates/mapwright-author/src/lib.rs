#![doc = include_str!("../README.md")]
#![cfg_attr(
    not(all(feature = "coilbox", feature = "ironlark", feature = "league")),
    allow(dead_code, reason = "the formats share helpers, and none uses them all")
)]

#[cfg(feature = "coilbox")]
pub mod change;
#[cfg(feature = "ironlark")]
mod colliders;
#[cfg(any(feature = "coilbox", feature = "league"))]
pub mod convert;
#[cfg(any(feature = "coilbox", feature = "ironlark", feature = "league"))]
pub mod diff;
pub mod fix;
#[cfg(feature = "ironlark")]
pub mod level_change;
#[cfg(any(feature = "coilbox", feature = "ironlark"))]
pub mod new;
#[cfg(feature = "league")]
pub mod project;
#[cfg(feature = "coilbox")]
pub mod sync;

pub use mapwright_source::write::{Error as WriteError, new_files as write_new};
