//! Navigation grids (`.aimesh_ngrid`) and the overlays that change them (`.ngrid_overlay`, `.rg_overlay`).
//!
//! None of these files has a magic number, so the caller tells them apart by extension.

mod cell;
mod grid;
mod overlay;

pub use cell::{Cell, CellFlags, Regions};
pub use grid::{Heights, NavGrid, TagGroup};
pub use overlay::{FlagOverlay, Rectangle, RegionOverlay};
