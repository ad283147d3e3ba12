//! The crate as a caller sees it, on maps built in code.

#[cfg(feature = "archives")]
mod archives;
mod dump;
mod faults;
mod fixes;
mod fixture;
mod hostile;
mod materials;
mod mods;
mod neighbours;
mod pairs;
mod rules;
mod skins;
mod skipped;
mod text;
