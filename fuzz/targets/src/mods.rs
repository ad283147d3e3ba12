//! League mods as packages.

use std::io::Cursor;

use mapwright::author::project::extract_mod;
use mapwright::container::modpkg::Modpkg;
use mapwright::league::{Description, Limits, Mod, ModForm, Names};
use mapwright::source::{File, Source};
use mapwright_testkit::league::modpkg::Modpkg as Writer;

/// A `.modpkg`. Every file has the length that it declares, and extracting gives each name once, inside the project.
pub fn modpkg(input: &[u8]) {
    package(input);
    // No mutation gets past a checksum, so the input also stands in for the metadata and for a path.
    let path = String::from_utf8_lossy(&input[..input.len().min(300)]).replace('\0', "");
    for (layer, path) in [("", "_meta_/info.msgpack"), ("base", &path)] {
        let mut writer = Writer::new().with(layer, "Map11.wad.client", path, input.to_vec());
        writer.chunks[0].zstd = false;
        package(&writer.to_bytes());
    }
}

fn package(input: &[u8]) {
    let mut limits = Limits::default();
    limits.container.max_entry_bytes = 1 << 20;
    let Ok(package) = Modpkg::open(File::new(Cursor::new(input), input.len() as u64), &limits.container)
    else {
        return;
    };
    for name in package.names().iter().take(64) {
        assert!(!name.starts_with('/') && name.split('/').all(|step| step != ".."), "{name}");
        if let Ok(bytes) = package.read(name, 1 << 20) {
            assert_eq!(Some(bytes.len() as u64), package.len_of(name).ok());
        }
    }
    for found in Mod::find_all(&package, &limits).unwrap_or_default() {
        let mut seen = std::collections::HashSet::new();
        let _ = extract_mod(&package, &found, "fuzz", &Names::new(), &limits, &mut |name, _| {
            assert!(
                name.split('/').all(|step| !matches!(step, "" | "." | "..")) && !name.contains([':', '\\']),
                "{name}"
            );
            assert!(seen.insert(name.to_lowercase()), "{name}");
            Ok(())
        });
    }
}

/// A mod's description in each of its three forms. One that is read is written as valid ones with the same title.
pub fn mod_description(input: &[u8]) {
    let forms = [
        ("META/info.json", ModForm::Fantome),
        ("mod.config.json", ModForm::Project),
        ("mod.config.toml", ModForm::Project),
    ];
    for (name, form) in forms {
        let checked = Description::parse(name, input, form);
        assert!(checked.value.is_some() || !checked.is_ok());
        let Some(description) = checked.value else { continue };
        for (text, (name, form)) in
            [description.to_info_json(), description.to_config_json()].into_iter().zip(forms)
        {
            let again = Description::parse(name, text.as_bytes(), form);
            let is_too_deep = again.findings.iter().any(|finding| finding.message.contains("recursion"));
            assert!(
                is_too_deep || again.value.is_some_and(|again| again.title() == description.title()),
                "{text}"
            );
        }
    }
}
