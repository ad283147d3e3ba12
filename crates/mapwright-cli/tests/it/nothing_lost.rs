//! No command destroys a file, or leaves one half made.

use std::fs;

use crate::sandbox::{IRONLARK_MAP, Sandbox};

fn names(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path(folder)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[track_caller]
fn refuses(sandbox: &Sandbox, arguments: &str, input: &str) {
    let before = fs::read(sandbox.path(input)).unwrap();
    sandbox.run(arguments).exits(2).complains("write to another file");
    assert!(fs::read(sandbox.path(input)).unwrap() == before, "{arguments}");
}

#[test]
fn no_command_writes_over_a_file_that_it_reads() {
    let sandbox = Sandbox::isle().with_sample("league", "l").with_sample("ironlark", "i");
    sandbox.run("pack isle -o m.zip").exits(0);
    for file in ["l/millrace.mapgeo", "l/millrace.materials.bin", "l/millrace.aimesh_ngrid"] {
        refuses(&sandbox, &format!("convert l --to glb -o {file}"), file);
    }
    refuses(&sandbox, "convert m.zip --to glb -o m.zip", "m.zip");
    refuses(&sandbox, "pack m.zip -o m.zip", "m.zip");
    refuses(&sandbox, "pack m.zip -o missing/../isle/../m.zip", "m.zip");
    refuses(&sandbox, "convert isle --to geojson -o isle/map.json", "isle/map.json");

    let manifest = format!("i/{IRONLARK_MAP}/map.toml");
    for (input, link, command) in [
        ("m.zip", "same.zip", "pack m.zip"),
        (&manifest, "same.svg", "preview i"),
        ("isle/provinces.png", "same.csv", "trace isle/provinces.png"),
    ] {
        fs::hard_link(sandbox.path(input), sandbox.path(link)).unwrap();
        refuses(&sandbox, &format!("{command} -o {link}"), input);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("m.zip", sandbox.path("link.zip")).unwrap();
        refuses(&sandbox, "pack m.zip -o link.zip", "m.zip");
        refuses(&sandbox, "pack link.zip -o m.zip", "m.zip");
    }
}

#[test]
fn a_folder_is_not_taken_for_a_file() {
    let sandbox = Sandbox::isle();
    sandbox.write("kept", "mine");
    for output in ["out/", "out/.", "kept/"] {
        sandbox.run(&format!("convert isle --to geojson -o {output}")).exits(2).complains("folder");
    }
    assert_eq!(
        (names(&sandbox, ""), sandbox.read("kept")),
        (vec!["isle".into(), "kept".into()], "mine".into())
    );
}

#[test]
fn a_file_that_a_broken_manifest_names_is_kept_however_it_is_spelt() {
    let sandbox = Sandbox::isle();
    for spelling in [r#""./Picture.PNG""#, "'picture.png'", "“picture.png”", r#"".\\picture.png"#] {
        sandbox.write("isle/map.json", format!("{{ \"picture\": {spelling}\n"));
        refuses(&sandbox, "preview isle --size 256 -o isle/picture.png", "isle/picture.png");
    }
    sandbox.write("isle/map.json", r#"{ "file": "models/hut.gltf" }"#);
    sandbox.write("isle/models/hut.gltf", r#"{ "images": [{ "uri": "../picture.png" }] }"#);
    refuses(&sandbox, "preview isle --size 256 -o isle/picture.png", "isle/picture.png");
}

#[test]
fn an_earlier_output_inside_the_map_is_replaced() {
    let sandbox = Sandbox::isle();
    for _ in 0..2 {
        sandbox.run("pack isle -o isle/isle.zip").exits(0);
        sandbox.run("preview isle -o isle/preview.svg --size 256").exits(0);
    }
}

#[cfg(unix)]
#[test]
fn an_output_goes_through_links_and_pipes_and_keeps_its_mode() {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    let sandbox = Sandbox::isle();
    for (command, extension) in [
        ("pack isle", "zip"),
        ("convert isle --to geojson", "geojson"),
        ("preview isle --size 256", "svg"),
        ("trace isle/provinces.png", "csv"),
    ] {
        let [real, link, pipe] =
            ["real", "link", "pipe"].map(|stem| sandbox.path(&format!("{stem}.{extension}")));
        fs::write(&real, "").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
        symlink(&real, &link).unwrap();
        sandbox.run(&format!("{command} -o link.{extension}")).exits(0);
        assert!(
            link.is_symlink() && real.metadata().unwrap().permissions().mode() & 0o777 == 0o600,
            "{command}"
        );

        assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let reader = std::thread::spawn({
            let pipe = pipe.clone();
            || fs::read(pipe).unwrap()
        });
        sandbox.run(&format!("{command} -o pipe.{extension}")).exits(0);
        assert!(pipe.metadata().unwrap().file_type().is_fifo(), "{command}");
        assert!(reader.join().unwrap() == fs::read(&real).unwrap(), "{command}");
    }
    let piped = sandbox.run("convert isle --to geojson -o /dev/stdout").exits(0).complains("wrote");
    assert_eq!(piped.out, sandbox.read("real.geojson"));
}

#[test]
fn a_new_map_is_not_mixed_into_another() {
    let sandbox = Sandbox::isle();
    let before = names(&sandbox, "isle");
    for command in ["new ironlark isle", "convert isle --to ironlark -o isle"] {
        sandbox.run(command).exits(2).complains("already holds a map.json");
        assert_eq!(names(&sandbox, "isle"), before);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_in_pack_leaves_no_part_of_a_zip() {
    let sandbox = Sandbox::isle();
    fs::create_dir(sandbox.path("out")).unwrap();
    for _ in 0..5 {
        let mut child =
            sandbox.command("pack isle -o out/m.zip").stdout(std::process::Stdio::null()).spawn().unwrap();
        while names(&sandbox, "out").is_empty() && child.try_wait().unwrap().is_none() {}
        if child.try_wait().unwrap().is_none() {
            std::process::Command::new("sh")
                .arg("-c")
                .arg(format!("kill -INT {}", child.id()))
                .status()
                .unwrap();
        }
        child.wait().unwrap();
        assert_eq!(names(&sandbox, "out"), ["m.zip"]);
        fs::remove_file(sandbox.path("out/m.zip")).unwrap();
    }
}

#[test]
fn fix_leaves_a_read_only_map_alone_and_goes_on() {
    let sandbox =
        ["a", "b", "c"].iter().fold(Sandbox::new(), |sandbox, map| sandbox.with_sample("coilbox", map));
    let break_all = || ["a", "c"].map(|map| sandbox.edit(&format!("{map}/map.json"), "{", "\u{feff}{"));
    sandbox.edit("b/map.json", "{", "\u{feff}{");
    let mut permissions = sandbox.path("b/map.json").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path("b/map.json"), permissions).unwrap();

    break_all();
    sandbox
        .run("check")
        .exits(1)
        .prints("fix: remove the byte order mark")
        .prints("`--fix` resolves 3 findings");
    let run =
        sandbox.run("check --fix").exits(2).complains("is read-only").prints("1 map could not be fixed");
    assert_eq!(run.out.matches("removed the byte order mark").count(), 2);
    break_all();
    let results = sandbox.run("check --fix --format json").exits(2).json();
    assert_eq!(["fixes", "failures"].map(|key| results[key].as_array().unwrap().len()), [2, 1]);
    assert!(
        sandbox.read("b/map.json").starts_with('\u{feff}') && sandbox.read("c/map.json").starts_with('{')
    );
}

#[test]
fn a_pack_names_the_files_that_it_does_not_ship() {
    let sandbox = Sandbox::new().with_sample("ironlark", ".");
    for stray in [".hidden.proto", "old-backup.wasm"] {
        sandbox.write(&format!("{IRONLARK_MAP}/{stray}"), "");
    }
    sandbox.run("pack workshop -o m.zip").exits(0).prints(".hidden.proto").prints("old-backup.wasm");
    let packed =
        sandbox.run("pack workshop -o m.zip --format json").exits(0).json()["packed"]["files"].to_string();
    assert!(!packed.contains(".proto") && !packed.contains(".wasm"), "{packed}");
}
