//! Prints the ranks of the route across a grid of three by three: `cargo run -p mapwright-graph --example route`.

use std::io::Write;

use mapwright_graph::{Builder, LinkKind};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut builder = Builder::<usize>::new(9);
    for cell in 0..9 {
        if cell % 3 < 2 {
            builder.link(cell, cell + 1, LinkKind::Border);
        }
        if cell < 6 {
            builder.link(cell, cell + 3, LinkKind::Border);
        }
    }
    builder.block(1, 2);
    let route = builder.build().route(0, 8).ok_or("the corners are not joined")?;

    let mut out = std::io::stdout();
    for (cell, rank) in route.stops() {
        writeln!(out, "cell {cell} has rank {rank}")?;
    }
    writeln!(out, "scenery: {:?}", route.scenery().collect::<Vec<_>>())?;
    Ok(())
}
