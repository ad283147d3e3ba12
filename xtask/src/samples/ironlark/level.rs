//! The geometry. Each thing is a visual object and, if it is solid, a plainer `col_` object beside it.

use std::collections::BTreeMap;

use mapwright_gltf::{Glb, Material, MaterialId, Matrix};

use super::solid::{OCTAGON, Outline, SQUARE, Solid};
use crate::Result;

/// A material's name and its linear colour.
type Paint = (&'static str, [f32; 3]);
/// Where a thing stands, as x and z, and the tangent of half its turn.
type Spot = [f64; 3];

const SEA: Paint = ("sea", [0.03, 0.20, 0.36]);
const SHALLOWS: Paint = ("shallows", [0.10, 0.42, 0.50]);
const SAND: Paint = ("sand", [0.80, 0.66, 0.38]);
const GRASS: Paint = ("grass", [0.22, 0.42, 0.11]);
const PINE: Paint = ("pine", [0.04, 0.19, 0.07]);
const STONE: Paint = ("stone", [0.30, 0.30, 0.31]);
const PAVING: Paint = ("paving", [0.56, 0.50, 0.40]);
const WOOD: Paint = ("wood", [0.30, 0.16, 0.07]);
const PLASTER: Paint = ("plaster", [0.88, 0.85, 0.76]);
const TILE: Paint = ("tile", [0.58, 0.13, 0.06]);
const SLATE: Paint = ("slate", [0.10, 0.15, 0.25]);
const LAMP: Paint = ("lamp", [1.00, 0.72, 0.16]);

const COAST: &Outline = &[
    [0.0, 0.92],
    [0.36, 0.97],
    [0.70, 0.74],
    [0.93, 0.40],
    [0.96, 0.02],
    [0.90, -0.40],
    [0.62, -0.70],
    [0.34, -0.98],
    [-0.08, -1.0],
    [-0.46, -0.86],
    [-0.80, -0.68],
    [-1.0, -0.26],
    [-0.98, 0.18],
    [-0.76, 0.56],
    [-0.42, 0.80],
];
/// The height of the grass.
const LAND: f32 = 1.0;
const VILLAGE: Spot = [-6.0, 0.0, 0.0];
const POINT: Spot = [26.0, -14.0, 0.6];

pub(super) fn build() -> Result<Vec<u8>> {
    let mut level = Level::default();
    ground(&mut level)?;
    village(&mut level)?;
    harbour(&mut level)?;
    wilds(&mut level)?;
    Ok(level.glb.into_bytes()?)
}

fn ground(level: &mut Level) -> Result {
    let bed = Solid::prism(SQUARE, [40.0, 31.0], -1.5, -1.0);
    level.place(
        "sea",
        &[[1.0, 3.0, 0.0]],
        &[(SEA, Solid::prism(SQUARE, [40.0, 31.0], -1.0, -0.3))],
        Some(bed),
    )?;
    for (name, spot, [x, z]) in [("isle", VILLAGE, [23.0, 18.0]), ("point", POINT, [6.5, 6.5])] {
        let ring = |wider: f32, height| [x + wider, height, z + wider];
        let visual = [
            (SHALLOWS, Solid::stacked(COAST, &[ring(5.5, -0.3), ring(5.5, -0.25)])),
            (SAND, Solid::stacked(COAST, &[ring(5.0, -1.0), ring(0.0, LAND - 0.05)])),
            (GRASS, Solid::stacked(COAST, &[ring(0.0, LAND - 0.05), ring(-0.4, LAND)])),
        ];
        level.place(
            name,
            &[spot],
            &visual,
            Some(Solid::stacked(COAST, &[ring(5.0, -1.0), ring(0.0, LAND)])),
        )?;
    }
    let paved = |outline, size| [(PAVING, Solid::prism(outline, size, LAND - 0.1, LAND + 0.03))];
    level.place("square", &[VILLAGE], &paved(OCTAGON, [6.5, 6.5]), None)?;
    level.place(
        "lane",
        &[[-6.0, 11.5, 0.0], [4.6, -2.5, 1.26], [-16.5, -0.5, 1.05]],
        &paved(SQUARE, [1.1, 5.2]),
        None,
    )?;
    let causeway = || Solid::prism(SQUARE, [7.5, 1.3], -1.0, LAND + 0.05);
    level.place("causeway", &[[15.6, -7.2, 0.25]], &[(PAVING, causeway())], Some(causeway()))
}

fn village(level: &mut Level) -> Result {
    let cottages = [[-14.5, -8.0, 0.35], [2.5, -9.5, -0.3], [-15.0, 7.0, -0.4], [7.5, 3.5, 0.9]];
    let halls = [[-6.0, -11.5, 0.0], [1.0, 10.0, 0.25]];
    for (name, spots, roof, width) in
        [("cottage", &cottages[..], TILE, 2.6), ("hall", &halls[..], SLATE, 3.4)]
    {
        let walls = || Solid::prism(SQUARE, [width, 2.0], LAND, 4.0);
        let roof = (roof, Solid::stacked(SQUARE, &[[width + 0.4, 4.0, 2.4], [width - 0.8, 6.0, 0.0]]));
        level.place(name, spots, &[(PLASTER, walls()), roof], Some(walls()))?;
    }
    let well = [
        (STONE, Solid::prism(OCTAGON, [1.4, 1.4], LAND, 1.9)),
        (SHALLOWS, Solid::prism(OCTAGON, [1.0, 1.0], 1.9, 1.92)),
    ];
    level.place("well", &[VILLAGE], &well, Some(Solid::prism(SQUARE, [1.3, 1.3], LAND, 1.9)))
}

fn harbour(level: &mut Level) -> Result {
    let jetty = || Solid::prism(SQUARE, [1.3, 6.5], 0.6, 0.9);
    level.place("jetty", &[[-6.0, 22.5, 0.0]], &[(WOOD, jetty())], Some(jetty()))?;
    let hull = &[[-1.0, 1.0], [1.0, 1.0], [1.0, -0.3], [0.0, -1.2], [-1.0, -0.3]];
    let boat = [
        (PLASTER, Solid::stacked(hull, &[[0.6, -0.4, 1.6], [1.0, 0.3, 2.0]])),
        (WOOD, Solid::prism(hull, [0.75, 1.7], 0.3, 0.32)),
    ];
    level.place("boat", &[[-9.2, 26.0, 0.05], [-2.6, 26.8, -0.1], [24.0, 17.0, 0.5]], &boat, None)?;
    let storey = |[low, bottom]: [f32; 2], [high, top]: [f32; 2]| {
        Solid::stacked(OCTAGON, &[[low, bottom, low], [high, top, high]])
    };
    let lighthouse = [
        (PLASTER, storey([2.7, LAND], [2.2, 5.0])),
        (TILE, storey([2.2, 5.0], [1.7, 9.0])),
        (PLASTER, storey([1.7, 9.0], [1.2, 13.0])),
        (LAMP, storey([0.8, 13.0], [0.8, 14.5])),
        (LAMP, storey([1.0, 14.5], [0.0, 15.5])),
    ];
    level.place("lighthouse", &[[27.0, -15.0, 0.0]], &lighthouse, Some(storey([2.7, LAND], [1.2, 13.0])))
}

fn wilds(level: &mut Level) -> Result {
    let pines = [
        [-25.5, -3.5, 0.1],
        [-23.0, -7.0, 0.3],
        [-25.5, 2.5, 0.2],
        [-21.5, -10.5, 0.0],
        [-22.0, 5.0, 0.4],
        [-19.5, -4.5, 0.2],
        [-13.0, -13.5, 0.1],
        [0.5, -15.0, 0.3],
        [12.0, 0.0, 0.2],
        [12.0, 7.5, 0.0],
        [7.5, 11.0, 0.3],
        [-11.5, 12.0, 0.1],
    ];
    let trunk = || Solid::prism(SQUARE, [0.25, 0.25], LAND, 3.0);
    let crown =
        Solid::stacked(OCTAGON, &[[1.7, 3.0, 1.7], [0.7, 5.0, 0.7], [1.1, 5.0, 1.1], [0.0, 7.5, 0.0]]);
    level.place("pine", &pines, &[(WOOD, trunk()), (PINE, crown)], Some(trunk()))?;
    let rocks =
        [[-32.0, 13.0, 0.2], [-29.5, 16.0, 0.7], [-27.0, -19.0, 0.4], [18.5, 14.5, 0.1], [33.0, -4.5, 0.9]];
    let rock = Solid::stacked(COAST, &[[1.7, -1.0, 1.3], [1.4, 0.4, 1.0], [0.5, 1.1, 0.4]]);
    level.place("rock", &rocks, &[(STONE, rock)], Some(Solid::prism(SQUARE, [1.1, 0.8], -1.0, 0.9)))
}

#[derive(Default)]
struct Level {
    glb: Glb,
    materials: BTreeMap<&'static str, MaterialId>,
}

impl Level {
    /// Puts a thing at each spot, numbering the copies as Blender does.
    fn place(
        &mut self,
        name: &str,
        spots: &[Spot],
        visual: &[(Paint, Solid)],
        collider: Option<Solid>,
    ) -> Result {
        let mut parts = Vec::new();
        for (paint, solid) in visual {
            parts.push(solid.part().with_material(self.material(*paint)?));
        }
        let mut objects = vec![(name.to_owned(), self.glb.add_mesh(name, &parts)?)];
        if let Some(solid) = collider {
            let name = format!("col_{name}");
            objects.push((name.clone(), self.glb.add_mesh(&name, &[solid.part()])?));
        }
        for (copy, &[x, z, turn]) in spots.iter().enumerate() {
            let matrix = Matrix::from_trs([x, 0.0, z], [0.0, turn, 0.0, 1.0], [1.0; 3]);
            for (name, mesh) in &objects {
                let name = if copy == 0 { name } else { &format!("{name}.{copy:03}") };
                self.glb.add_node(None, name, matrix, Some(*mesh))?;
            }
        }
        Ok(())
    }

    fn material(&mut self, (name, [red, green, blue]): Paint) -> Result<MaterialId> {
        if !self.materials.contains_key(name) {
            self.materials
                .insert(name, self.glb.add_material(&Material::new(name, [red, green, blue, 1.0]))?);
        }
        Ok(self.materials[name])
    }
}
