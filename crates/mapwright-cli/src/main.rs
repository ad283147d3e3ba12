//! The `mapwright` program.

fn main() {}
