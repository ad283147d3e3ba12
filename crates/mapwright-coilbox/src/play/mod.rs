//! What the game makes of a map once it is accepted: the ground, the models on it, the stops of a
//! Warpath run, and how hard each fight is.
//!
//! ```
//! use mapwright_coilbox::play::{Level, Run, Threat, Tier};
//!
//! let tier = Tier::at(3, 4);
//! assert_eq!(tier.get(), 4);
//! assert_eq!(Level::in_warpath(Run::new(4, 0), tier), Level::Hard);
//! assert_eq!(Level::in_conquest(Threat::new(0), 3), Level::Easy);
//! ```

mod difficulty;
mod placement;
mod skirmish;
mod summary;
mod warpath;

pub use difficulty::{Level, Run, Threat, Tier};
pub use placement::Placement;
pub use skirmish::{Fight, Skirmish};
pub use summary::Summary;
pub use warpath::{Role, Stop};

pub use crate::map::Terrain;
