//! Each kind of source, through the trait.

mod folder;
