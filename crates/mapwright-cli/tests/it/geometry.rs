//! A glTF file that is named by itself, and the body that walks it.

use crate::sandbox::{IRONLARK_MAP, Sandbox};

fn with_level() -> Sandbox {
    let sandbox = Sandbox::new().with_sample("ironlark", ".");
    let mut files = std::fs::read_dir(sandbox.path(IRONLARK_MAP)).unwrap().map(|entry| entry.unwrap().path());
    let level = files.find(|path| path.extension().is_some_and(|extension| extension == "glb")).unwrap();
    sandbox.write("export/Level.GLB", std::fs::read(&level).unwrap());
    std::fs::copy(level, sandbox.path(IRONLARK_MAP).join("copy.glb")).unwrap();
    sandbox
}

#[test]
fn a_named_file_is_checked_inspected_and_drawn() {
    let sandbox = with_level();
    sandbox.run("check export/Level.GLB --deny-warnings").exits(0).prints("Level.GLB (Ironlark) passes");
    assert_eq!(sandbox.run("check export/Level.GLB --format json").json()["maps"][0]["format"], "ironlark");
    sandbox.run("inspect export/Level.GLB").exits(0).prints("m² walkable").prints("col_");
    let [bare, whole] = ["export/Level.GLB", IRONLARK_MAP]
        .map(|path| sandbox.run(&format!("inspect {path} --format json")).json()["details"].clone());
    for key in ["colliders", "visualTriangles", "lights", "bounds", "walkableArea", "cellSize", "body"] {
        assert!(!bare[key].is_null() && bare[key] == whole[key], "{key}: {} and {}", bare[key], whole[key]);
    }
    sandbox.run("preview export/Level.GLB -o level.svg --size 256 --cut -0.2").exits(0);
    assert!(sandbox.read("level.svg").contains("cut at Z -0.2 m"));
    sandbox.run(&format!("check {IRONLARK_MAP}/copy.glb")).exits(0).prints("name the folder");
    sandbox.write("broken.glb", "glTF");
    sandbox.run("check broken.glb").exits(1).prints("error[");
}

#[test]
fn a_search_takes_no_gltf_file_for_a_level() {
    let sandbox = with_level().with_sample("coilbox", "isle");
    sandbox.run("check export").exits(2).complains("no map");
    assert_eq!(sandbox.run("check . --format json").json()["maps"].as_array().unwrap().len(), 2);
}

#[test]
fn what_needs_a_map_points_to_new() {
    let sandbox = with_level();
    for command in ["pack FILE -o a.zip", "convert FILE --to ironlark -o mod", "diff FILE FILE"] {
        sandbox
            .run(&command.replace("FILE", "export/Level.GLB"))
            .exits(2)
            .complains("new ironlark DIR --from");
    }
}

#[test]
fn side_files_are_found_at_any_depth_and_never_written_over() {
    let sandbox = Sandbox::isle();
    let (text, bytes) = (
        sandbox.read("isle/models/lighthouse.gltf"),
        std::fs::read(sandbox.path("isle/models/lighthouse.bin")).unwrap(),
    );
    for (uri, file) in [("a/b/c/d/data.png", "a/b/c/d/data.png"), ("bin/data.bin", "bin/Data.bin")] {
        sandbox.write("level.gltf", text.replace("lighthouse.bin", uri));
        sandbox.run("check level.gltf").exits(1).prints("file-missing");
        sandbox.write(file, &bytes);
        assert_eq!(sandbox.run("check level.gltf").exits(0).out.contains("letter case"), uri != file);
    }
    sandbox.write("level.gltf", text.replace("lighthouse.bin", "a/b/c/d/data.png"));
    sandbox
        .run("preview level.gltf --size 256 -o a/b/c/d/data.png")
        .exits(2)
        .complains("write to another file");
}

#[test]
fn the_body_walks_a_folder_a_zip_and_a_bare_file() {
    let sandbox = with_level();
    sandbox.run(&format!("pack {IRONLARK_MAP} -o isle.zip")).exits(0);
    for path in [IRONLARK_MAP, "isle.zip", "export/Level.GLB"] {
        let area = |options: &str| {
            let run = sandbox.run(&format!("inspect {path} --format json {options}"));
            run.json()["details"]["walkableArea"].as_f64().unwrap()
        };
        assert!(area("--body-radius 0.9") < area(""), "{path}");
    }
    let listing = sandbox.run(&format!(
        "inspect {IRONLARK_MAP} --body-radius 4 --body-height 2 --body-step 0.4 --body-slope 30"
    ));
    listing.prints("radius 4 m, height 2 m, step 0.4 m, slope 30°").prints("no room for the body");
    sandbox.run("check isle.zip --body-radius 4").prints("spawn-cramped");
}

#[test]
fn a_body_or_a_cut_that_makes_no_sense_is_refused() {
    let sandbox = with_level().with_sample("coilbox", "isle");
    for command in ["check", "inspect", "preview -o a.png"] {
        sandbox.run(&format!("{command} export/Level.GLB --body-radius -1")).exits(2).complains("radius");
    }
    sandbox.run("preview export/Level.GLB -o a.png --cut nan").exits(2).complains("finite");
    sandbox.run("preview isle -o a.png --cut 2").exits(2).complains("only an Ironlark map");
}
