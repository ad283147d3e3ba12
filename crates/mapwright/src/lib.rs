#![doc = include_str!("../README.md")]

#[cfg(feature = "author")]
pub use mapwright_author as author;
#[cfg(feature = "bintext")]
pub use mapwright_bintext as bintext;
#[cfg(feature = "coilbox")]
pub use mapwright_coilbox as coilbox;
#[cfg(feature = "container")]
pub use mapwright_container as container;
pub use mapwright_diagnostic as diagnostic;
#[cfg(feature = "fingerprint")]
pub use mapwright_fingerprint as fingerprint;
#[cfg(feature = "gltf")]
pub use mapwright_gltf as gltf;
#[cfg(feature = "graph")]
pub use mapwright_graph as graph;
#[cfg(feature = "ironlark")]
pub use mapwright_ironlark as ironlark;
#[cfg(feature = "league")]
pub use mapwright_league as league;
#[cfg(feature = "manifest")]
pub use mapwright_manifest as manifest;
#[cfg(feature = "find")]
pub use mapwright_open::*;
#[cfg(feature = "render")]
pub use mapwright_render as render;
pub use mapwright_source as source;
#[cfg(feature = "texture")]
pub use mapwright_texture as texture;
#[cfg(feature = "trace")]
pub use mapwright_trace as trace;
#[cfg(feature = "walk")]
pub use mapwright_walk as walk;
#[cfg(feature = "zip")]
pub use mapwright_zip as zip;
