use bytesize::ByteSize;
use mapwright_diagnostic::count;
use mapwright_league::{Map, Reading, known_name};

use super::{Summary, point};

pub(super) fn map(page: &mut Summary, reading: &Reading, map: &Map, digest: String) {
    let mut fields = vec![("digest", digest)];
    if let Some(geometry) = reading.geometry() {
        let triangles: u64 = geometry.meshes().map(|mesh| u64::from(mesh.index_count) / 3).sum();
        let meshes = count(geometry.meshes().len(), "mesh");
        fields.push(("geometry", format!("version {}, {meshes}, {triangles} triangles", geometry.version())));
    }
    if let Some(container) = &map.container {
        let classes = container.components.entries.iter().flatten().map(|entry| entry.class);
        let components: Vec<String> =
            classes.map(|class| known_name(class).map_or_else(|| class.to_string(), String::from)).collect();
        let placed = format!(
            "{} in {}",
            count(container.placeables.len(), "object"),
            count(container.chunks.len(), "chunk")
        );
        fields.extend([
            ("bounds", format!("{} to {}", point(container.bounds.min), point(container.bounds.max))),
            ("materials", map.materials.len().to_string()),
            ("components", components.join(", ")),
            ("placed", placed),
        ]);
    }
    if let Some(grid) = reading.nav_grid() {
        fields.push((
            "navigation",
            format!("{} by {} cells of {} units", grid.width, grid.height, grid.cell_size),
        ));
    }
    page.overview(
        format_args!("{} (League map)", reading.report.id.as_deref().unwrap_or("No container")),
        fields,
    );
    let files =
        reading.files().iter().map(|file| [file.name.clone(), ByteSize(file.bytes.len() as u64).to_string()]);
    page.section("Files", None, files);
    let skins = map.skins.iter().map(|skin| [skin.name.clone(), skin.container.to_string()]);
    page.section("Skins", Some(["name", "container"]), skins);
}
