//! Scaffolds, fixes and comparisons, held against the readers.

mod diff;
mod fix;
mod new;
mod new_inputs;
