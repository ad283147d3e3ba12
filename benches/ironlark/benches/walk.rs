//! The ground and its regions, beside `rerecast` taking the same triangles as far as its walkable spans.

use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

use glam::{DVec3, UVec3};
use mapwright_ironlark::walk::{Body, Ground, Limits, Mesh};
use mapwright_ironlark::{is_collider, open};
use rerecast::{AreaType, HeightfieldBuilder, TriMesh};

const CELL: f32 = 0.15;
const CELL_HEIGHT: f32 = 0.05;

type Triangles = (Vec<[f32; 3]>, Vec<[u32; 3]>);

fn sample() -> Triangles {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../docs/samples/ironlark/workshop/mapwright/lantern-isle");
    let scene = open(path, &Default::default()).unwrap().scene.unwrap();
    let corners =
        scene.nodes.iter().filter(|node| is_collider(node)).flat_map(|node| scene.triangles(node)).flatten();
    let positions: Vec<_> = corners.map(|corner| DVec3::from(corner).as_vec3().into()).collect();
    let triangles = (0..positions.len() as u32).step_by(3).map(|at| [at, at + 1, at + 2]).collect();
    (positions, triangles)
}

/// Rolling ground with a vertex at each metre.
fn hills(side: u32) -> Triangles {
    let row = side + 1;
    let point = |[x, z]: [f32; 2]| [x, (x / 9.0).sin() + (z / 7.0).cos(), z];
    let halves = |at: u32| [[at, at + row, at + 1], [at + 1, at + row, at + row + 1]];
    let positions = (0..row * row).map(|at| point([(at % row) as f32, (at / row) as f32])).collect();
    (positions, (0..side * side).flat_map(|cell| halves(cell + cell / side)).collect())
}

fn ours((positions, triangles): &Triangles) {
    let ground =
        Ground::new(&[Mesh::new(positions, triangles)], &Body::default(), &Limits::default()).unwrap();
    assert!(ground.area() > 4000.0 && ground.cell_size() as f32 == CELL);
}

fn theirs((positions, triangles): &Triangles) {
    let body = Body::default();
    let mut mesh = TriMesh {
        vertices: positions.iter().map(|&position| position.into()).collect(),
        indices: triangles.iter().copied().map(UVec3::from).collect(),
        area_types: vec![AreaType::NOT_WALKABLE; triangles.len()],
    };
    mesh.mark_walkable_triangles(body.slope.to_radians() as f32);
    let builder =
        HeightfieldBuilder { aabb: mesh.compute_aabb().unwrap(), cell_size: CELL, cell_height: CELL_HEIGHT };
    let [height, step] = [body.height, body.step].map(|metres| (metres as f32 / CELL_HEIGHT).round() as u16);
    let mut field = builder.build().unwrap();
    field.populate_from_trimesh(mesh, height, step).unwrap();
    let mut spans = field.into_compact(height, step).unwrap();
    spans.erode_walkable_area((body.radius as f32 / CELL).round() as u16);
    black_box(spans);
}

fn main() {
    for (name, level) in [("sample", sample()), ("hills of 250 m", hills(250))] {
        let time = |run: fn(&Triangles)| {
            let start = Instant::now();
            run(&level);
            start.elapsed()
        };
        let rounds: Vec<[Duration; 2]> = (0..7).map(|_| [time(ours), time(theirs)]).collect();
        let [ours, theirs] = [0, 1].map(|side| rounds.iter().map(|round| round[side]).min().unwrap());
        println!(
            "{name}: {ours:.1?} against {theirs:.1?}, {:.1} times as fast",
            theirs.div_duration_f64(ours)
        );
    }
}
