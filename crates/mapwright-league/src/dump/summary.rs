use std::collections::BTreeSet;

use mapwright_container::mapgeo::{Bounds, MapGeo};
use mapwright_container::navgrid::{FlagOverlay, NavGrid, Rectangle, RegionOverlay};
use mapwright_container::prop::Bin;
use mapwright_container::{Error as Damage, NameHash};
use serde::Serialize;

use super::texture::TextureFigures;
use crate::limits::{Budget, items_of_text};
use crate::{ContainerPath, Error, FileKind, Limits, MapContainer};

/// The main figures of one file, for serialising and comparing.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary(Figures);

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged, rename_all_fields = "camelCase")]
enum Figures {
    Geometry {
        version: u32,
        meshes: usize,
        vertex_buffers: usize,
        index_buffers: usize,
        vertices: u64,
        indices: u64,
        materials: Vec<String>,
        bounds: Option<Bounds>,
    },
    Bin {
        version: u32,
        objects: usize,
        linked: Vec<String>,
        container: Option<ContainerFigures>,
    },
    NavGrid {
        version: u8,
        width: u32,
        height: u32,
        cell_size: f32,
    },
    Overlay {
        version: u8,
        rectangles: usize,
        cells: u64,
    },
    Texture(TextureFigures),
    #[cfg(feature = "archives")]
    Wad {
        version: String,
        entries: Vec<EntryFigures>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
struct ContainerFigures {
    map_path: ContainerPath,
    bounds_min: [f32; 2],
    bounds_max: [f32; 2],
    components: Vec<NameHash>,
    chunks: usize,
    placeables: usize,
}

#[cfg(feature = "archives")]
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
struct EntryFigures {
    path_hash: mapwright_container::PathHash,
    kind: u8,
    size: u32,
}

impl Summary {
    pub(super) fn of_texture(figures: TextureFigures) -> Self {
        Self(Figures::Texture(figures))
    }

    /// The materials that the meshes of geometry use.
    pub(crate) fn materials(&self) -> &[String] {
        if let Figures::Geometry { materials, .. } = &self.0 { materials } else { &[] }
    }

    pub(crate) fn of_geometry(name: &str, geometry: &MapGeo<'_>, limits: &Limits) -> Result<Self, Error> {
        let mut budget = Budget::for_items(limits);
        let (mut vertices, mut indices) = (0, 0);
        let mut materials = BTreeSet::new();
        let mut bounds = Bounds { min: [f32::INFINITY; 3], max: [f32::NEG_INFINITY; 3] };
        let mut is_finite = geometry.meshes().len() > 0;
        for mesh in geometry.meshes() {
            vertices += u64::from(mesh.vertex_count);
            indices += u64::from(mesh.index_count);
            for submesh in mesh.submeshes().filter(|submesh| materials.insert(submesh.material)) {
                budget.spend(name, items_of_text(submesh.material.as_bytes()) as u64)?;
            }
            is_finite &= mesh.bounds.min.iter().chain(&mesh.bounds.max).all(|along| along.is_finite());
            bounds.min = [0, 1, 2].map(|axis| bounds.min[axis].min(mesh.bounds.min[axis]));
            bounds.max = [0, 1, 2].map(|axis| bounds.max[axis].max(mesh.bounds.max[axis]));
        }
        Ok(Self(Figures::Geometry {
            version: geometry.version(),
            meshes: geometry.meshes().len(),
            vertex_buffers: geometry.vertex_buffers().len(),
            index_buffers: geometry.index_buffers().len(),
            vertices,
            indices,
            materials: materials.iter().map(ToString::to_string).collect(),
            bounds: is_finite.then_some(bounds),
        }))
    }

    /// A caller that has read the bin's first container passes it, to save reading it again.
    pub(crate) fn of_bin(bin: &Bin<'_>, first: Option<&MapContainer>) -> Self {
        let read = || MapContainer::all_in(bin).next().as_ref().map(ContainerFigures::of);
        Self(Figures::Bin {
            version: bin.version(),
            objects: bin.objects().len(),
            linked: bin.linked().map(|path| path.to_string()).collect(),
            container: first.map(ContainerFigures::of).or_else(read),
        })
    }

    /// Reads either kind of overlay, or else a grid, and counts the bytes after its end.
    pub(crate) fn of_navigation(
        kind: FileKind,
        bytes: &[u8],
        limits: &Limits,
    ) -> Result<(Self, usize), Damage> {
        fn overlay<T>(version: u8, blocks: &[Rectangle<'_, T>]) -> Summary {
            let cells = blocks.iter().map(|block| u64::from(block.width) * u64::from(block.height)).sum();
            Summary(Figures::Overlay { version, rectangles: blocks.len(), cells })
        }
        let limits = &limits.container;
        Ok(match kind {
            FileKind::FlagOverlay => {
                let file = FlagOverlay::parse(bytes, limits)?;
                (overlay(file.version, &file.rectangles), file.trailing_bytes)
            }
            FileKind::RegionOverlay => {
                let file = RegionOverlay::parse(bytes, limits)?;
                (overlay(file.version, &file.rectangles), file.trailing_bytes)
            }
            _ => {
                let NavGrid { version, width, height, cell_size, trailing_bytes, .. } =
                    NavGrid::parse(bytes, limits)?;
                (Self(Figures::NavGrid { version, width, height, cell_size }), trailing_bytes)
            }
        })
    }

    #[cfg(feature = "archives")]
    pub(crate) fn of_wad<R>(wad: &mapwright_container::wad::Wad<R>) -> Self {
        let (major, minor) = wad.version();
        let entries = wad.entries().iter().map(|entry| EntryFigures {
            path_hash: entry.path,
            kind: entry.storage.number(),
            size: entry.size,
        });
        Self(Figures::Wad { version: format!("{major}.{minor}"), entries: entries.collect() })
    }
}

impl ContainerFigures {
    fn of(container: &MapContainer) -> Self {
        let classes =
            container.components.entries.iter().map(|entry| entry.map_or(NameHash(0), |entry| entry.class));
        Self {
            map_path: container.map_path.clone(),
            bounds_min: container.bounds.min,
            bounds_max: container.bounds.max,
            components: classes.collect(),
            chunks: container.chunks.len(),
            placeables: container.chunks.iter().filter_map(|chunk| chunk.items).sum(),
        }
    }
}
