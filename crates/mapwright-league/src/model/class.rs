//! The classes that the rules name, and what extends what among the components.

use mapwright_container::NameHash;

macro_rules! classes {
    ($($constant:ident = $name:literal,)*) => {
        $(pub(crate) const $constant: NameHash = NameHash::of($name);)*
    };
}

classes! {
    CONTAINER = "MapContainer",
    CHUNK = "MapPlaceableContainer",
    MAP = "Map",
    SKIN = "MapSkin",
    MATERIAL = "StaticMaterialDef",
    OVERLAYS = "MapNavGridOverlays",
    DYNAMIC_POINT_LIGHT = "MapDynamicPointLight",
    DYNAMIC_SPOTLIGHT = "MapDynamicSpotlight",
    LIGHTING_VOLUME = "MapLightingVolume",
    CHILD_CONTROLLER = "ChildMapVisibilityController",
    MUTATOR_CONTROLLER = "MutatorMapVisibilityController",
    LEGACY_CONTROLLER = "LegacyVisFlagVisController",
    COMPONENT = "MapComponent",
    GRAPHICS_FEATURE = "MapGraphicsFeature",
    SUN = "MapSunProperties",
    BAKE = "MapBakeProperties",
    NAV_GRID = "MapNavGrid",
    NAV_GRID_OVERLAYS = "MapNavGridOverlaysComponent",
    QUALITY_LOD = "MapQualityLodComponent",
    MINIMAP = "MapMinimap",
    TERRAIN_PAINT = "MapTerrainPaint",
    CHUNK_VISIBILITY = "MapChunkVisibility",
    LIGHTING = "MapLightingV2",
    SSAO = "MapSSAO",
    THEME_MUSIC = "MapThemeMusic",
    ANTI_ALIASING = "MapAntiAliasing",
    OTHER_MAPS = "MapContainsOtherMaps",
    TRANSITION_POSITIONS = "MapTransitionPositions",
    TFT_TRANSITION_POSITIONS = "TftMapTransitionPositions",
}

// Nobody has recovered the names of these.
pub(crate) const SWITCH_CONTROLLER: NameHash = NameHash(0xe07e_dfa4);
pub(crate) const LAYER_CONTROLLER: NameHash = NameHash(0xc406_a533);
pub(crate) const BARON_PIT_CONTROLLER: NameHash = NameHash(0xec73_3fe2);
const BAKE_BASE: NameHash = NameHash(0x8e82_82a9);

const GRAPHICS_FEATURES: [NameHash; 13] = [
    TERRAIN_PAINT,
    LIGHTING,
    SSAO,
    ANTI_ALIASING,
    TRANSITION_POSITIONS,
    NameHash::of("MapClouds"),
    NameHash::of("MapGameplayTexture"),
    NameHash::of("MapDynamicLighting"),
    NameHash::of("MapLightRegions"),
    NameHash(0x1c4b_ac51),
    NameHash(0x4848_6635),
    NameHash(0x50db_156b),
    NameHash(0x5d3f_0253),
];

/// A component's class and each class that it extends, nearest first.
pub(crate) fn lineage(component: NameHash) -> impl Iterator<Item = NameHash> {
    std::iter::successors(Some(component), |&class| match class {
        COMPONENT => None,
        BAKE => Some(BAKE_BASE),
        TFT_TRANSITION_POSITIONS => Some(TRANSITION_POSITIONS),
        _ if GRAPHICS_FEATURES.contains(&class) => Some(GRAPHICS_FEATURE),
        _ => Some(COMPONENT),
    })
}
