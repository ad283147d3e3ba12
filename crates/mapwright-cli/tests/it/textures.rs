use mapwright_testkit::league::texture::{Format, Texture};
use mapwright_testkit::league::wad::{Storage, Wad};

use crate::sandbox::Sandbox;

#[test]
fn textures_come_from_the_map_and_then_from_the_game() {
    let sandbox = Sandbox::new().with_sample("league", "map");
    let texture = |side| Texture::flat(Format::Bc1, side, side, [255; 4]).to_tex();
    let path = |name| format!("ASSETS/Maps/KitPieces/Millrace/millrace_{name}.tex");
    let wad = Wad::new().with(&path("ground"), texture(8), Storage::Zstd);
    let wad = wad.with(&path("stones"), texture(4), Storage::Raw);
    sandbox.write("Game/DATA/FINAL/Maps/Shipping/Map90.wad.client", wad.to_bytes());
    for name in ["ground", "leaves"] {
        std::fs::remove_file(sandbox.path(&format!("map/millrace_{name}.tex"))).unwrap();
    }
    let widths = || {
        let glb = std::fs::read(sandbox.path("a.glb")).unwrap();
        let headers = glb.windows(8).filter(|bytes| bytes.starts_with(b"IHDR"));
        let mut widths: Vec<u8> = headers.map(|bytes| bytes[7]).collect();
        widths.sort_unstable();
        widths
    };
    sandbox.run("convert map --to glb -o a.glb").prints("2 textures that the map's files lack; pass --game");
    assert_eq!(widths(), [64, 64]);
    let run = sandbox.run("convert map --to glb -o a.glb --game Game --texture-size 32");
    run.prints("millrace_leaves.tex\": neither the map's files nor the game have it");
    assert_eq!(widths(), [8, 32, 32]);
}
