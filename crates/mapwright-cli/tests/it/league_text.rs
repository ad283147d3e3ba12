//! Single League files: a bin to text and back, and a texture to a picture.

use std::fs;

use mapwright_testkit::league::texture::{Format, Texture};

use crate::sandbox::Sandbox;

const BIN: &str = "millrace.materials.bin";
const TEXT: &str = "millrace.materials.py";

/// The sample with its bin as text, and the bin in `old`.
fn as_text() -> Sandbox {
    let sandbox = Sandbox::new().with_sample("league", ".").with_sample("league", "old");
    sandbox.run(&format!("dump {BIN} -o {TEXT}")).exits(0);
    fs::remove_file(sandbox.path(BIN)).unwrap();
    sandbox
}

#[test]
fn a_bin_goes_to_text_and_back() {
    let sandbox = as_text();
    sandbox.run(&format!("dump old/{BIN} --format text")).exits(0).prints(&sandbox.read(TEXT));
    sandbox.run(&format!("diff old {TEXT}")).exits(0).prints("nothing changed");
    let summary = |file: &str| sandbox.run(&format!("dump {file} --summary")).exits(0).json();
    assert_eq!(summary(TEXT), summary(&format!("old/{BIN}")));
    sandbox.run(&format!("convert {TEXT} --to bin")).exits(0);
    assert_eq!(fs::read(sandbox.path(BIN)).unwrap(), fs::read(sandbox.path("old").join(BIN)).unwrap());
}

#[test]
fn a_text_that_powershell_saved_is_checked_and_fixed_in_its_encoding() {
    let sandbox = as_text();
    let saved = |text: &str| -> Vec<u8> {
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let text = sandbox.read(TEXT);
    sandbox.write(TEXT, saved(&text.replace("vec4", "Vec4")));
    sandbox.run(&format!("convert {TEXT} --to bin")).exits(1).prints("did you mean `vec4`?");
    sandbox.run(&format!("dump {TEXT}")).exits(1).complains("text-type");
    assert!(!sandbox.path(BIN).exists());
    sandbox.run(&format!("check {TEXT} --fix")).exits(0);
    assert_eq!(fs::read(sandbox.path(TEXT)).unwrap(), saved(&text));
}

#[test]
fn no_file_is_replaced_unasked() {
    let sandbox = as_text();
    sandbox.write(BIN, "the original");
    sandbox.run(&format!("convert {TEXT} --to bin")).exits(2).complains("name it with -o");
    sandbox.run(&format!("convert {TEXT} --to bin -o ./{TEXT}")).exits(2).complains("the file to convert");
    sandbox.run(&format!("dump {TEXT} -o ./{TEXT}")).exits(2).complains("the file to dump");
    sandbox.run(&format!("dump {TEXT} --format text -o {BIN}")).exits(2).complains("extension");
    assert_eq!(sandbox.read(BIN), "the original");
    sandbox.run(&format!("convert {TEXT} --to bin -o {BIN}")).exits(0);
}

#[test]
fn a_text_is_dumped_with_the_names_that_it_spells_out() {
    let sandbox = Sandbox::new();
    let object = "'Key' = Lantern { wick: file = 'a/b.tex', oil: link = 'Cellar' }";
    sandbox.write(
        "a.rito",
        format!("type: string = 'PROP', version: u32 = 3, entries: map[hash,embed] = {{ {object} }}"),
    );
    sandbox.run("dump a.rito -o a.json").exits(0);
    assert!(
        ["Key", "Lantern", "wick", "a/b.tex", "Cellar"]
            .iter()
            .all(|name| sandbox.read("a.json").contains(name))
    );
}

#[test]
fn a_texture_gives_its_figures_and_any_level() {
    let (sandbox, texture) =
        (Sandbox::new(), Texture::flat(Format::Bc1, 8, 4, [255, 0, 0, 255]).with_levels());
    sandbox.write("a.tex", texture.to_tex());
    let figures = sandbox.run("dump a.tex").exits(0).json();
    let told = ["width", "height", "levels", "format", "meanRgba"].map(|key| figures[key].to_string());
    assert_eq!(told, ["8", "4", "4", "\"BC1\"", "[255.0,0.0,0.0,255.0]"]);

    sandbox.run("convert a.tex --to png --level 1").exits(0);
    assert_eq!(fs::read(sandbox.path("a.png")).unwrap()[16..24], [0, 0, 0, 4, 0, 0, 0, 2]);
    sandbox.run("convert a.tex --to png --level 4").exits(2).complains("its last is 3");
    sandbox.write("cut.dds", &texture.to_dds()[..130]);
    sandbox.run("dump cut.dds").exits(1).complains("130 bytes");
    sandbox.run("convert cut.dds --to png").exits(1).complains("130 bytes");
}
