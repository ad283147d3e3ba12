use super::Level;

#[test]
fn a_floor_behind_a_closed_wall_gets_a_note_with_its_size_and_place() {
    for has_roof in [false, true] {
        let mut level = Level::with_floor();
        level.walls(9.7);
        level.block("wall", [-9.7, 0.0, 1.0], [9.7, 3.0, 1.3]);
        if has_roof {
            level.block("lid", [-10.0, 3.0, -10.0], [10.0, 3.3, 10.0]);
        }
        let notes = level.make().notes;
        let number = |before: &str, after: char| -> f64 {
            notes.split_once(before).expect(&notes).1.split(after).next().unwrap().parse().unwrap()
        };
        assert!((number("a floor of ", ' ') - 18.8 * 7.8).abs() < 8.0, "{notes}");
        assert!((number(", Y ", ',') + 5.5).abs() < 1.0 && number(", Z ", ' ') == 0.0, "{notes}");
    }
}

#[test]
fn roofs_the_tops_of_blocks_and_the_ground_outside_get_none() {
    let mut level = Level::with_floor();
    level.walls(9.7);
    level.block("lid", [-10.0, 3.0, -10.0], [10.0, 3.3, 0.0]);
    level.block("block", [1.0, 0.0, 1.0], [9.7, 1.5, 9.7]);
    level.block("plane", [-60.0, -1.0, -60.0], [60.0, -0.01, 60.0]);
    let notes = level.make().notes;
    assert!(!notes.contains("cut off") && !notes.contains("Flip"), "{notes}");
}

#[test]
fn a_room_whose_faces_look_outwards_gets_a_note() {
    let mut level = Level::default();
    level.block("Cube", [-8.0, 0.0, -4.0], [8.0, 3.0, 4.0]);
    let notes = level.make().notes;
    assert!(notes.contains("on top of \"Cube\"") && notes.contains("Normals > Flip"), "{notes}");
    assert!(!Level::with_floor().make().notes.contains("Flip"));
}
