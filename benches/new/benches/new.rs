//! The whole `mapwright new --from` process against `mapwright check` of its result, at 13 megapixels.
//!
//! It runs the program that `cargo build --release` left in the checkout, or the one that `MAPWRIGHT` names.
//! The images are generated, unless `NEW_FILES` lists others, separated as in `PATH`.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use mapwright_testkit::provinces::{Island, Painting, World};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const PROGRAM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/release/mapwright");
const ROUNDS: usize = 9;
const WIDTH: u32 = 4400;
const HEIGHT: u32 = 3000;

fn main() -> Result {
    println!("| Image | `check` | `new` | Ratio |\n|---|---|---|---|");
    if let Some(files) = env::var_os("NEW_FILES") {
        return env::split_paths(&files)
            .try_for_each(|file| measure(&file.to_string_lossy(), &fs::read(&file)?));
    }
    let world = |provinces| {
        World { width: WIDTH, height: HEIGHT, provinces, roughness: 3.0, sea: 0 }.paint().to_png()
    };
    measure("50 provinces", &world(50))?;
    measure("3,000 provinces", &world(3000))?;
    measure("12 islands on an opaque sea", &Painting::new(WIDTH, HEIGHT, islands).to_png())?;
    let (white, ink) = ([255; 4], Some(([0, 0, 0, 255], 4.0)));
    let outlined = Island { sea: white, ink, smooth: true, ..Island::new([20, 13], 198, 1) };
    measure("260 provinces, smooth and outlined", &outlined.to_png(&outlined.pixels()))?;
    let line_art = Island { paper: Some(white), ..outlined };
    measure("The same as line art", &line_art.to_png(&line_art.pixels()))
}

/// Discs of four provinces each, which need crossings.
fn islands(x: u32, y: u32) -> [u8; 3] {
    let (across, down) = ((x % 1100).abs_diff(550), (y % 1000).abs_diff(500));
    if across * across + down * down > 430 * 430 {
        return [0x20, 0x40, 0x60];
    }
    [(60 + x / 550 * 25) as u8, (70 + y / 500 * 35) as u8, (60 + (x / 550 + y / 500) % 2 * 120) as u8]
}

/// The two take turns, and the best of each counts.
fn measure(name: &str, image: &[u8]) -> Result {
    let (mut new, mut check) = (Duration::MAX, Duration::MAX);
    for _ in 0..ROUNDS {
        let scratch = tempfile::tempdir()?;
        fs::write(scratch.path().join("image"), image)?;
        new = new.min(run(scratch.path(), &["new", "coilbox", "map", "--from", "image"])?);
        check = check.min(run(scratch.path(), &["check", "map"])?);
    }
    println!("| {name} | {check:.0?} | {new:.0?} | {:.1} |", new.div_duration_f64(check));
    Ok(())
}

fn run(folder: &Path, arguments: &[&str]) -> Result<Duration> {
    let program = std::path::absolute(env::var_os("MAPWRIGHT").unwrap_or_else(|| PROGRAM.into()))?;
    let start = Instant::now();
    let status = Command::new(&program).args(arguments).current_dir(folder).stdout(Stdio::null()).status();
    match status.map_err(|cause| format!("{}: {cause}", program.display()))? {
        status if status.success() => Ok(start.elapsed()),
        status => Err(format!("{} ended with {status}", arguments[0]).into()),
    }
}
