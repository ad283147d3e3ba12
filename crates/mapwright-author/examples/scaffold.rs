//! Makes a Coilbox map of a painted image.

#![allow(clippy::print_stdout, reason = "this is a program")]

use mapwright_author::{new, write_new};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, image, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: scaffold IMAGE FOLDER".into());
    };
    let scaffold =
        new::coilbox_from(&std::fs::read(image)?, &new::Options::new("Sketch"), &Default::default())?;
    write_new(&scaffold.files, folder)?;
    println!("{}", scaffold.notes.join("\n"));
    Ok(())
}
