//! Lists the meshes of a `.mapgeo` file, with their materials and anything wrong with them.

use std::io::Write;

use mapwright_container::Limits;
use mapwright_container::mapgeo::{MapGeo, Meaning};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = std::fs::read(std::env::args_os().nth(1).ok_or("usage: meshes FILE.mapgeo")?)?;
    let geometry = MapGeo::parse(&bytes, &Limits::default())?;
    let mut out = std::io::stdout().lock();
    for mesh in geometry.meshes() {
        let first = geometry.attribute(&mesh, Meaning::Position).and_then(|positions| positions.get::<3>(0));
        writeln!(out, "mesh {}: {} vertices, the first at {first:?}", mesh.index, mesh.vertex_count)?;
        for submesh in mesh.submeshes() {
            writeln!(out, "  {} triangles of {:?}", submesh.index_count / 3, submesh.material)?;
        }
        for defect in geometry.defects(&mesh) {
            writeln!(out, "  at byte {}: {defect}", defect.offset)?;
        }
    }
    Ok(())
}
