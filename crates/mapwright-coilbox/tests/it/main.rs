//! The reader, the play rules and challenge codes.

mod advice;
mod cache;
mod challenge;
mod codes;
mod files;
mod fixes;
mod fixture;
mod formats;
mod images;
mod links;
mod models;
mod paint;
mod parts;
mod play;
mod profiles;
mod resolved;
mod shown;
mod stages;
mod versions;
