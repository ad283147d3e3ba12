use mapwright_container::modpkg::Modpkg;
use mapwright_container::{Error, Limits};
use mapwright_core::with_causes;
use mapwright_source::{File, Source};
use mapwright_testkit::league::modpkg::Modpkg as Writer;
use serde_json::{Value, json};

const RIFT: &str = "Map11.wad.client";

fn open(bytes: &[u8]) -> Result<Modpkg<'_>, Error> {
    Modpkg::open(File::new(std::io::Cursor::new(bytes), bytes.len() as u64), &Limits::default())
}

fn config(package: &Modpkg<'_>) -> Value {
    serde_json::from_slice(&package.read("mod.config.json", 1 << 20).unwrap()).unwrap()
}

#[test]
fn files_have_the_names_of_a_project() {
    let mut writer = (Writer::new().with_layer("night", -3))
        .with("base", RIFT, "DATA\\A.bin", b"day".to_vec())
        .with("night", "map11", "data/a.bin", b"night".to_vec())
        .with("night", "", "data/raw.bin", b"no archive".to_vec())
        .with("", RIFT, "data/b.bin", b"no layer".to_vec())
        .with("base", RIFT, "assets/renamed.tex", b"by key".to_vec())
        .with("", "", "_meta_/readme.md", b"# Dusk".to_vec());
    writer.chunks[0].hash = writer.chunks[1].hash;
    writer.chunks[1].zstd = false;
    writer.chunks[4].hash = 0xabc;
    let bytes = writer.to_bytes();
    let package = open(&bytes).unwrap();
    let files = [
        ("README.md", "# Dusk"),
        ("content/base/Map11.wad.client/0000000000000abc.tex", "by key"),
        ("content/base/Map11.wad.client/DATA/A.bin", "day"),
        ("content/base/Map11.wad.client/data/b.bin", "no layer"),
        ("content/night/map11.wad.client/data/a.bin", "night"),
        ("content/night/raw/data/raw.bin", "no archive"),
    ];
    assert_eq!(package.names()[..6], files.map(|(name, _)| name));
    for (name, content) in files {
        assert_eq!(&*package.read(name, 100).unwrap(), content.as_bytes());
    }
    assert_eq!(config(&package)["layers"][1], json!({"name": "night", "priority": -3}));
}

#[test]
fn the_metadata_becomes_the_description() {
    let metadata = b"\x83\xacdisplay_name\xa4Dusk\xa7authors\x91\x82\xa4name\xa3Ana\xa4role\xc0\
                     \xa7license\x82\xa4type\xa4spdx\xa7spdx_id\xa3MIT";
    let with =
        |metadata: &[u8]| Writer::new().with("", "", "_meta_/info.msgpack", metadata.to_vec()).to_bytes();
    let config = config(&open(&with(metadata)).unwrap());
    assert_eq!([&config["display_name"], &config["authors"][0], &config["license"]], ["Dusk", "Ana", "MIT"]);
    let deep = [b"\x81\xa1a".as_slice(), &[0x91; 100_000]].concat();
    for damaged in [&metadata[..20], &deep] {
        assert!(open(&with(damaged)).unwrap_err().to_string().contains("metadata"));
    }
}

#[test]
fn names_that_lead_outside_are_refused() {
    for name in ["../a", "a/../../b", "/etc/a", "\\a", "a\\..\\b", "C:a"] {
        let places = [
            Writer::new().with("base", RIFT, name, Vec::new()),
            Writer::new().with("base", name, "a", Vec::new()),
            Writer::new().with_layer(name, 1),
        ];
        for writer in places {
            assert!(open(&writer.to_bytes()).unwrap_err().to_string().contains("leads outside"), "{name}");
        }
    }
}

#[test]
fn no_cut_or_changed_byte_gives_other_content() {
    let content = b"the same few words, the same few words".to_vec();
    let bytes = Writer::new().with("base", RIFT, "a.bin", content.clone()).to_bytes();
    let short = open(&bytes[..bytes.len() - 5]).unwrap_err().to_string();
    assert!(short.ends_with("the package ends 5 bytes before the end of \"a.bin\""), "{short}");
    for at in 0..bytes.len() {
        assert!(open(&bytes[..at]).unwrap_err().is_damage());
        let mut changed = bytes.clone();
        changed[at] ^= 0x11;
        let Ok(package) = open(&changed) else { continue };
        match package.read(&package.names()[0], 1000) {
            Ok(read) => assert_eq!(read, content),
            Err(error) => assert!(!with_causes(&error).contains('{'), "{error}"),
        }
    }
}

#[test]
fn long_tables_are_read_and_a_path_may_not_have_two_contents() {
    let mut writer = Writer::new();
    for number in 0..2000 {
        writer = writer.with("base", RIFT, &format!("assets/{number}.tex"), vec![7]);
        writer.chunks[number].zstd = false;
    }
    writer = writer.with("base", RIFT, "assets/0.tex", vec![7]);
    assert_eq!(open(&writer.to_bytes()).unwrap().names().len(), 2001);
    writer.chunks[2000].content = vec![8];
    assert!(open(&writer.to_bytes()).unwrap_err().to_string().contains("twice"));
}

#[test]
fn a_small_package_may_not_claim_gigabytes() {
    let mut bytes = Writer::new().with("base", RIFT, "a.bin", vec![1; 0x1234]).to_bytes();
    let size = bytes.windows(8).position(|field| field == 0x1234_u64.to_le_bytes()).unwrap();
    bytes[size + 4] = 1;
    assert!(matches!(open(&bytes), Err(Error::Limit(_))));
}
