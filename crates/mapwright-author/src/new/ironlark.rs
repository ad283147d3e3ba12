use mapwright_gltf::{Glb, Material, Matrix, Part, WriteError};
use mapwright_manifest::ironlark::{MapManifest, ModManifest, SpawnPoint, Version};
use mapwright_source::Memory;

use super::{Error, Options, Scaffold, names};

pub(super) const LEVEL: &str = "level.glb";

const PREAMBLE: &str = "\
# The game refuses this file over any key that it does not know.
# Positions are in metres, with y up: Blender's (x, y, z) is (x, z, -y) here.
# A yaw of 0 faces -z, and 90 faces -x.
";

const GRASS: [f32; 4] = [0.18, 0.35, 0.12, 1.0];
const STONE: [f32; 4] = [0.42, 0.4, 0.36, 1.0];
const WOOD: [f32; 4] = [0.45, 0.26, 0.1, 1.0];

/// A box: its name, colour, middle and size.
type Block = (&'static str, [f32; 4], [f64; 3], [f64; 3]);

const BLOCKS: [Block; 7] = [
    ("ground", GRASS, [0.0, -0.5, 0.0], [40.0, 1.0, 40.0]),
    ("wall_north", STONE, [0.0, 1.0, -19.5], [40.0, 2.0, 1.0]),
    ("wall_south", STONE, [0.0, 1.0, 19.5], [40.0, 2.0, 1.0]),
    ("wall_west", STONE, [-19.5, 1.0, 0.0], [1.0, 2.0, 38.0]),
    ("wall_east", STONE, [19.5, 1.0, 0.0], [1.0, 2.0, 38.0]),
    ("crate", WOOD, [-6.0, 1.0, 2.0], [2.0, 2.0, 2.0]),
    ("platform", STONE, [7.0, 0.125, -3.0], [6.0, 0.25, 6.0]),
];

/// A small Ironlark mod: a walled yard with two spawn points, in which each object has a `col_` twin.
pub fn ironlark(options: &Options) -> Result<Scaffold, Error> {
    let mut map = MapManifest::new(LEVEL);
    map.spawn_points = vec![
        SpawnPoint { position: [0.0, 2.0, 12.0], yaw: 0.0 },
        SpawnPoint { position: [0.0, 2.0, -12.0], yaw: 180.0 },
    ];
    map.environment.sun_direction = [-0.5, -0.7, 0.3];
    let mut files = Memory::new().with(LEVEL, level()?);
    manifests(&mut files, &map, options);
    let note =
        format!("import {LEVEL} into Blender and export over it; objects named col_… are solid and unseen");
    Ok(Scaffold { files, notes: vec![note], report: None })
}

/// Puts both manifests among the files.
pub(super) fn manifests(files: &mut Memory, map: &MapManifest, options: &Options) {
    let mut about = ModManifest::new(Version::new(0, 1, 0));
    about.description = Some(names::title(&options.name));
    files.insert(ModManifest::FILE, about.to_toml());
    files.insert(MapManifest::FILE, format!("{PREAMBLE}{}", map.to_toml()));
}

fn level() -> Result<Vec<u8>, WriteError> {
    let (positions, triangles) = unit_cube();
    let cube = || Part::new(&positions, &triangles).with_computed_normals();
    let mut glb = Glb::new();
    let solid = glb.add_mesh("solid", &[cube()])?;
    for (name, color, middle, size) in BLOCKS {
        let material = glb.add_material(&Material::new(name, color))?;
        let seen = glb.add_mesh(name, &[cube().with_material(material)])?;
        let matrix = Matrix::from_translation(middle) * Matrix::from_scale(size);
        glb.add_node(None, name, matrix, Some(seen))?;
        glb.add_node(None, &format!("col_{name}"), matrix, Some(solid))?;
    }
    glb.into_bytes()
}

/// Each face has corners of its own, so that it is shaded flat.
pub(super) fn unit_cube() -> (Vec<[f32; 3]>, Vec<[u32; 3]>) {
    let (mut positions, mut triangles) = (Vec::new(), Vec::new());
    for (axis, side) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
        let first = positions.len() as u32;
        for [across, up] in [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]] {
            let mut corner = [0.5 * side, across * side, up];
            corner.rotate_right(axis);
            positions.push(corner);
        }
        triangles.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }
    (positions, triangles)
}
