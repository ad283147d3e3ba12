//! Prints the findings, nodes and bounds of a glTF file, and optionally copies it into a plain GLB.
//!
//! `cargo run --example outline -- FOLDER NAME [OUT.glb]`
#![expect(clippy::print_stdout)]

use std::error::Error;

use mapwright_gltf::{Detail, Glb, Limits, Matrix, read};
use mapwright_source::Folder;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let (folder, name) = arguments.next().zip(arguments.next()).ok_or("give a folder and a file in it")?;
    let copy = arguments.next();
    let detail = if copy.is_some() { Detail::Surface } else { Detail::Shape };
    let reading = read(&Folder::new(folder)?, &name, detail, &Limits::default())?;

    reading.report.findings.iter().for_each(|finding| println!("{finding}"));
    reading.report.unchecked.iter().for_each(|sentence| println!("{sentence}"));
    let Some(scene) = reading.scene else { return Ok(()) };
    for node in &scene.nodes {
        println!("{:?}: {} triangles", node.name, scene.triangle_count(node));
    }
    println!("{:?}", scene.bounds(&scene.nodes));

    if let Some(path) = copy {
        let mut glb = Glb::new();
        let model = glb.add_model(&scene)?;
        glb.place_model(None, &name, Matrix::IDENTITY, model)?;
        std::fs::write(path, glb.into_bytes()?)?;
    }
    Ok(())
}
