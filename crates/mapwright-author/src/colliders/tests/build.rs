//! Levels that are built in code, and what a body can do on their colliders.

use glam::{DAffine3, DVec3, dvec3};
use mapwright_gltf::{Detail, Glb, Material, Matrix, MeshId, Part, Scene};
use mapwright_ironlark::is_collider;
use mapwright_ironlark::walk::{self, Body, Ground};
use mapwright_manifest::ironlark::{MapManifest, SpawnPoint};
use mapwright_source::Memory;

use crate::colliders::geometry::Aabb;
use crate::colliders::mesh::Mesh;
use crate::colliders::surface::Surface;
use crate::colliders::{Collider, Fitted, fit};

pub(super) fn block(min: [f64; 3], max: [f64; 3]) -> Mesh {
    Mesh::cuboid(&Aabb { min: min.into(), max: max.into() })
}

/// A level square around the origin.
pub(super) fn floor(reach: f64) -> Mesh {
    terrain(reach, 1, |_, _| 0.0)
}

pub(super) fn terrain(reach: f64, cells: u32, height: impl Fn(f64, f64) -> f64) -> Mesh {
    let (row, along) = (cells + 1, |step: u32| reach * (2.0 * f64::from(step) / f64::from(cells) - 1.0));
    let point = |at: u32| dvec3(along(at % row), height(along(at % row), along(at / row)), along(at / row));
    let halves = |at: u32| [[at, at + row, at + 1], [at + 1, at + row, at + row + 1]];
    let triangles = (0..cells * cells).flat_map(|cell| halves(cell + cell / cells)).collect();
    Mesh { points: (0..row * row).map(point).collect(), triangles }
}

/// A body of revolution about the vertical, from pairs of radius and height, the lowest first.
pub(super) fn lathe(profile: &[[f64; 2]], sides: u32) -> Mesh {
    let point = |[radius, y]: [f64; 2], side: u32| {
        let (sin, cos) = libm::sincos(std::f64::consts::TAU * f64::from(side) / f64::from(sides));
        dvec3(radius * sin, y, radius * cos)
    };
    let quad = |ring: &[[f64; 2]], it| {
        Mesh::quad([(0, it), (0, it + 1), (1, it + 1), (1, it)].map(|(at, it)| point(ring[at], it)))
    };
    Mesh::joined(
        &profile.windows(2).flat_map(|ring| (0..sides).map(move |side| quad(ring, side))).collect::<Vec<_>>(),
    )
}

/// The skin of those unit cells of a lattice that are solid, as a boolean cut leaves it: in one piece.
pub(super) fn carved(cuts: [&[f64]; 3], is_solid: impl Fn([usize; 3]) -> bool) -> Mesh {
    let counts = cuts.map(|cuts| cuts.len() - 1);
    let is_solid = |cell: [usize; 3]| (0..3).all(|axis| cell[axis] < counts[axis]) && is_solid(cell);
    let cells = (0..counts.iter().product())
        .map(|it: usize| [it % counts[0], it / counts[0] % counts[1], it / counts[0] / counts[1]]);
    let mut sides = Vec::new();
    for cell in cells.filter(|&cell| is_solid(cell)) {
        let [min, max] = [0, 1].map(|end| DVec3::from([0, 1, 2].map(|axis| cuts[axis][cell[axis] + end])));
        for (axis, is_high) in (0..6).map(|side| (side / 2, side % 2 == 1)) {
            let mut next = cell;
            next[axis] = next[axis].wrapping_add_signed(if is_high { 1 } else { -1 });
            sides.extend((!is_solid(next)).then(|| Mesh::side(&Aabb { min, max }, axis, is_high)));
        }
    }
    Mesh::joined(&sides)
}

/// Steps that rise along x from the origin, each a block from the floor up.
pub(super) fn steps(count: u32, rise: f64, run: f64, width: f64) -> Vec<Mesh> {
    let step =
        |it: f64| block([it * run, 0.0, -width / 2.0], [(it + 1.0) * run, (it + 1.0) * rise, width / 2.0]);
    (0..count).map(f64::from).map(step).collect()
}

pub(super) fn at(x: f64, y: f64, z: f64) -> DAffine3 {
    DAffine3::from_translation(dvec3(x, y, z))
}

#[derive(Default)]
pub(super) struct Drawn(Glb);

impl Drawn {
    pub(super) fn mesh(&mut self, mesh: &Mesh, material: Option<Material>) -> MeshId {
        let positions = mesh.positions_from(DVec3::ZERO);
        let mut part = Part::new(&positions, &mesh.triangles).with_computed_normals();
        if let Some(material) = material {
            part = part.with_material(self.0.add_material(&material).unwrap());
        }
        self.0.add_mesh("", &[part]).unwrap()
    }

    pub(super) fn place(&mut self, name: &str, mesh: MeshId, place: DAffine3) {
        let matrix = Matrix { axes: place.matrix3.to_cols_array_2d(), translation: place.translation.into() };
        self.0.add_node(None, name, matrix, Some(mesh)).unwrap();
    }

    pub(super) fn with(self, name: &str, mesh: &Mesh) -> Self {
        self.with_all(name, [mesh], DAffine3::IDENTITY)
    }

    /// An object for each mesh.
    pub(super) fn with_all<'a>(
        mut self,
        name: &str,
        meshes: impl IntoIterator<Item = &'a Mesh>,
        place: DAffine3,
    ) -> Self {
        for mesh in meshes {
            let mesh = self.mesh(mesh, None);
            self.place(name, mesh, place);
        }
        self
    }

    pub(super) fn fitted(self) -> Solid {
        self.fitted_after(|_| ())
    }

    /// `edit` gives the scene what the writer cannot.
    pub(super) fn fitted_after(self, edit: impl FnOnce(&mut Scene)) -> Solid {
        let mut scene = scene(self.0.clone());
        edit(&mut scene);
        let Fitted { colliders, notes } =
            fit(&scene, &|it| !is_collider(it), &is_collider, &Body::default()).unwrap();
        let place = |it: &Collider| Mesh {
            points: it.positions.iter().map(|point| it.matrix.point(point.map(f64::from)).into()).collect(),
            triangles: it.triangles.clone(),
        };
        Solid {
            meshes: colliders.iter().map(place).collect(),
            colliders,
            notes: notes.join("\n"),
            drawn: self.0,
        }
    }
}

fn scene(glb: Glb) -> Scene {
    let file = Memory::new().with("a.glb", glb.into_bytes().unwrap());
    mapwright_gltf::read(&file, "a.glb", Detail::Shape, &Default::default()).unwrap().scene.unwrap()
}

pub(super) struct Solid {
    pub colliders: Vec<Collider>,
    pub notes: String,
    meshes: Vec<Mesh>,
    drawn: Glb,
}

impl Solid {
    /// The triangles of each collider whose name starts so.
    pub(super) fn counts(&self, name: &str) -> Vec<usize> {
        self.colliders.iter().filter(|it| it.name.starts_with(name)).map(|it| it.triangles.len()).collect()
    }

    pub(super) fn height_below(&self, point: [f64; 3]) -> Option<f64> {
        let point = DVec3::from(point);
        Some(Surface::new(&self.meshes).cast(point, point - DVec3::Y * 100.0, |_| true)?.0.y)
    }

    /// Whether the body walks from the ground below one point to that below another, and back.
    pub(super) fn joins(&self, from: impl Into<DVec3>, to: impl Into<DVec3>) -> bool {
        let all = Mesh::joined(&self.meshes);
        let positions = all.positions_from(DVec3::ZERO);
        let ground = Ground::new(
            &[walk::Mesh::new(&positions, &all.triangles)],
            &Body::default(),
            &Default::default(),
        )
        .unwrap();
        let region = |point: DVec3| {
            let spot = ground.landing(point.into()).expect("ground");
            assert!(point.y - spot.position[1] < 1.1, "a fall from {point}");
            spot.region
        };
        region(from.into()) == region(to.into())
    }

    /// What Ironlark's check says of the level with its colliders.
    pub(super) fn findings(&self, spawn: [f64; 3]) -> Vec<String> {
        let mut glb = self.drawn.clone();
        for Collider { name, positions, triangles, matrix } in &self.colliders {
            let mesh =
                glb.add_mesh(name, &[Part::new(positions, triangles).with_computed_normals()]).unwrap();
            glb.add_node(None, name, *matrix, Some(mesh)).unwrap();
        }
        let mut map = MapManifest::new("a.glb");
        map.spawn_points = vec![SpawnPoint { position: spawn, yaw: 0.0 }];
        let files = (Memory::new().with("mod.toml", "[mod]\nversion = '1.0.0'\n"))
            .with("map.toml", map.to_toml())
            .with("a.glb", glb.into_bytes().unwrap());
        let reading = mapwright_ironlark::read(&files, &["workshop", "a", "b"], &Default::default()).unwrap();
        reading.report.findings.into_iter().map(|finding| finding.message).collect()
    }
}
