use std::collections::BTreeMap;

use mapwright_container::NameHash;
use mapwright_container::prop::{Bin, List};
use serde::Serialize;

use crate::model::fields::Fields;
use crate::model::{AssetPath, Name, Quality, class};

/// Declares structures whose fields are each one field of the bin, or else a default.
/// A field with `from` is worked out by the closure that follows.
macro_rules! features {
    (@read $fields:ident, $key:literal or $default:expr) => { $fields.get($key).unwrap_or($default) };
    (@read $fields:ident, from $read:expr) => { $read($fields) };
    ($(
        $(#[$doc:meta])*
        $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty = ($($how:tt)*),)* }
    )*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[serde(rename_all = "camelCase")]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$field_doc])* pub $field: $type,)*
        }

        impl $name {
            pub(super) fn read(fields: Fields<'_, '_>) -> Self {
                Self { $($field: features!(@read fields, $($how)*),)* }
            }
        }
    )*};
}

features! {
    /// Sun, sky and fog.
    Sun {
        /// The direction towards the sun.
        sun_direction: [f32; 3] = ("sunDirection" or [0.0, 0.707, 0.707]),
        /// The colour of direct light.
        sun_color: [f32; 4] = ("sunColor" or [1.0; 4]),
        /// A factor on direct light.
        sun_intensity_scale: f32 = ("SunIntensityScale" or 1.0),
        /// The colour of light from above.
        sky_light_color: [f32; 4] = ("skyLightColor" or [0.705, 0.88, 1.0, 1.0]),
        /// A factor on light from the sky.
        sky_light_scale: f32 = ("skyLightScale" or 0.2),
        /// The colour of light from the sides.
        horizon_color: [f32; 4] = ("horizonColor" or [0.4, 0.4, 0.4, 1.0]),
        /// The colour of light from below.
        ground_color: [f32; 4] = ("groundColor" or [0.1, 0.1, 0.1, 1.0]),
        /// A factor on lightmaps.
        light_map_color_scale: f32 = ("lightMapColorScale" or 1.0),
        /// Whether there is fog.
        fog_enabled: bool = ("fogEnabled" or true),
        /// The colour of the fog.
        fog_color: [f32; 4] = ("fogColor" or [0.2, 0.2, 0.4, 1.0]),
        /// Its second colour.
        fog_alternate_color: [f32; 4] = ("fogAlternateColor" or [0.1, 0.1, 0.2, 1.0]),
        /// Where the fog starts and ends.
        fog_start_and_end: [f32; 2] = ("fogStartAndEnd" or [0.0, -2000.0]),
    }

    /// The baked light grid, and the shadow channels of stationary lights.
    Bake {
        /// The file of the light grid.
        light_grid: Option<AssetPath> = ("lightGridFileName" or None),
        /// Its resolution.
        light_grid_size: u32 = ("lightGridSize" or 64),
        /// `StationaryLightChannelAssignments`: a channel for the hash of each stationary light's `name`.
        light_channels: BTreeMap<NameHash, u8> = (from light_channels),
    }

    /// The grid on which units find their way.
    NavGrid {
        /// The `.aimesh_ngrid` file.
        path: Option<AssetPath> = ("NavGridPath" or None),
        /// The `NavGridConfig` object that names its regions.
        config: Option<NameHash> = ("NavGridConfig" or None),
    }

    /// One set of changes to the navigation grid.
    NavGridOverlay {
        /// Its name.
        name: Name = ("name" or Name::default()),
        /// The `.ngrid_overlay` file, which replaces cell flags.
        flags: Option<AssetPath> = ("navGridFileName" or None),
        /// The `.rg_overlay` file, which replaces regions.
        regions: Option<AssetPath> = ("regionsFilename" or None),
    }

    /// The graphics qualities at which simpler geometry is loaded.
    QualityLod {
        /// A bit for each such [`Quality`].
        qualities: u8 = ("LodQualities" or 0),
    }

    /// The minimap. [`Instance::minimap_point`](crate::Instance::minimap_point) finds a position on it.
    Minimap {
        /// Whether it is shown.
        enabled: bool = ("MinimapEnabled" or true),
        /// Its picture.
        texture: Option<AssetPath> = ("texturePath" or None),
    }

    /// Paint over the terrain.
    TerrainPaint {
        /// Its texture.
        texture: Option<AssetPath> = ("TerrainPaintTexturePath" or None),
    }

    /// Whole chunks under visibility controllers.
    ChunkVisibility {
        /// Each chunk with its controller.
        chunks: Vec<ChunkControl> = (from chunk_controls),
    }

    /// One chunk under a visibility controller.
    ChunkControl {
        /// The chunk's object.
        chunk: Option<NameHash> = ("chunk" or None),
        /// The controller's object.
        controller: Option<NameHash> = ("VisibilityController" or None),
        /// Where this entry starts in the bin.
        #[serde(skip)]
        offset: u64 = (from |fields: Fields<'_, '_>| fields.body.offset()),
    }

    /// Settings of the newer lighting model.
    LightingV2 {
        /// How far bounced light reaches.
        bounce_light_falloff_distance: f32 = ("BounceLightFalloffDistance" or 3000.0),
        /// The least part that the environment's colour takes.
        minimum_environment_color_contribution: f32 = ("MinimumEnvironmentColorContribution" or 0.0),
    }

    /// The audio events of a board's music.
    ThemeMusic {
        /// Sent on entering the board.
        enter_board_event: String = ("EnterBoardEvent" or String::new()),
        /// Sent on leaving it.
        exit_board_event: String = ("ExitBoardEvent" or String::new()),
        /// The board's own theme.
        local_theme_music: String = ("LocalThemeMusic" or String::new()),
        /// Sent between themes.
        transition_event: String = ("ThemeMusicTransitionEvent" or String::new()),
        /// Audio switches and their values.
        switches: BTreeMap<String, String> = (from music_switches),
    }

    /// Anti-aliasing.
    AntiAliasing {
        /// The game's number for the method.
        mode: u8 = ("Mode" or 1),
    }

    /// Marks a container as the host of further instances.
    ContainsOtherMaps {
        /// The chunk of locators at which they stand. [`MapContainer::locations`](crate::MapContainer) has them.
        locations: Option<NameHash> = ("MapContainerLocations" or None),
    }
}

fn light_channels(bake: Fields<'_, '_>) -> BTreeMap<NameHash, u8> {
    bake.entries("StationaryLightChannelAssignments").collect()
}

fn music_switches(music: Fields<'_, '_>) -> BTreeMap<String, String> {
    music.entries("MusicSwitches").collect()
}

fn chunk_controls(visibility: Fields<'_, '_>) -> Vec<ChunkControl> {
    let entries = visibility.unnamed::<List<'_>>(0x6355_dd6f).into_iter().flat_map(List::iter);
    entries.filter_map(|entry| Some(ChunkControl::read(visibility.of(entry.as_struct()?)))).collect()
}

impl QualityLod {
    /// Whether the game loads a LOD file at that quality.
    pub fn applies(&self, quality: Quality) -> bool {
        quality.is_in(self.qualities)
    }
}

/// Screen-space ambient occlusion. The layout of its settings is not known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Ssao {}

/// Changes to the navigation grid that map states switch on.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NavGridOverlays {
    /// The `MapNavGridOverlays` object that lists them.
    pub link: Option<NameHash>,
    /// The overlays. There are none when that object is in another bin.
    pub overlays: Vec<NavGridOverlay>,
}

impl NavGridOverlays {
    pub(super) fn read<'a>(fields: Fields<'a, '_>, bin: &Bin<'a>) -> Self {
        let link: Option<NameHash> = fields.get("overlays").flatten();
        let list = link.and_then(|link| bin.object(link)).filter(|list| list.class() == class::OVERLAYS);
        let overlays = list.into_iter().flat_map(|list| fields.of(list.body).structs("overlays"));
        Self { link, overlays: overlays.map(NavGridOverlay::read).collect() }
    }
}
