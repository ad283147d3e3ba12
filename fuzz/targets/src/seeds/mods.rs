use mapwright_testkit::league::modpkg::Modpkg;

pub(crate) fn packages() -> Vec<Vec<u8>> {
    let metadata = b"\x83\xacdisplay_name\xa4Dusk\xa7authors\x91\x81\xa4name\xa3Ana\xa6layers\x91\x82\xa4name\xa5night\xa9game_data\x80";
    let plain = (Modpkg::new().with_layer("night", 1))
        .with(
            "base",
            "Map11.wad.client",
            "data/maps/a.materials.bin",
            b"PROP\x03\0\0\0\0\0\0\0\0\0\0\0".to_vec(),
        )
        .with("night", "Map11.wad.client", "ASSETS/a.tex", b"TEX\0".repeat(20))
        .with("night", "", "assets/b.tex", Vec::new());
    let described = plain.clone().with("", "", "_meta_/info.msgpack", metadata.to_vec());
    let mut stored = described.clone();
    stored.chunks.iter_mut().for_each(|chunk| chunk.zstd = false);
    [plain, described, stored]
        .iter()
        .map(Modpkg::to_bytes)
        .chain([metadata.to_vec(), b"assets/com1/a.tex".to_vec()])
        .collect()
}

pub(crate) fn descriptions() -> Vec<Vec<u8>> {
    let info = r#"{"Name": "Dusk", "Author": "Ana", "Version": 1.5, "Description": "", "License": {"Name": "a", "Url": "b"},
        "Home": [1], "Layers": {"night": {"Name": "night", "Priority": 1, "GameData": {}, "StringOverrides": {"en_us": {"a": "b"}}}},
        "Hashtables": [{"Path": "META/hashes/a.txt", "Category": "game", "Algorithm": "xxh64", "Bits": 64}]}"#;
    let json = r#"{"name": "dusk", "display_name": "Dusk", "version": "1.0.0", "description": "", "license": "MIT",
        "authors": ["Ana", {"name": "Bo", "role": "art"}], "layers": [{"name": "base", "priority": 0}], "thumbnail": "a.webp"}"#;
    let toml = "name = 'dusk'\ndisplay_name = 'Dusk'\nversion = '1.0.0'\ndescription = ''\nauthors = ['Ana']\nMade = 2020-01-01\n\n\
                [[layers]]\nname = \"night\"\npriority = -1\n";
    [info, json, toml].map(Vec::from).into()
}
