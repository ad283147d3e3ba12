#![doc = include_str!("../README.md")]

mod canonical;
mod digest;
mod fingerprint;

pub use canonical::Canonical;
pub use digest::{Digest, Error, Limits};
pub use fingerprint::Fingerprint;
pub use mapwright_core::LimitError;
pub use mapwright_source as source;
