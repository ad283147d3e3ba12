//! Coilbox's JSON files.

mod fixtures;
mod limits;
mod manifest;
mod scenario;
mod schema;
mod settings;
mod syntax;
mod warnings;
mod write;
