//! Game archives and the library, through the public API.
#![cfg(feature = "library")]

mod build;
mod codes;
mod fixes;
mod games;
mod imports;
mod listing;
mod models;
mod modinfo;
