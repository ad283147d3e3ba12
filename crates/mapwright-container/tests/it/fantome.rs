use mapwright_container::fantome::Fantome;
use mapwright_container::{Error, PathHash};
use mapwright_source::Memory;
use mapwright_testkit::league::wad::{Storage, Wad};

use crate::limits;

#[test]
fn every_place_in_the_layout_is_found() {
    let source = Memory::new()
        .with("Raw/Data/Raw.bin", "raw")
        .with(
            "WAD/Map11.wad.client",
            Wad::new().with("data/packed.bin", b"packed".to_vec(), Storage::Zstd).to_bytes(),
        )
        .with("WAD/readme.txt", "")
        .with("wad/Map12.WAD/8A2037e9ebf37ae6.materials.bin", "hashed")
        .with("wad/Map12.WAD/data/0000000000000001.bin", "deep")
        .with("wad\\Map12.WAD\\DATA\\Loose.bin", "loose");
    let package = Fantome::new(&source, &limits());
    let parts: Vec<_> = package.parts().iter().map(|part| (part.name(), part.is_packed())).collect();
    assert_eq!(parts, [("Raw", false), ("WAD/Map11.wad.client", true), ("wad/Map12.WAD", false)]);
    for (path, content) in
        [("raw", "raw"), ("packed", "packed"), ("loose", "loose"), ("0000000000000001", "deep")]
    {
        assert_eq!(package.read(PathHash::of(&format!("data/{path}.bin"))).unwrap(), Some(content.into()));
    }
    assert_eq!(package.read(PathHash(1)).unwrap(), None);
    let (mut folder, hash) = (package.open(&package.parts()[2]).unwrap(), PathHash(0x8a20_37e9_ebf3_7ae6));
    assert_eq!(folder.peek(hash, 4).unwrap(), Some(b"hash".to_vec()));
    assert_eq!(folder.stored_name(hash), Some("wad/Map12.WAD/8A2037e9ebf37ae6.materials.bin"));

    let mut small = limits();
    small.max_entry_bytes = 2;
    assert!(matches!(Fantome::new(&source, &small).read(PathHash::of("data/raw.bin")), Err(Error::Limit(_))));
}

#[test]
fn the_description_is_read_as_people_save_it() {
    let info = |bytes: &[u8]| Fantome::new(&Memory::new().with("meta/Info.json", bytes), &limits()).info();
    let text = "\u{feff}{\"Name\": \"Été\",\r\n\"Author\": \"\", \"Version\": \"1\", \"Description\": \"\", \"Layers\": {}}";
    assert_eq!(info(text.as_bytes()).unwrap().unwrap().name, "Été");
    assert!(info(b"{}").unwrap_err().to_string().contains("Name"));
    assert!(info(b"\xff\xfe{\0}\0").unwrap_err().to_string().contains("UTF-16"));
    assert_eq!(info(b"{\n  ?").unwrap_err().offset(), Some(4));
    assert!(matches!(info(&vec![b' '; (1 << 20) + 1]), Err(Error::Limit(_))));
    assert_eq!(Fantome::new(&Memory::new(), &limits()).info().unwrap(), None);
}
