//! Millrace: a small arena of three lanes and a river that floods on the second layer.

mod container;
mod geometry;
mod grid;
mod layout;
mod textures;

use mapwright_source::Memory;

const MAP_PATH: &str = "Maps/MapGeometry/Map90/Millrace";
const GRID_PATH: &str = "ASSETS/Maps/NavGrid/Map90/Millrace.aimesh_ngrid";

/// Its files, by their paths below `docs/samples/league`.
pub(super) fn files() -> crate::Result<Memory> {
    let features = layout::features();
    Ok(Memory::from_iter(textures::files())
        .with("millrace.materials.bin", container::bin().to_bytes())
        .with("millrace.mapgeo", geometry::mapgeo(&features).to_bytes())
        .with("millrace.aimesh_ngrid", grid::nav_grid(&features).to_bytes()))
}
