//! Changes to `map.toml`, held against its text and against the check.

mod landing;
mod layout;
mod refusals;

use mapwright_author::fix::Fixed;
use mapwright_author::level_change::{self, Change, Error};
use mapwright_gltf::{Glb, Matrix, Part};
use mapwright_ironlark::{Limits, Reading, read};
use mapwright_source::Memory;
use serde_json::Value;

/// A name, and the least and the greatest corner of a box.
type Block = (&'static str, [f64; 3], [f64; 3]);

const FLOOR: Block = ("col_floor", [-20.0, -1.0, -20.0], [20.0, 0.0, 20.0]);
const BARE: &str = "[map]\ngltf = 'a.glb'\n";

fn glb_of(blocks: &[Block]) -> Glb {
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3]];
    let corners: Vec<_> = (0..8_u8).map(|bits| [0, 1, 2].map(|axis| f32::from(bits >> axis & 1))).collect();
    let triangles: Vec<_> = faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    let mut glb = Glb::new();
    let cube = glb.add_mesh("Cube", &[Part::new(&corners, &triangles)]).unwrap();
    for &(name, min, max) in blocks {
        let matrix = Matrix::from_translation(min) * Matrix::from_scale([0, 1, 2].map(|i| max[i] - min[i]));
        glb.add_node(None, name, matrix, Some(cube)).unwrap();
    }
    glb
}

/// A level, read once with one `map.toml` and then changed under any.
struct Level {
    files: Memory,
    reading: Reading,
}

impl Level {
    fn new(glb: Glb) -> Self {
        let files = Memory::new().with("map.toml", BARE).with("a.glb", glb.into_bytes().unwrap());
        Self { reading: read(&files, &[], &Limits::default()).unwrap(), files }
    }

    fn of(blocks: &[Block]) -> Self {
        Self::new(glb_of(blocks))
    }

    fn apply(&self, text: &str, changes: Value) -> Result<Fixed, Error> {
        let changes: Vec<Change> = serde_json::from_value(changes).unwrap();
        level_change::apply(
            &Memory::new().with("map.toml", text),
            &self.reading,
            &changes,
            &Limits::default(),
        )
    }

    fn changed(&self, text: &str, changes: Value) -> String {
        let fixed = self.apply(text, changes).unwrap_or_else(|error| panic!("{error}:\n{text}"));
        String::from_utf8(fixed.files.get("map.toml").unwrap_or(text.as_bytes()).to_vec()).unwrap()
    }
}
