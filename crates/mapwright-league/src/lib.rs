#![doc = include_str!("../README.md")]

mod check;
pub mod codes;
mod dump;
mod error;
mod game;
mod kind;
mod limits;
mod map;
mod model;
mod mods;
mod package;
mod reading;
mod store;
mod surface;
mod text;

pub use dump::{Dump, Summary, decode_texture, known_name, names_for};
pub use error::Error;
pub use game::{Game, IN_GAME};
pub use kind::FileKind;
pub use limits::Limits;
pub use map::Map;
pub use mapwright_bintext as bintext;
pub use mapwright_container::{self as container, NameHash, Names, PathHash};
pub use mapwright_core::LimitError;
pub use mapwright_diagnostic as diagnostic;
pub use mapwright_source as source;
pub use model::{
    AssetPath, Bounds, Chunk, Conditions, ContainerId, ContainerPath, Controller, ControllerRule, Instance,
    InstanceId, Lighting, MapContainer, MapPoint, MapSkin, Material, Name, ParentMode, Placeable, Placeables,
    Quality, Registry, Sampler, Visibility, Wrap, component,
};
pub use mods::{Description, Layer, Mod, ModFile, ModForm, Part, Spare};
pub use package::{Assets, Change, Entry, FileRoot, OpenOptions, Package, read, read_all};
pub use reading::{MapFile, Reading};
pub use surface::{Alpha, Surface, Textures, Uvs};
pub use text::{compile_text, print_text};
