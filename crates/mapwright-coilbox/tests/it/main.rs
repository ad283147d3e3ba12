//! The reader, the play rules and challenge codes.

mod challenge;
mod codes;
mod files;
mod fixes;
mod fixture;
mod images;
mod links;
mod models;
mod paint;
mod play;
mod resolved;
mod stages;
mod versions;
