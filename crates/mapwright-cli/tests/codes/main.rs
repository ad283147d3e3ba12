//! What the user reads for every code, and what each fix does.
//!
//! A new code needs a line in one of the modules of `cases`. To write its snapshot, or to accept new wording, run
//! `INSTA_UPDATE=always cargo test --test codes` and read the diff.

mod cases;
mod finding;
mod fixes;
mod input;
mod picture;
mod program;
mod snapshots;
