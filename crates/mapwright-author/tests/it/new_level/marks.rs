use mapwright_gltf::{Editor, Matrix, Part};
use mapwright_source::Memory;

use super::{Level, Made, between, cube};

const MIDDLE: [f64; 3] = [0.0, 1.0, 0.0];

fn pillar() -> Matrix {
    between([-1.0, 0.0, -1.0], [1.0, 2.0, 1.0])
}

#[test]
fn each_mark_has_its_engines_meaning_also_the_second_time() {
    for (names, expected) in [
        (["pillar", ""], [1, 1]),
        (["pillar-col", ""], [1, 1]),
        (["water-col.001", ""], [1, 1]),
        (["pillar-convcol.001", ""], [1, 1]),
        (["pillar-colonly", ""], [0, 1]),
        (["pillar-convcolonly.012", ""], [0, 1]),
        (["UCX_pillar_01", ""], [0, 1]),
        (["USP_pillar", ""], [0, 1]),
        (["pillar_collider", ""], [0, 1]),
        (["col_pillar", ""], [0, 1]),
        (["Cube", "pillar-colonly"], [0, 1]),
        (["Cube", "col_pillar.001"], [1, 1]),
        (["Col_01", ""], [1, 1]),
        (["pillar-navmesh", ""], [0, 0]),
        (["pillar-occonly.001", ""], [0, 0]),
        (["pillar_NoImp", ""], [0, 0]),
        (["pillar-occ", ""], [1, 1]),
        (["pillar-nocol", ""], [1, 0]),
        (["pillar no collision", ""], [1, 0]),
    ] {
        let mut level = Level::with_floor();
        level.object(None, names, pillar(), 1);
        let first = level.make().clean();
        let second = Made::of(first.level.clone()).unwrap().clean();
        assert_eq!([first.at(MIDDLE), second.at(MIDDLE)], [expected; 2], "{names:?}");
        assert_eq!(first.scene().nodes.len(), second.scene().nodes.len(), "{names:?}");
    }
}

#[test]
fn a_hull_stands_only_for_the_copy_that_it_lies_in() {
    for hull in ["UCX_statue_00", "statue_collider", "statue_col"] {
        let mut level = Level::with_floor();
        level.block("statue", [-2.0, 0.0, -2.0], [2.0, 4.0, 2.0]);
        level.block("statue.001", [2.0, 0.0, -2.0], [6.0, 4.0, 2.0]);
        level.object(None, [hull, ""], pillar(), 1);
        let first = level.make().clean();
        for made in [Made::of(first.level.clone()).unwrap(), first] {
            assert_eq!(
                [MIDDLE, [0.0, 3.0, 0.0], [4.0, 1.0, 0.0]].map(|at| made.at(at)),
                [[1, 1], [1, 0], [1, 1]],
                "{hull}"
            );
        }
    }
}

#[test]
fn a_collider_that_the_game_may_not_take_is_put_right_in_its_place() {
    let mirror = Matrix::from_scale([-1.0, 1.0, 1.0]);
    let mut level = Level::with_floor();
    level.object(None, ["mirrored-colonly", ""], pillar() * mirror, 1);
    let parent = level.block("col_parent", [4.0, 0.0, 4.0], [5.0, 1.0, 5.0]);
    level.object(Some(parent), ["child", ""], Matrix::from_translation([2.0, 0.0, 0.0]), 1);
    let (positions, triangles) = cube(1);
    let bare = level.0.add_mesh("", &[Part::new(&positions, &triangles)]).unwrap();
    let split =
        level.0.add_node(None, "col_split", Matrix::from_translation([-5.0, 0.5, 0.0]), None).unwrap();
    level.0.add_node(Some(split), "", Matrix::IDENTITY, Some(bare)).unwrap();
    level.0.add_node(None, "empty-colonly", Matrix::from_translation([0.0, 1.0, -5.0]), None).unwrap();
    let made = level.make().clean();
    let places = [MIDDLE, [4.5, 0.5, 4.5], [-5.0, 0.5, 0.0], [0.9, 1.9, -5.9], [6.5, 0.5, 4.5]];
    assert_eq!(places.map(|at| made.at(at)), [[0, 1], [0, 1], [0, 1], [0, 1], [1, 1]]);
}

#[test]
fn a_dense_or_copied_mark_is_thinned_for_good() {
    for (squares, drawn) in [(30, 0), (3, 1)] {
        let mut level = Level::with_floor();
        level.object(None, ["water-colonly", ""], pillar(), squares);
        if drawn == 1 {
            level.object(None, ["water", ""], pillar(), squares);
        }
        let made = Made::of(level.make().clean().level).unwrap().clean();
        assert_eq!(made.at(MIDDLE), [drawn, 1]);
    }
}

#[test]
fn a_fitted_collider_goes_with_its_object_unless_it_was_edited() {
    let mut level = Level::with_floor();
    level.object(None, ["pillar", ""], pillar(), 1);
    let files = Memory::new().with("a", level.make().level);
    let (reading, mut editor) = Editor::open(&files, "a", &Default::default()).unwrap();
    let (scene, editor) = (reading.scene.unwrap(), editor.as_mut().unwrap());
    let named = |name: &str| scene.nodes.iter().find(|node| node.name == name).unwrap();
    editor.remove_mesh(named("pillar"));
    let (collider, mesh) = (named("col_pillar"), &scene[named("col_pillar").mesh.unwrap()]);
    let part =
        Part::new(mesh.primitives[0].positions(), mesh.primitives[0].triangles()).with_computed_normals();
    let moved = Matrix::from_translation([4.0, 0.0, 0.0]) * collider.world;
    editor.add_object("col_pillar.001", moved, &format!("{}.001", mesh.name), part).unwrap();

    let made = Made::of(editor.clone().into_glb().unwrap()).unwrap().clean();
    assert_eq!([MIDDLE, [4.0, 1.0, 0.0]].map(|at| made.at(at)), [[0, 0], [0, 1]]);
    assert!(made.notes.contains("\"col_pillar.001\": fitted earlier"), "{}", made.notes);
}

#[test]
fn a_floor_with_colliders_only_along_its_sides_is_made_solid() {
    let mut level = Level::with_floor();
    level.block("col_west", [-10.0, -0.5, -10.0], [-9.0, 0.0, 10.0]);
    level.block("col_east", [9.0, -0.5, -10.0], [10.0, 0.0, 10.0]);
    assert_eq!(level.make().clean().at([0.0, -0.1, 0.0]), [1, 1]);
}

#[test]
fn scenery_and_water_stay_without_a_collider() {
    for name in ["hills-nocol", "sea"] {
        let mut level = Level::with_floor();
        level.block(name, [-15.0, -3.1, -15.0], [15.0, -3.0, 15.0]);
        assert_eq!(level.make().clean().at([12.0, -3.05, 0.0]), [1, 0]);
    }
}

#[test]
fn the_children_of_what_godot_does_not_import_go_with_it() {
    let mut level = Level::with_floor();
    let parent = level.object(None, ["reference-noimp", ""], pillar(), 1);
    level.object(Some(parent), ["part-col", ""], Matrix::from_scale([0.9; 3]), 1);
    let made = level.make().clean();
    assert_eq!(made.at(MIDDLE), [0, 0]);
    assert!(made.notes.contains("neither drawn nor solid"), "{}", made.notes);
}
