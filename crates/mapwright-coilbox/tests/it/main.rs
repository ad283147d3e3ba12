//! The reader and the play rules.

mod codes;
mod files;
mod fixture;
mod images;
mod play;
mod resolved;
mod stages;
