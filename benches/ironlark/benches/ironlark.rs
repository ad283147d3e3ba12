//! The whole check of a level of a million triangles and 100 spawn points, beside the `gltf` crate
//! importing the same file and reading its positions and indices.

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use criterion::Criterion;
use mapwright_gltf::{Glb, Matrix, Part};
use mapwright_ironlark::{Limits, open};

const SPAWNS: usize = 100;
const TRIANGLES: usize = 1_000_000;
const MOST_RATIO: f64 = 6.0;

/// Rolling ground over a square of 500 m, in `tiles` by `tiles` meshes. `name` says which are colliders.
fn write_level(folder: &Path, tiles: u32, name: fn(u32) -> &'static str) {
    let (across, down) = (1000 / tiles, 500 / tiles);
    let mut glb = Glb::new();
    for tile in 0..tiles * tiles {
        let corner = |at: u32| {
            let x = (tile % tiles * across + at % (across + 1)) as f32 / 2.0;
            let z = (tile / tiles * down + at / (across + 1)) as f32;
            [x, (x / 9.0).sin() + (z / 7.0).cos(), z]
        };
        let positions: Vec<[f32; 3]> = (0..(across + 1) * (down + 1)).map(corner).collect();
        let cells = (0..across * down).map(|cell| cell + cell / across);
        let halves = |at: u32| [[at, at + across + 1, at + 1], [at + 1, at + across + 1, at + across + 2]];
        let triangles: Vec<[u32; 3]> = cells.flat_map(halves).collect();
        let mesh =
            glb.add_mesh("ground", &[Part::new(&positions, &triangles).with_computed_normals()]).unwrap();
        glb.add_node(None, name(tile), Matrix::IDENTITY, Some(mesh)).unwrap();
    }
    let point = |at: usize| {
        format!("{{ position = [{}.3, 4.0, {}.6], yaw = 0.0 }},\n", at % 10 * 50 + 20, at / 10 * 50 + 20)
    };
    let points: String = (0..SPAWNS).map(point).collect();
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("level.glb"), glb.into_bytes().unwrap()).unwrap();
    fs::write(folder.join("mod.toml"), "[mod]\nversion = \"1.0.0\"\n").unwrap();
    fs::write(folder.join("map.toml"), format!("[map]\ngltf = \"level.glb\"\nspawn_points = [\n{points}]\n"))
        .unwrap();
}

fn check(folder: &Path) {
    let map = open(folder, &Limits::default()).unwrap().map.unwrap();
    let solid: u64 = map.colliders.iter().map(|collider| collider.triangles).sum();
    assert_eq!((solid + map.visual_triangles, map.spawn_points.len()), (TRIANGLES as u64, SPAWNS));
    assert!(map.spawn_points[0].ground_below.is_some() && map.reachable_area.unwrap() > 120_000.0);
    assert_eq!(map.cell_size, Some(0.15));
}

fn import(folder: &Path) {
    let (document, buffers, _) = gltf::import(folder.join("level.glb")).unwrap();
    let mut corners = 0;
    for primitive in document.meshes().flat_map(|mesh| mesh.primitives()) {
        let reader = primitive.reader(|buffer| Some(&buffers[buffer.index()]));
        black_box(reader.read_positions().unwrap().collect::<Vec<_>>());
        corners += black_box(reader.read_indices().unwrap().into_u32().collect::<Vec<_>>()).len();
    }
    assert_eq!(corners, 3 * TRIANGLES);
}

/// The median times of the two, taken in turns so that both meet the same noise.
fn medians(folder: &Path) -> [Duration; 2] {
    let time = |run: fn(&Path)| {
        let start = Instant::now();
        run(folder);
        start.elapsed()
    };
    let rounds: Vec<[Duration; 2]> = (0..21).map(|_| [time(check), time(import)]).collect();
    [0, 1].map(|side| {
        let mut times: Vec<Duration> = rounds.iter().map(|round| round[side]).collect();
        times.sort();
        times[times.len() / 2]
    })
}

fn main() {
    let quick = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(500));
    let mut criterion = quick.measurement_time(Duration::from_secs(3)).configure_from_args();
    let root = tempfile::tempdir().unwrap();
    let mut compare = |level: &str, tiles, name| {
        let folder = root.path().join("workshop/bench").join(level);
        write_level(&folder, tiles, name);
        criterion.bench_function(&format!("{level}/mapwright"), |bencher| bencher.iter(|| check(&folder)));
        criterion.bench_function(&format!("{level}/gltf"), |bencher| bencher.iter(|| import(&folder)));
        let [ours, theirs] = medians(&folder);
        let ratio = ours.div_duration_f64(theirs);
        println!(
            "{level}: {ours:.1?} against {theirs:.1?}, a ratio of {ratio:.2} (the aim is under {MOST_RATIO})\n"
        );
    };
    compare("one-collider", 1, |_| "col_ground");
    compare("hundred-tiles", 10, |tile| if tile % 2 == 0 { "col_ground" } else { "ground" });
    let sample = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../docs/samples/ironlark/workshop/mapwright/lantern-isle");
    criterion.bench_function("sample/mapwright", |bencher| {
        bencher.iter(|| open(&sample, &Limits::default()).unwrap())
    });
    criterion.final_summary();
}
