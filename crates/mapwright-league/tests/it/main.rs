//! The crate as a caller sees it, on maps built in code.

#[cfg(feature = "archives")]
mod archives;
mod boxes;
mod dump;
mod faults;
mod fixes;
mod fixture;
mod hostile;
mod install;
mod layers;
mod materials;
mod mods;
mod neighbours;
mod over_game;
mod pairs;
mod rules;
mod skins;
mod skipped;
mod text;
mod textures;
