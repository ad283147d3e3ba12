//! The canonical text and both hashes.

mod canonical;
mod digest;
mod fingerprint;
