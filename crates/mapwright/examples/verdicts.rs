//! Prints one line for each map below a path.

#![allow(clippy::print_stdout, reason = "this is a program")]

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("usage: verdicts PATH")?;
    let options = mapwright::Options::default();
    for package in mapwright::find(path)?.packages {
        for line in
            package.read(&options, |map| format!("{}: {}", map.path().display(), map.report().is_ok()))
        {
            println!("{}", line?);
        }
    }
    Ok(())
}
