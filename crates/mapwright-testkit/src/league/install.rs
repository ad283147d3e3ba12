//! A small install of the game.
//!
//! ```
//! use mapwright_testkit::league::install::Install;
//!
//! let files = Install::small().to_files();
//! assert!(files.iter().any(|(name, _)| name == "DATA/FINAL/Maps/Shipping/Map11.wad.client"));
//! ```

use std::collections::BTreeMap;

use super::bin::{Bin, Struct, Value};
use super::mapgeo::MapGeo;
use super::navgrid::NavGrid;
use super::path_hash;
use super::texture::{Format, Texture};
use super::wad::{Storage, Wad};

/// The texture of the ground in the maps of [`Install::small`], which their bins name by its path.
pub const GROUND: &str = "ASSETS/Maps/KitPieces/Ground.tex";
/// Their second texture, which lies in `Common.wad.client`, and which their bins name only by its hash.
pub const WALL: &str = "ASSETS/Maps/Shared/Wall.tex";
const GRID: &str = "ASSETS/Maps/NavGrid/AIPath.aimesh_ngrid";

/// The archives below `DATA/FINAL/Maps/Shipping`, by their names without `.wad.client`.
#[derive(Clone, Debug, Default)]
pub struct Install {
    archives: BTreeMap<String, Wad>,
}

impl Install {
    /// `Map11` with `Base_SRX` (skin `Default`), `Bloom` (skins `Bloom` and `Spring`), and `Base`, which lies in `SR`
    /// and has no skin; `Map12` with its own `Base`; and `Common`.
    pub fn small() -> Self {
        let textures = [GROUND.into(), Value::File(path_hash(WALL))];
        let [rift, bloom, old, abyss] = ["Map11/Base_SRX", "Map11/Bloom", "SR/Base", "Map12/Base"]
            .map(|end| format!("Maps/MapGeometry/{end}"));
        let maps = [("Map11", &rift), ("Map11", &bloom), ("Map11", &old), ("Map12", &abyss)];
        let install = maps
            .iter()
            .fold(Self::default(), |install, (archive, path)| install.with_map(archive, path, &textures));
        install
            .with_skins(11, &[("Default", &rift), ("Bloom", &bloom), ("Spring", &bloom)])
            .with_skins(12, &[("Default", &abyss)])
            .with("Map11", GROUND, texture([80, 140, 60, 255]))
            .with("Map12", GROUND, texture([80, 140, 60, 255]))
            .with("Common", WALL, texture([130, 130, 140, 255]))
            .with("Common", GRID, NavGrid::new(7, 4, 4).to_bytes())
    }

    /// Adds a file.
    #[must_use]
    pub fn with(mut self, archive: &str, path: &str, content: Vec<u8>) -> Self {
        let files = &mut self.archives.entry(archive.to_owned()).or_default().files;
        files.push((path_hash(path), content, Storage::Zstd));
        self
    }

    /// Adds a map with a sun, and with a square and a material for each of the textures: a path, or a `file` value.
    #[must_use]
    pub fn with_map(self, archive: &str, path: &str, textures: &[Value]) -> Self {
        let (mut bin, mut geometry) = (Bin::new(), MapGeo::new(18));
        for (number, texture) in textures.iter().enumerate() {
            let (name, x) = (format!("{path}/Material{number}"), number as f32 * 100.0);
            let sampler = Struct::new("StaticMaterialShaderSamplerDef")
                .with("TextureName", "DiffuseTexture")
                .with("texturePath", texture.clone());
            bin = bin.with(
                &name,
                Struct::new("StaticMaterialDef")
                    .with("name", &*name)
                    .with("samplerValues", Value::list([sampler])),
            );
            let corners = [[x, 0.0, 0.0], [x, 0.0, 100.0], [x + 100.0, 0.0, 0.0], [x + 100.0, 0.0, 100.0]];
            geometry.add_triangles(&name, &corners, &[0, 1, 2, 2, 1, 3]);
        }
        let sun = Struct::new("MapSunProperties").with("sunColor", [1.0; 4]);
        let components = [sun, Struct::new("MapNavGrid").with("NavGridPath", GRID)].map(Value::pointer);
        let container =
            Struct::new("MapContainer").with("mapPath", path).with("components", Value::list(components));
        self.with(archive, &format!("data/{path}.materials.bin"), bin.with(path, container).to_bytes()).with(
            archive,
            &format!("data/{path}.mapgeo"),
            geometry.to_bytes(),
        )
    }

    /// Adds the bin of the map with that number: the name and the link of each skin.
    #[must_use]
    pub fn with_skins(self, map: u32, skins: &[(&str, &str)]) -> Self {
        let add = |bin: Bin, &(name, link): &(&str, &str)| {
            bin.with(
                format!("Skins/{name}"),
                Struct::new("MapSkin").with("name", name).with("mMapContainerLink", link),
            )
        };
        let bin = skins.iter().fold(Bin::new(), add);
        self.with(&format!("Map{map}"), &format!("data/maps/shipping/map{map}/map{map}.bin"), bin.to_bytes())
    }

    /// The name and the bytes of each file.
    pub fn to_files(&self) -> Vec<(String, Vec<u8>)> {
        let file = |(name, wad): (&String, &Wad)| {
            (format!("DATA/FINAL/Maps/Shipping/{name}.wad.client"), wad.to_bytes())
        };
        self.archives.iter().map(file).collect()
    }
}

/// A small `.tex` of one colour.
pub fn texture(color: [u8; 4]) -> Vec<u8> {
    Texture::flat(Format::Bc1, 8, 8, color).with_levels().to_tex()
}
