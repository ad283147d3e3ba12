//! The tracer against its floor: the `png` crate decoding the same file row by row.
//!
//! `cargo bench -p bench-trace` uses generated maps, or the PNG files in `TRACE_FILES`, separated as in
//! `PATH`. With `TRACE_RATIOS_ONLY` set it prints the ratios and skips criterion's statistics. The last
//! two stages run the program that `cargo build --release` left in the checkout, or the one that `MAPWRIGHT` names.

use std::hint::black_box;
use std::io::{Cursor, sink};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs};

use criterion::Criterion;
use mapwright_testkit::provinces::{Painting, benchmark_maps};
use mapwright_trace::{Image, Limits, Options, Trace, lint};

const ROUNDS: usize = 9;
const PROGRAM: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/release/mapwright");
const COPY: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/provinces.png");

type Stage<'a> = (&'static str, &'a dyn Fn());

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    for (name, file) in maps() {
        let (limits, many, mut one) = (Limits::default(), Options::default(), Options::default());
        one.single_thread = true;
        let whole =
            |options| Trace::read(Cursor::new(&file), options, &limits).expect("the map can be traced");
        let runs = || Image::parse(&file, &limits).expect("the map can be decoded");
        let (image, trace) = (runs(), whole(&one));
        fs::write(COPY, &file).expect("the target folder is writable");
        let stages: [Stage; 9] = [
            ("floor", &|| floor(&file)),
            ("decode to runs", &|| _ = black_box(runs())),
            ("trace runs", &|| _ = black_box(Trace::new(&image, &one, &limits))),
            ("json", &|| _ = black_box(trace.write_json(sink()))),
            ("polygons", &|| _ = black_box(trace.polygons(1.0))),
            ("whole, one thread", &|| _ = black_box(whole(&one))),
            ("whole, all threads", &|| _ = black_box(whole(&many))),
            ("process", &|| process("exact")),
            ("process, coilbox", &|| process("coilbox")),
        ];
        print_ratios(&name, &stages);
        if env::var_os("TRACE_RATIOS_ONLY").is_none() {
            let mut group = criterion.benchmark_group(&name);
            for (stage, run) in stages {
                group.bench_function(stage, |bencher| bencher.iter(run));
            }
        }
    }
    if env::var_os("TRACE_FILES").is_none() {
        print_growth();
    }
}

/// What four times the pixels cost, on the images that are hardest on a tracer. Coilbox's rules are the harder.
fn print_growth() {
    type Painter = fn(u32) -> Painting;
    let painters: [(&str, Painter); 5] = [
        ("noise", |side| Painting::noise(side, side, 4)),
        ("checkerboard", |side| Painting::checkerboard(side, side)),
        ("spiral", |side| Painting::spiral(2 * side, 4)),
        ("combs", |side| Painting::combs(4 * side, side / 4)),
        ("stuck-specks", |side| Painting::stuck_specks(side, side)),
    ];
    let (limits, mut options) = (Limits::default(), Options::coilbox());
    options.single_thread = true;
    println!("at four times the pixels: trace, polygons, lint");
    for (name, paint) in painters {
        let [small, large] = [504, 1008].map(|side| {
            let image = Image::parse(&paint(side).to_png(), &limits).expect("the image can be decoded");
            let trace = Trace::new(&image, &options, &limits).expect("the image can be traced");
            best_times([
                &|| _ = black_box(Trace::new(&image, &options, &limits)),
                &|| _ = black_box(trace.polygons(1.0)),
                &|| _ = black_box(lint(&image, name, &[], &options, &limits)),
            ])
        });
        let growth: Vec<f64> =
            large.iter().zip(small).map(|(large, small)| large.div_duration_f64(small)).collect();
        println!("  {name:<20}{growth:.1?} x, to {large:.0?}");
    }
}

fn maps() -> Vec<(String, Vec<u8>)> {
    match env::var_os("TRACE_FILES") {
        Some(paths) => env::split_paths(&paths)
            .map(|path| {
                (path.display().to_string(), fs::read(path).expect("TRACE_FILES names readable files"))
            })
            .collect(),
        None => benchmark_maps().into_iter().map(|(name, map)| (name.to_owned(), map.to_png())).collect(),
    }
}

fn floor(file: &[u8]) {
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().expect("the map is a PNG");
    while let Some(row) = reader.next_row().expect("the map is valid") {
        black_box(row);
    }
}

fn process(rules: &str) {
    let mut command = Command::new(env::var_os("MAPWRIGHT").unwrap_or_else(|| PROGRAM.into()));
    let status =
        command.args(["trace", "--format", "json", "--rules", rules, COPY]).stdout(Stdio::null()).status();
    assert!(status.expect("the program has been built").success());
}

/// The works take turns, so that load hits them alike.
fn best_times<const N: usize>(works: [&dyn Fn(); N]) -> [Duration; N] {
    let mut best = [Duration::MAX; N];
    for _ in 0..ROUNDS {
        for (best, run) in best.iter_mut().zip(works) {
            let start = Instant::now();
            run();
            *best = start.elapsed().min(*best);
        }
    }
    best
}

/// The best time of each stage over that of the first.
fn print_ratios<const N: usize>(name: &str, stages: &[Stage; N]) {
    let best = best_times(stages.map(|(_, run)| run));
    println!("{name}");
    for (time, (stage, _)) in best.iter().zip(stages) {
        println!("  {stage:<20}{time:>10.1?}{:>8.2} x floor", time.div_duration_f64(best[0]));
    }
}
