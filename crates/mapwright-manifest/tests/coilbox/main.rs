//! Coilbox's JSON files.

mod builder;
mod fixes;
mod fixtures;
mod limits;
mod manifest;
mod round_trip;
mod scenario;
mod schema;
mod settings;
mod syntax;
mod warnings;
mod write;
