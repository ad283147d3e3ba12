//! Scaffolds and fixes, held against the readers.

mod fix;
mod new;
