//! The whole path, from files in memory.

mod actions;
mod maps;
mod search;
