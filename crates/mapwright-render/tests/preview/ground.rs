//! The ground of an Ironlark level, and the cut that uncovers it.

use mapwright_gltf::{Glb, Matrix, Part};
use mapwright_render::Preview;
use mapwright_source::Memory;

use crate::look::{self, is_ringed, paths, pixels, texts, within_margin};

/// A box: its name, and two opposite corners. It is drawn, and solid too unless its name starts with `loose`.
type Block = (&'static str, [f64; 3], [f64; 3]);

fn preview(blocks: &[Block], cut: Option<f64>) -> Preview {
    preview_after(None, blocks, cut, "1.0", "")
}

/// With its spawn point at that `x`, and more lines in its manifest.
fn preview_after(
    previous: Option<Preview>,
    blocks: &[Block],
    cut: Option<f64>,
    x: &str,
    more: &str,
) -> Preview {
    let corners = Vec::from_iter((0..8_u8).map(|bits| [1, 2, 4].map(|bit| f32::from(bits & bit != 0))));
    let faces = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let triangles = faces.map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    let mut glb = Glb::new();
    let mesh = glb
        .add_mesh("box", &[Part::new(&corners, triangles.as_flattened()).with_computed_normals()])
        .unwrap();
    for &(name, from, to) in blocks {
        let matrix =
            Matrix::from_translation(from) * Matrix::from_scale([0, 1, 2].map(|axis| to[axis] - from[axis]));
        glb.add_node(None, name, matrix, Some(mesh)).unwrap();
        if !name.starts_with("loose") {
            glb.add_node(None, &format!("col_{name}"), matrix, Some(mesh)).unwrap();
        }
    }
    let spawn = format!("{{ position = [{x}, {:?}, 1.0], yaw = 0.0 }}", blocks[0].2[1] + 1.0);
    let source = Memory::new()
        .with("mod.toml", "[mod]\nversion = \"1.0.0\"\n")
        .with("map.toml", format!("[map]\ngltf = \"map.glb\"\nspawn_points = [{spawn}]\n{more}"))
        .with("map.glb", glb.into_bytes().unwrap());
    let reading = mapwright_ironlark::read(&source, &["workshop", "a", "b"], &Default::default()).unwrap();
    let mut options = look::options();
    (options.cut, options.previous) = (cut, previous);
    Preview::ironlark(&reading, &options).unwrap()
}

/// A square floor at that height, with a loose square in it.
fn floor_with_hole(side: f64, y: f64, [from, to]: [f64; 2]) -> Vec<Block> {
    let slab = |name, [x, z]: [f64; 2], end: [f64; 2]| (name, [x, y - 0.2, z], [end[0], y, end[1]]);
    vec![
        slab("west", [0.0; 2], [from, side]),
        slab("east", [to, 0.0], [side; 2]),
        slab("north", [from, 0.0], [to, from]),
        slab("south", [from, to], [to, side]),
        slab("loose", [from; 2], [to; 2]),
    ]
}

/// What the picture of a level 20 m across shows around a point: a word for each colour.
fn seen(preview: &Preview) -> impl Fn([f32; 2]) -> String + use<> {
    let pixel = pixels(preview);
    move |at| {
        let [x, y] = within_margin(at.map(|part| part / 20.0));
        let row = Vec::from_iter((-4..6).map(|step| pixel([x + step as f32, y]).map(i32::from)));
        let words = [
            ("reached", row.iter().any(|&[red, _, blue]| blue > red + 40)),
            ("cut off", row.iter().any(|&[red, green, blue]| red.min(green) > blue + 30)),
            ("hole", row.iter().any(|&[red, green, _]| red > green + 100)),
            ("wall", row.iter().all(|pixel| pixel.iter().all(|&part| part > 225))),
        ];
        Vec::from_iter(words.iter().filter(|word| word.1).map(|word| word.0)).join(", ")
    }
}

const FLOOR: Block = ("floor", [0.0, -0.2, 0.0], [20.0, 0.0, 20.0]);
const ROOF: Block = ("roof", [0.0, 3.0, 0.0], [20.0, 3.2, 20.0]);

#[test]
fn each_kind_of_ground_has_its_look_its_key_and_its_switch() {
    let mut blocks = floor_with_hole(20.0, 0.0, [6.0, 10.0]);
    blocks.push(("wall", [14.0, 0.0, 0.0], [14.2, 2.5, 20.0]));
    let preview = preview(&blocks, None);
    assert_eq!([[3.0, 12.0], [17.0, 12.0], [8.7, 8.7]].map(seen(&preview)), ["reached", "cut off", "hole"]);
    let (legend, page) = (texts(&preview, "Legend"), crate::look::data(&preview));
    for name in ["Reachable ground", "Cut-off ground", "Floor not solid"] {
        assert!(legend.iter().any(|key| key.text.starts_with(name) && key.text.ends_with(" m²")), "{name}");
        let mut layers = page["layers"].as_array().unwrap().iter();
        assert!(layers.any(|layer| layer["name"] == name && layer["shown"] == true), "{name}");
    }
    assert!(legend.iter().any(|line| line.text.contains("radius 0.3 m, height 1.8 m")));
    assert!(preview.omissions().is_empty());
}

#[test]
fn open_ground_has_no_seams() {
    let pixel = pixels(&preview(&[FLOOR], None));
    assert!((100..600).all(|at| pixel([at as f32, 300.0]) == pixel([300.0, at as f32])));
}

#[test]
fn the_inside_of_a_solid_is_not_ground() {
    let preview = preview(&[FLOOR, ("keep", [6.0, -0.1, 6.0], [14.0, 5.0, 14.0])], Some(3.0));
    assert_eq!([[3.0, 10.0], [10.0, 10.0]].map(seen(&preview)), ["reached", ""]);
}

#[test]
fn a_hole_shows_through_a_roof_and_the_note_gives_a_cut_that_uncovers_the_floor() {
    for (y, advice) in [(0.0, 1.5), (-10.0, -8.5)] {
        let mut blocks = floor_with_hole(20.0, y, [6.0, 10.0]);
        blocks.push(ROOF);
        let whole = preview(&blocks, None);
        assert_eq!(seen(&whole)([8.7, 8.7]), "hole");
        assert!(whole.omissions()[0].contains(&format!("`--cut {advice}`")), "{:?}", whole.omissions());
        let cut = preview(&blocks, Some(advice));
        assert_eq!([[15.0, 15.0], [8.7, 8.7]].map(seen(&cut)), ["reached", "hole"]);
        assert!(cut.omissions().is_empty());
        assert!(
            texts(&cut, "Heading").iter().any(|line| line.text.contains(&format!("cut at Z {advice} m")))
        );
    }
}

#[test]
fn a_small_hole_in_a_large_level_is_marked_and_ringed() {
    let preview = preview(&floor_with_hole(500.0, 0.0, [100.0, 101.0]), None);
    let at = within_margin([0.201; 2]);
    let marker = &paths(&preview, "Floor not solid")[0];
    assert!(marker.iter().all(|corner| (5.0..9.0).contains(&(corner[0] - at[0]).hypot(corner[1] - at[1]))));
    assert!(is_ringed(&preview, at));
}

#[test]
fn a_wall_through_the_cut_is_filled_whichever_way_it_is_mirrored() {
    let walls =
        [("wall", [5.0, 0.0, 4.0], [6.0, 3.0, 16.0]), ("mirrored", [13.0, 0.0, 4.0], [12.0, 3.0, 16.0])];
    let preview = preview(&[FLOOR, ROOF, walls[0], walls[1]], Some(2.0));
    assert_eq!([[5.5, 10.0], [12.5, 10.0], [9.0, 10.0]].map(seen(&preview)), ["wall", "wall", "reached"]);
}

#[test]
fn a_cut_at_a_floor_keeps_it_and_one_at_a_ceiling_takes_it_off() {
    let middle = |cut| seen(&preview(&[FLOOR, ROOF], Some(cut)))([10.0; 2]);
    assert_eq!([middle(0.0), middle(3.0)], ["reached"; 2]);
    assert!(middle(3.2).contains("cut off"));
    assert!(preview(&[FLOOR], Some(-5.0)).omissions()[0].contains("below Z -5 m"));
}

#[test]
fn a_long_hole_that_is_about_a_pixel_wide_keeps_its_colour() {
    let strip = |name, from, to| (name, [from, -0.2, 0.0], [to, 0.0, 500.0]);
    let blocks = [strip("west", 0.0, 250.0), strip("loose", 250.0, 251.5), strip("east", 251.5, 500.0)];
    let seen = seen(&preview(&blocks, None));
    assert!((0..8).any(|step| seen([10.0, 4.0 + step as f32 / 30.0]).contains("hole")));
}

#[test]
fn a_cut_wall_of_an_upper_storey_stays_a_wall_and_a_doorway_shows_under_its_lintel() {
    let upper = ("upper", [4.0, 2.8, 4.0], [16.0, 3.0, 16.0]);
    let wall = ("wall", [5.0, 3.0, 4.0], [6.0, 6.0, 16.0]);
    assert_eq!(seen(&preview(&[FLOOR, upper, wall], Some(4.5)))([5.5, 10.0]), "wall");
    let lintel = ("lintel", [5.0, 2.1, 4.0], [6.0, 3.0, 16.0]);
    assert_eq!(seen(&preview(&[FLOOR, lintel], Some(2.5)))([5.5, 10.0]), "reached");
}

#[test]
fn a_sky_and_far_scenery_change_neither_the_frame_nor_the_heights() {
    let wall = ("wall", [14.0, 0.0, 0.0], [14.2, 2.5, 20.0]);
    let heights = |preview: &Preview| {
        texts(preview, "Legend").into_iter().map(|key| key.text).find(|text| text.starts_with("Height"))
    };
    let plain = heights(&preview(&[FLOOR, wall], None));
    for (scenery, note) in [
        (("loose sky", [-200.0; 3], [200.0; 3]), "the sky around the level is left out"),
        (("loose peak", [400.0, 0.0, 400.0], [600.0, 300.0, 600.0]), "runs out of the picture"),
        (("loose water", [-35.0, -0.1, -35.0], [55.0, -0.01, 55.0]), "runs out of the picture"),
    ] {
        let preview = preview(&[FLOOR, wall, scenery], None);
        assert_eq!([[3.0, 12.0], [17.0, 12.0]].map(seen(&preview)), ["reached", "cut off"], "{scenery:?}");
        assert_eq!(heights(&preview), plain);
        let notes = preview.omissions();
        assert!(matches!(notes, [only] if only.contains(note) && only.contains(scenery.0)), "{notes:?}");
    }
}

#[test]
fn a_floor_far_wider_than_its_collider_is_framed_whole() {
    let blocks =
        [("mat", [0.0, -0.2, 0.0], [12.0, 0.0, 12.0]), ("loose", [0.0, -0.2, 0.0], [100.0, 0.0, 100.0])];
    let preview = preview(&blocks, None);
    assert_eq!([[1.0, 1.0], [18.0, 18.0]].map(seen(&preview)), ["reached", "hole"]);
}

#[test]
fn what_is_taken_from_the_level_before_changes_nothing() {
    let wall = |name, x| (name, [x, 0.0, 0.0], [x + 0.2, 2.5, 20.0]);
    let versions = [
        (wall("wall", 14.0), None, "1.0", ""),
        (wall("wall", 14.0), None, "2.0", ""),
        (wall("wall", 14.0), None, "17.0", ""),
        (wall("wall", 14.0), None, "17.0", "[environment]\nsun_direction = [1.0, -1.0, 0.0]"),
        (wall("wall", 14.0), Some(1.0), "17.0", ""),
        (wall("fence", 14.0), Some(1.0), "17.0", ""),
        (wall("fence", 12.0), Some(1.0), "17.0", ""),
    ];
    let mut previous = None;
    for (index, (wall, cut, x, more)) in versions.into_iter().enumerate() {
        let [next, afresh] =
            [previous, None].map(|previous| preview_after(previous, &[FLOOR, wall], cut, x, more));
        assert!(next.to_html() == afresh.to_html(), "version {index}");
        previous = Some(next);
    }
}
