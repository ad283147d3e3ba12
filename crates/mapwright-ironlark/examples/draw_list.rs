//! Reads the map in a folder once, and lists what an engine would hand to its physics and its renderer.
#![expect(clippy::print_stdout)]

use mapwright_ironlark::{Detail, Limits, is_collider, open_with};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = std::env::args_os().nth(1).ok_or("usage: draw_list workshop/AUTHOR/MOD")?;
    let reading = open_with(folder, Detail::Surface, &Limits::default())?;
    let scene = reading.scene.filter(|_| reading.report.is_ok()).ok_or("the map has errors")?;
    for node in &scene.nodes {
        let Some(mesh) = node.mesh else { continue };
        if is_collider(node) {
            println!("collide with {:?}: {} triangles", node.name, scene.triangles(node).count());
            continue;
        }
        for primitive in &scene[mesh].primitives {
            let material = primitive.material().map(|id| &scene[id]);
            let texture = material.and_then(|material| material.base_color_texture.as_ref());
            println!(
                "draw {:?} {} times: {} vertices, {} normals, {} UVs, {} colours, material {:?}, {} bytes of texture",
                node.name,
                node.placements().len(),
                primitive.positions().len(),
                primitive.normals().map_or(0, <[_]>::len),
                primitive.uvs().map_or(0, <[_]>::len),
                primitive.colors().map_or(0, <[_]>::len),
                material.map_or("", |material| &material.name),
                texture.map_or(0, |texture| texture.image.len()),
            );
        }
    }
    Ok(())
}
