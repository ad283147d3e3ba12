//! Hashes that should lead to an object or an item of the bin.

use mapwright_container::NameHash;
use mapwright_container::mapgeo::MapGeo;
use mapwright_container::prop::Bin;
use mapwright_diagnostic::{Finding, Group, Place, quote};

use super::{at_mesh, at_position};
use crate::model::class;
use crate::{Controller, MapContainer, codes};

/// The bins that are loaded for one map: its own, and those linked bins that are at hand.
#[derive(Debug)]
pub(crate) struct Loaded<'a> {
    pub(crate) bins: Vec<Bin<'a>>,
    /// The linked bins that are not at hand, and so may hold anything.
    pub(crate) absent: Vec<String>,
}

impl Loaded<'_> {
    pub(crate) fn class_of(&self, path: NameHash) -> Option<NameHash> {
        self.bins.iter().find_map(|bin| bin.object(path)).map(|object| object.class())
    }

    /// New patches add classes of controller, so only classes known to be something else are ruled out.
    fn lacks_controller(&self, link: &NameHash) -> bool {
        self.class_of(*link)
            .is_none_or(|class| matches!(class, class::MATERIAL | class::CHUNK | class::CONTAINER))
    }
}

/// Checks the links from the container, its placed objects and the controllers.
pub(crate) fn check_bin(
    name: &str,
    container: &MapContainer,
    controllers: &[Controller],
    loaded: &Loaded<'_>,
    findings: &mut Vec<Finding>,
) {
    findings.extend(chunks(name, container, loaded));
    let mut group = Group::default();
    let dangling = |link: Option<NameHash>| link.filter(|link| loaded.lacks_controller(link));
    for item in container.placeables.iter() {
        if let Some(link) = dangling(item.controller) {
            let owner = || format!("the placed object {}", quote(&item.name.to_string()));
            group.add(|| at_position(no_controller(name, item.offset, &owner(), link), item.position()));
        }
    }
    for control in container.components.chunk_visibility.iter().flat_map(|all| &all.chunks) {
        if let Some(link) = dangling(control.controller) {
            group.add(|| no_controller(name, control.offset, "a chunk of MapChunkVisibility", link));
        }
    }
    for child in controllers {
        for parent in child.parents().iter().filter(|parent| loaded.lacks_controller(parent)) {
            group.add(|| {
                no_controller(name, child.offset, &format!("the controller {}", child.path), *parent)
            });
        }
    }
    findings.extend(group.finish("link"));
}

fn chunks(name: &str, container: &MapContainer, loaded: &Loaded<'_>) -> Option<Finding> {
    let components = &container.components;
    let listed = container.chunks.iter().map(|chunk| ("`chunks`", chunk.link, chunk.offset));
    let controls = components.chunk_visibility.iter().flat_map(|all| &all.chunks);
    let controlled = controls.map(|control| ("MapChunkVisibility", control.chunk, control.offset));
    let host = components.other_maps.as_ref().zip(components.first(class::OTHER_MAPS));
    let hosted = host.map(|(host, entry)| ("MapContainsOtherMaps", host.locations, entry.offset));
    let mut group = Group::default();
    for (owner, link, offset) in listed.chain(controlled).chain(hosted) {
        let Some(link) = link.filter(|link| loaded.class_of(*link) != Some(class::CHUNK)) else { continue };
        group.add(|| {
            let message = format!("{owner} links {link}, which is not a MapPlaceableContainer of the bin");
            Finding::new(&codes::CHUNK_UNRESOLVED, Place::offset(name, offset), message)
                .with_help(
                    "restore that chunk, correct the link to the chunk's whole path, or remove the entry",
                )
                .with_data("chunk", link.to_string())
        });
    }
    group.finish("link")
}

/// Checks the region and controller hashes of the meshes.
pub(crate) fn check_geometry(
    name: &str,
    geometry: &MapGeo<'_>,
    container: Option<&MapContainer>,
    loaded: &Loaded<'_>,
    findings: &mut Vec<Finding>,
) {
    let (mut regions, mut controllers) = (Group::default(), Group::default());
    for mesh in geometry.meshes() {
        let region = mesh.region.filter(|key| container.is_some_and(|own| !own.placeables.has_key(*key)));
        if let Some(region) = region {
            regions.add(|| {
                let message = format!(
                    "mesh {} has the region hash {region}, which is the key of no placed object",
                    mesh.index
                );
                let finding = Finding::new(
                    &codes::REGION_UNRESOLVED,
                    Place::offset(name, mesh.offset),
                    message,
                )
                .with_help(
                    "use the key of an entry in a chunk's `items` (not the hash of its name), or 0 for none",
                )
                .with_data("region", region.to_string());
                at_mesh(finding, &mesh)
            });
        }
        if let Some(link) = mesh.controller.filter(|link| loaded.lacks_controller(link)) {
            controllers.add(|| {
                at_mesh(no_controller(name, mesh.offset, &format!("mesh {}", mesh.index), link), &mesh)
            });
        }
    }
    findings.extend([regions, controllers].into_iter().filter_map(|group| group.finish("mesh")));
}

fn no_controller(name: &str, offset: u64, owner: &str, link: NameHash) -> Finding {
    let message = format!("{owner} is under {link}, which is not a visibility controller of the bin");
    Finding::new(&codes::CONTROLLER_UNRESOLVED, Place::offset(name, offset), message)
        .with_help("copy that controller into the bin, or clear the reference")
        .with_data("controller", link.to_string())
}
