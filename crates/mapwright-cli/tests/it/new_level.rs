//! `new ironlark --from`.

use std::fs;

use mapwright::gltf::{Editor, Matrix, Part};
use mapwright::source::Memory;

use crate::sandbox::Sandbox;

const MOD: &str = "workshop/me/keep";
const NEW: &str = "new ironlark workshop/me/keep --from keep.glb";
const UPDATE: &str = "new ironlark workshop/me/keep --from keep.glb --update";

fn exported() -> Sandbox {
    Sandbox::new().with_sample("export", ".")
}

fn held(sandbox: &Sandbox, name: &str) -> Vec<u8> {
    fs::read(sandbox.path(MOD).join(name)).unwrap()
}

/// Adds a wall across that place, as an author would in Blender.
fn add_wall(sandbox: &Sandbox, file: &str, at: [f64; 3]) {
    let files = Memory::new().with("a", fs::read(sandbox.path(file)).unwrap());
    let mut editor = Editor::open(&files, "a", &Default::default()).unwrap().1.unwrap();
    let corners = [[-1.0, -1.0, 0.1], [1.0, -1.0, 0.1], [1.0, 1.5, 0.1], [-1.0, 1.5, 0.1]];
    let wall = Part::new(&corners, &[[0, 1, 2], [0, 2, 3]]).with_computed_normals();
    editor.add_object("New wall", Matrix::from_translation(at), "", wall).unwrap();
    sandbox.write(file, editor.into_glb().unwrap());
}

#[test]
fn an_update_changes_only_the_level_and_tells_of_a_spawn_that_is_now_bad() {
    let sandbox = exported();
    sandbox.run(NEW).exits(0).prints("2 spawn points").prints("no warnings");
    sandbox.run(NEW).exits(2).complains("--update");
    let map =
        "# mine\r\n[map]\r\ngltf = 'Keep.gltf'\r\nspawn_points = [{ position = [2, 1, -2], yaw = 0 }]\r\n";
    sandbox.write(&format!("{MOD}/map.toml"), map);
    let (about, old) = (held(&sandbox, "mod.toml"), held(&sandbox, "level.glb"));
    sandbox.run(UPDATE).exits(0).prints("updated: Keep.gltf in").prints("no warnings");
    assert!(held(&sandbox, "Keep.gltf").starts_with(b"{"));

    add_wall(&sandbox, "keep.glb", [2.0, 1.0, -2.0]);
    sandbox.run(UPDATE).exits(0).prints("updated: Keep.gltf in").prints("spawn-cramped");
    assert_eq!(
        ["map.toml", "mod.toml", "level.glb"].map(|name| held(&sandbox, name)),
        [map.into(), about, old]
    );
}

#[test]
fn a_level_that_was_edited_by_hand_is_kept_beside_the_new_one() {
    let sandbox = exported();
    sandbox.run(NEW).exits(0);
    let first = held(&sandbox, "level.glb");
    for backup in ["level.glb.bak", "level.glb.2.bak"] {
        add_wall(&sandbox, &format!("{MOD}/level.glb"), [backup.len() as f64 - 12.0, 1.0, 0.0]);
        let edited = held(&sandbox, "level.glb");
        sandbox.run(UPDATE).exits(0).prints(backup);
        assert!(held(&sandbox, backup) == edited && held(&sandbox, "level.glb") == first);
    }
}

#[test]
fn an_input_in_the_mods_folder_is_never_changed() {
    let sandbox = exported();
    let export = fs::read(sandbox.path("keep.glb")).unwrap();
    sandbox.write(&format!("{MOD}/level.glb"), &export);
    let new = format!("new ironlark {MOD} --from {MOD}/level.glb");
    sandbox.run(&new).exits(0).prints("level-2.glb");
    sandbox.run(&format!("{new} --update")).exits(0).prints("updated: level-2.glb");
    sandbox.edit(&format!("{MOD}/map.toml"), "level-2", "level");
    sandbox.run(&format!("{new} --update")).exits(2).complains("export to another file");
    assert!(held(&sandbox, "level.glb") == export);
}

#[test]
fn a_refusal_changes_nothing() {
    let sandbox = exported();
    sandbox.run(UPDATE).exits(2).complains("no map.toml");
    sandbox.run(&format!("{NEW} --size 100")).exits(2).complains("Coilbox");
    sandbox.run(&format!("{NEW} --body-radius 0")).exits(2).complains("radius");
    sandbox.run("new coilbox workshop --from keep.glb --update").exits(2).complains("sync");
    sandbox.run("new ironlark workshop/me/keep --from gone.glb").exits(2).complains("gone.glb");
    assert!(!sandbox.path("workshop").exists());

    sandbox.run(NEW).exits(0);
    let level = held(&sandbox, "level.glb");
    sandbox.write("keep.glb", &level[..level.len() / 2]);
    sandbox.run(UPDATE).exits(2).complains("cut short");
    sandbox.edit(&format!("{MOD}/map.toml"), "level.glb", "mod.toml");
    sandbox.run(UPDATE).exits(2).complains("not a .glb");
    assert!(held(&sandbox, "level.glb") == level);
}

#[test]
fn folders_that_give_no_valid_id_are_refused_before_anything_is_written() {
    let sandbox = exported();
    for from in ["", " --from keep.glb"] {
        for folder in ["me/My_Map", "Me/my-map"] {
            sandbox
                .run(&format!("new ironlark workshop/{folder}{from}"))
                .exits(2)
                .complains("workshop/me/my-map");
            assert!(!sandbox.path("workshop").exists());
        }
    }
    sandbox.run("new ironlark elsewhere/My_Map --from keep.glb").exits(0).prints("workshop/");
}
