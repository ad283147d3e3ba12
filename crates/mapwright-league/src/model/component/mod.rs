//! The feature blocks of a container, each with its defaults filled in.

mod features;

use mapwright_container::NameHash;
use mapwright_container::prop::{Bin, Struct};
use serde::Serialize;

use super::class;
use super::fields::Fields;

pub use features::{
    AntiAliasing, Bake, ChunkControl, ChunkVisibility, ContainsOtherMaps, LightingV2, Minimap, NavGrid,
    NavGridOverlay, NavGridOverlays, QualityLod, Ssao, Sun, TerrainPaint, ThemeMusic,
};

/// A container's `components`, and for each feature the entry that the game takes: the first of that
/// class or of a subclass.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Components {
    /// The whole list in order. A null entry is `None`.
    #[serde(skip)]
    pub entries: Vec<Option<Entry>>,
    /// `MapSunProperties`.
    pub sun: Option<Sun>,
    /// `MapBakeProperties`.
    pub bake: Option<Bake>,
    /// `MapNavGrid`. Without one the game goes on with no navigation grid.
    pub nav_grid: Option<NavGrid>,
    /// `MapNavGridOverlaysComponent`.
    pub nav_grid_overlays: Option<NavGridOverlays>,
    /// `MapQualityLodComponent`.
    pub quality_lod: Option<QualityLod>,
    /// `MapMinimap`.
    pub minimap: Option<Minimap>,
    /// `MapTerrainPaint`.
    pub terrain_paint: Option<TerrainPaint>,
    /// `MapChunkVisibility`.
    pub chunk_visibility: Option<ChunkVisibility>,
    /// `MapLightingV2`.
    pub lighting: Option<LightingV2>,
    /// `MapSSAO`.
    pub ssao: Option<Ssao>,
    /// `MapThemeMusic`.
    pub theme_music: Option<ThemeMusic>,
    /// `MapAntiAliasing`.
    pub anti_aliasing: Option<AntiAliasing>,
    /// `MapContainsOtherMaps`.
    pub other_maps: Option<ContainsOtherMaps>,
}

/// One entry of `components`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its class.
    pub class: NameHash,
    /// Where it starts in the bin.
    pub offset: u64,
}

impl Entry {
    fn of(body: Struct<'_>) -> Self {
        Self { class: body.class(), offset: body.offset() }
    }

    /// Whether it is of that class or of a subclass.
    pub(crate) fn is_a(self, class: NameHash) -> bool {
        class::lineage(self.class).any(|own| own == class)
    }
}

impl Components {
    /// The entry that the game takes when it wants that class.
    pub fn first(&self, class: NameHash) -> Option<Entry> {
        self.entries.iter().flatten().copied().find(|entry| entry.is_a(class))
    }

    pub(super) fn read<'a>(container: Fields<'a, '_>, bin: &Bin<'a>) -> Self {
        let bodies: Vec<Option<Struct<'a>>> = container.items("components").collect();
        let first = |class| {
            let body = bodies.iter().flatten().find(|body| Entry::of(**body).is_a(class));
            body.map(|body| container.of(*body))
        };
        Self {
            entries: bodies.iter().map(|body| body.map(Entry::of)).collect(),
            sun: first(class::SUN).map(Sun::read),
            bake: first(class::BAKE).map(Bake::read),
            nav_grid: first(class::NAV_GRID).map(NavGrid::read),
            nav_grid_overlays: first(class::NAV_GRID_OVERLAYS).map(|own| NavGridOverlays::read(own, bin)),
            quality_lod: first(class::QUALITY_LOD).map(QualityLod::read),
            minimap: first(class::MINIMAP).map(Minimap::read),
            terrain_paint: first(class::TERRAIN_PAINT).map(TerrainPaint::read),
            chunk_visibility: first(class::CHUNK_VISIBILITY).map(ChunkVisibility::read),
            lighting: first(class::LIGHTING).map(LightingV2::read),
            ssao: first(class::SSAO).map(|_| Ssao {}),
            theme_music: first(class::THEME_MUSIC).map(ThemeMusic::read),
            anti_aliasing: first(class::ANTI_ALIASING).map(AntiAliasing::read),
            other_maps: first(class::OTHER_MAPS).map(ContainsOtherMaps::read),
        }
    }
}
