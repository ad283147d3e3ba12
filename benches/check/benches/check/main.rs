//! What the whole `mapwright check` process costs: for many maps, and as one map grows tenfold.
//!
//! It runs the program that `cargo build --release` left in the checkout, or the one that `MAPWRIGHT` names.

mod inputs;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const CHECKOUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const MAPS: u32 = 1000;
const RUNS: usize = 5;

struct Cost {
    cpu: Duration,
    wall: Duration,
    peak_bytes: u64,
}

fn main() -> Result {
    // A child's peak memory starts from its parent's, so inputs are made by a process of their own.
    if let [_, flag, index, count, to] = &std::env::args().collect::<Vec<_>>()[..]
        && flag == "--write"
    {
        return (inputs::ALL[index.parse::<usize>()?].write)(Path::new(to), count.parse()?);
    }
    many_maps()?;
    growth()
}

fn many_maps() -> Result {
    for sample in ["coilbox", "ironlark/workshop/mapwright/lantern-isle"] {
        let scratch = tempfile::tempdir()?;
        for number in 0..MAPS {
            let copy = scratch.path().join(format!("workshop/author/map-{number}"));
            copy_folder(&Path::new(CHECKOUT).join("docs/samples").join(sample), &copy)?;
        }
        let Cost { cpu, wall, peak_bytes } = check(scratch.path(), true)?;
        println!(
            "{MAPS} of {sample}: {:.2?} of CPU each, {wall:.2?} in all, {} MB",
            cpu / MAPS,
            peak_bytes >> 20
        );
    }
    Ok(())
}

fn growth() -> Result {
    println!(
        "\n| What grows | From | CPU | Memory | CPU at ten times | Memory at ten times |\n|---|---|---|---|---|---|"
    );
    for (index, input) in inputs::ALL.iter().enumerate() {
        let cost = |count: usize| -> Result<Cost> {
            let scratch = tempfile::tempdir()?;
            let arguments = ["--write", &index.to_string(), &count.to_string()];
            Command::new(std::env::current_exe()?).args(arguments).arg(scratch.path()).status()?;
            check(scratch.path(), input.passes)
        };
        let (small, large) = (cost(input.count)?, cost(input.count * 10)?);
        let (time, memory) =
            (large.cpu.div_duration_f64(small.cpu), large.peak_bytes as f64 / small.peak_bytes as f64);
        let (name, count, megabytes) = (input.name, input.count, small.peak_bytes >> 20);
        println!("| {name} | {count} | {:.0?} | {megabytes} MB | {time:.1} × | {memory:.1} × |", small.cpu);
    }
    Ok(())
}

/// The cheapest of several runs, each of which must give the verdict expected.
fn check(path: &Path, passes: bool) -> Result<Cost> {
    let program: PathBuf = std::env::var_os("MAPWRIGHT")
        .map_or_else(|| Path::new(CHECKOUT).join("target/release/mapwright"), PathBuf::from);
    let run = |_| -> Result<Cost> {
        let start = Instant::now();
        let mut command = Command::new(&program);
        command.args(["check", "--format", "json"]).arg(path).stdout(Stdio::null());
        let child = command.spawn().map_err(|cause| format!("{}: {cause}", program.display()))?;
        let used = child.wait4()?;
        if used.status.code() != Some(if passes { 0 } else { 1 }) {
            return Err(format!("check ended with {}", used.status).into());
        }
        Ok(Cost {
            cpu: used.rusage.utime + used.rusage.stime,
            wall: start.elapsed(),
            peak_bytes: used.rusage.maxrss,
        })
    };
    let costs = (0..RUNS).map(run).collect::<Result<Vec<Cost>>>()?;
    Ok(costs.into_iter().min_by_key(|cost| cost.cpu).ok_or("no run")?)
}

fn copy_folder(from: &Path, to: &Path) -> Result {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()))?;
        } else {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}
