use mapwright_league::source::Memory;
use mapwright_league::{Description, Limits, Mod, ModForm, PathHash, Spare};

const INFO: &str = r#"{"Name": "Dusk", "Author": "Ana", "Version": 1.1, "Description": "", "Home": "h",
    "Layers": {"night": {"Name": "Night", "Priority": 2}}}"#;
const CONFIG: &str = r#"{"name": "dusk", "display_name": "Dusk", "version": "1.0.0", "description": "",
    "authors": ["Ana"], "layers": [{"name": "night", "priority": 2}]}"#;

/// Each file holds its own name, unless it is a description.
fn files(names: &[&str]) -> Memory {
    let content = |name: &str| match name.to_lowercase() {
        lower if lower.ends_with("info.json") => format!("\u{feff}{INFO}"),
        lower if lower.ends_with("config.json") => CONFIG.to_owned(),
        _ => name.to_owned(),
    };
    names.iter().fold(Memory::new(), |source, name| source.with(*name, content(name)))
}

fn only(source: &Memory) -> Mod {
    let [own] = Mod::find_all(source, &Limits::default()).unwrap().try_into().unwrap();
    own
}

fn zipped(names: &[&str]) -> Mod {
    Mod::of_fantome(&files(names), &Limits::default()).unwrap()
}

fn codes(own: &Mod) -> Vec<&str> {
    own.report.findings.iter().map(|finding| finding.code).collect()
}

#[test]
fn a_fantome_is_read_in_any_case_and_with_backslashes() {
    let own = zipped(&[
        "meta\\Info.json",
        "wad\\Map11.WAD.client\\DATA\\a.bin",
        "WAD/map11.wad.client/00000000000000ff.tex",
        "WAD/map11.wad.client/00000000000000fe.png",
        "Raw/data/b.bin",
        "WAD_NIGHT/Map11.wad.client",
        "WAD_fog/Map11.wad.client/data/a.bin",
        "__MACOSX/WAD/._Map11.wad.client",
    ]);
    assert_eq!(codes(&own), [""; 0]);
    let layers: Vec<_> =
        own.layers.iter().map(|layer| (&*layer.name, layer.priority, layer.parts.len())).collect();
    assert_eq!(layers, [("base", 0, 2), ("fog", 0, 1), ("Night", 2, 1)]);
    let hashes: Vec<_> = own.layers[0].files().map(|file| file.hash).collect();
    assert_eq!(hashes, [PathHash::of("data/b.bin"), PathHash(0xff), PathHash::of("data/a.bin")]);
    assert_eq!(own.layers[0].parts[1].spare[0].1, Spare::Art);
    assert!(own.layers[2].parts[0].is_packed());
}

#[test]
fn each_mod_of_a_folder_gets_its_own_files() {
    let source = files(&[
        "a/content/base/Map11.wad.client/data/META/info.json",
        "a/build/META/info.json",
        "a/build/RAW/x.bin",
        "b/WAD/Map12.wad.client",
        "game/DATA/FINAL/Maps/Shipping/Map11.wad.client",
        "photos/raw/x.bin",
    ]);
    let found = Mod::find_all(&source, &Limits::default()).unwrap();
    let found: Vec<_> =
        found.iter().map(|own| (&*own.top, own.form, own.layers[0].parts.len(), codes(own).len())).collect();
    assert_eq!(
        found,
        [
            ("a/", ModForm::Project, 1, 0),
            ("a/build/", ModForm::Fantome, 1, 0),
            ("b/", ModForm::Fantome, 1, 0)
        ]
    );
}

#[test]
fn a_missing_description_is_told_with_its_cause() {
    let told = |names: &[&str]| {
        let own = zipped(names);
        assert_eq!(codes(&own)[0], "mod-info-missing");
        format!("{}; {}", own.report.findings[0].message, own.report.findings[0].help)
    };
    assert!(told(&["WAD/Map11.wad.client"]).contains("add that file"));
    assert!(told(&[]).contains("add that file"));
    assert!(
        told(&["Dusk/META/info.json", "Dusk/WAD/Map11.wad.client"]).contains("lies in the folder \"Dusk/\"")
    );
    assert!(told(&["META/info.json.txt", "WAD/Map11.wad.client"]).contains("rename \"META/info.json.txt\""));
    assert!(told(&["mod.config.json", "content/base/Map11.wad.client"]).contains("mapwright pack"));
}

#[test]
fn a_refused_description_has_a_place_and_a_cause() {
    let cases: [(&str, &[u8], usize, &str); 7] = [
        (
            "info.json",
            b"{\"Name\": \"\",\r\n\"author\": \"\", \"Description\": \"\"}",
            2,
            "correct \"author\"",
        ),
        ("info.json", b"{\"Name\": \"\",\n\n}", 3, "remove the comma"),
        ("info.json", b"\xef\xbb\xbf{\n\"Name\": 3}", 2, "expected a string"),
        ("info.json", b"{\n\"Name\": \"\xc9t\xe9\"}", 2, "not saved as UTF-8"),
        ("info.json", b" ", 1, "it is empty"),
        ("mod.config.toml", b"name = \"a\"\nversion = 1\n", 2, "expected a string"),
        ("mod.config.json", b"{\"layers\": [\n{\"name\": \"a\", \"priority\": \"1\"}]}", 2, "whole number"),
    ];
    for (name, bytes, line, words) in cases {
        let form = if name == "info.json" { ModForm::Fantome } else { ModForm::Project };
        let [finding] = Description::parse(name, bytes, form).findings.try_into().unwrap();
        assert!(
            finding.is_error() && format!("{}{}", finding.message, finding.help).contains(words),
            "{finding:?}"
        );
        assert_eq!(finding.place.span().unwrap().line, line, "{finding:?}");
    }
}

#[test]
fn a_description_survives_the_way_to_a_project_and_back() {
    let parse = |name, text: &str, form| Description::parse(name, text.as_bytes(), form).value.unwrap();
    let config = parse("info.json", INFO, ModForm::Fantome).to_config_json();
    let info = parse("mod.config.json", &config, ModForm::Project).to_info_json();
    let expected = serde_json::json!({"Name": "Dusk", "Author": "Ana", "Version": "1.1.0", "Description": "",
        "Home": "h", "Layers": {"Night": {"Name": "Night", "Priority": 2}}});
    assert_eq!(info.parse::<serde_json::Value>().unwrap(), expected);
    let toml = "name='dusk'\ndisplay_name='Dusk'\nversion='1.0.0'\ndescription=''\nauthors=['Ana']\n\
                [[layers]]\nname='night'\npriority=2";
    let [toml, json] =
        [("a.toml", toml), ("a.json", CONFIG)].map(|(name, text)| parse(name, text, ModForm::Project));
    assert_eq!(toml.to_info_json(), json.to_info_json());
}

#[test]
fn files_that_would_not_be_loaded_are_reported() {
    let with = |more: &[&str]| only(&files(&[&["content/base/Map11.wad.client/a.tex"], more].concat()));
    assert_eq!(codes(&with(&["content/fog/Map11.wad.client/a.tex"])), [""; 0]);
    assert_eq!(codes(&with(&["content/autumn/Map11.wad.client/b.tex"])), [""; 0]);
    assert_eq!(codes(&with(&["content/autumn/Map11.wad.client/A.tex"])), ["layer-hidden"]);
    assert_eq!(codes(&with(&["content/base/Map12.wad.client/A.tex"])), ["game-path-repeated"]);
    assert_eq!(codes(&with(&["content/base/Map11/a.tex", "content/base/notes.txt"])), ["mod-file-misplaced"]);
    let typo = with(&["mod.config.json", "content/nigth/Map11.wad.client/a.tex"]);
    assert_eq!((codes(&typo), typo.strays.len()), (vec!["layer-undeclared"], 1));
    assert!(typo.report.findings[0].help.contains("\"night\""));
    assert!(with(&["content/base/game_data.yaml"]).report.unchecked[0].contains("game_data.yaml"));

    let same =
        Memory::new().with("WAD/Map11.wad.client/a.tex", "same").with("WAD/Map12.wad.client/a.tex", "same");
    assert_eq!(codes(&only(&same)), [""; 0]);
}

#[test]
fn modignore_excludes_as_git_does() {
    let paths = ["a.tex", "keep/wip.tex", "sub/WIP.tex", "sub/cache/b.tex", "sub/c.tex", "cache", "c.tex"];
    let source = paths
        .iter()
        .fold(Memory::new(), |source, path| source.with(format!("content/base/M.wad.client/{path}"), ""));
    let source = source
        .with(".modignore", "\u{feff}# drafts\r\nwip.*\r\ncache/\r\n!base/**/keep/*\r\n")
        .with("content/base/M.wad.client/.modignore", "/c.tex");
    let own = only(&source);
    let kept: Vec<_> = own.layers[0].files().map(|file| &file.path).collect();
    assert_eq!(kept, ["a.tex", "cache", "keep/wip.tex", "sub/c.tex"]);
}

#[test]
fn a_modignore_of_many_stars_is_quick_and_has_no_braces() {
    let names = ["a".repeat(200), "{a,b}".to_owned(), "b".to_owned()];
    let source =
        Memory::from_iter(names.iter().map(|name| (format!("content/base/M.wad.client/{name}"), "")));
    let own = only(&source.with(".modignore", format!("**/{}b/x\n{{a,b}}", "*a".repeat(40))));
    assert_eq!(own.ignored, ["content/base/M.wad.client/{a,b}"]);
}
