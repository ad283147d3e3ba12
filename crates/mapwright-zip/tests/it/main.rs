//! The import's rules, packing and the store, through the public API.

mod build;
mod pack;
mod rules;
mod store;
