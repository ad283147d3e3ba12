//! The materials that submeshes name.

use std::collections::{HashMap, HashSet};

use mapwright_container::mapgeo::{MapGeo, Mesh, Submesh};
use mapwright_container::{NameHash, Str};
use mapwright_diagnostic::{Finding, Fix, Group, Place, Severity, Suggester, list, quote};

use super::at_mesh;
use super::edits::StoredText;
use super::links::Loaded;
use crate::dump::label;
use crate::kind::base_name;
use crate::model::MISSING_MATERIAL;
use crate::{Map, codes};

/// Missing materials that each get a finding. Any further ones share two more: the errors and the warnings.
const SEPARATE: usize = 50;

/// Raises one finding for each material that is missing, however many submeshes name it.
pub(crate) fn check(
    name: &str,
    geometry: &MapGeo<'_>,
    map: &Map,
    loaded: &Loaded<'_>,
    findings: &mut Vec<Finding>,
) {
    let swaps = map.skins.iter().flat_map(|skin| skin.material_swaps.keys());
    let swapped = swaps.map(|material| NameHash::of(material)).collect();
    let mut checker = Checker { name, map, loaded, swapped, suggester: Suggester::default() };
    let mut positions: HashMap<NameHash, usize> = HashMap::new();
    let mut groups: Vec<Missing<'_>> = Vec::new();
    let mut further: [Missing<'_>; 2] = Default::default();
    for mesh in geometry.meshes() {
        for submesh in mesh.submeshes() {
            let path = submesh.material.name_hash();
            if map.materials.contains_key(&path) {
                continue;
            }
            if groups.len() < SEPARATE && !positions.contains_key(&path) {
                positions.insert(path, groups.len());
                groups.push(Missing::default());
            }
            let position = positions.get(&path);
            let Missing { group, meant, uses } = match position {
                Some(position) => &mut groups[*position],
                None => &mut further[usize::from(checker.is_excused(path))],
            };
            let material = submesh.material;
            let advice = group.is_empty().then(|| checker.advice(&material.to_str(), path));
            let (help, suggestion) = advice.unwrap_or_default();
            // The groups for further materials mix names, so no one replacement fits them.
            if let Some(suggestion) = position.and(suggestion) {
                *meant = Some((material, suggestion));
            }
            uses.extend(meant.map(|_| StoredText::of_submesh(submesh.offset, material.as_bytes().len())));
            group.add(|| checker.finding(&mesh, &submesh).with_help(help));
        }
    }
    findings.extend(groups.into_iter().chain(further).filter_map(|missing| missing.finish(name)));
}

/// The submeshes that share one finding.
#[derive(Default)]
struct Missing<'a> {
    group: Group,
    /// The name that they have, and the one that they probably should.
    meant: Option<(Str<'a>, &'a str)>,
    /// Where each has that name, if another was meant.
    uses: Vec<StoredText>,
}

impl Missing<'_> {
    fn finish(self, file: &str) -> Option<Finding> {
        let fix = self.meant.and_then(|(written, meant)| {
            let edits: Option<Vec<_>> = self.uses.iter().map(|text| text.change_to(file, meant)).collect();
            let title = format!("change {} to {}", quote(&written.to_str()), quote(meant));
            Some(Fix::suggested(title, edits?.into_iter().flatten()))
        });
        Some(self.group.finish("submesh")?.with_fixes(fix))
    }
}

struct Checker<'a> {
    name: &'a str,
    map: &'a Map,
    loaded: &'a Loaded<'a>,
    swapped: HashSet<NameHash>,
    suggester: Suggester,
}

impl<'a> Checker<'a> {
    /// Whether the game may well draw what the author meant.
    fn is_excused(&self, path: NameHash) -> bool {
        path == const { NameHash::of(MISSING_MATERIAL) }
            || self.swapped.contains(&path)
            || !self.loaded.absent.is_empty()
    }

    fn finding(&self, mesh: &Mesh<'_>, submesh: &Submesh<'_>) -> Finding {
        let (material, path) = (submesh.material.to_str(), submesh.material.name_hash());
        let fault = match self.loaded.class_of(path) {
            Some(class) => format!("is a {}, not a StaticMaterialDef", label(class)),
            None => "the bin does not define".to_owned(),
        };
        let message = format!("mesh {} uses the material {}, which {fault}", mesh.index, quote(&material));
        let finding =
            Finding::new(&codes::MATERIAL_MISSING, Place::offset(self.name, submesh.offset), message)
                .with_severity(if self.is_excused(path) { Severity::Warning } else { Severity::Error })
                .with_data("material", material.into_owned());
        at_mesh(finding, mesh)
    }

    /// The help, and the material that it suggests.
    fn advice(&mut self, material: &str, path: NameHash) -> (String, Option<&'a str>) {
        const ADD: &str = "add a StaticMaterialDef with that path to the bin";
        if material.is_empty() || material == MISSING_MATERIAL {
            return ("the mesh was exported without a material: assign it one of the bin's".to_owned(), None);
        }
        if self.swapped.contains(&path) {
            return (format!("a skin's MaterialSwap replaces it; for other skins, {ADD}"), None);
        }
        if let Some(misfiled) = self.map.materials.values().find(|each| each.name.name_hash() == Some(path)) {
            let help = format!(
                "the object {} has that `name`, but the game goes by an object's path: rename the object",
                misfiled.path
            );
            return (help, None);
        }
        let meant = self.suggest(material);
        let help = match (meant, &self.loaded.absent) {
            (Some(meant), _) => format!("did you mean {}? Otherwise {ADD}", quote(meant)),
            (None, absent) if absent.is_empty() => {
                format!("{ADD}, or give the submesh one of the bin's materials")
            }
            (None, absent) => {
                format!("unless a linked bin has it ({}), {ADD}", list(absent.iter().map(|bin| quote(bin))))
            }
        };
        (help, meant)
    }

    /// Goes by the last part of the path: the rest is long and shared, and exporters often drop it.
    fn suggest(&mut self, material: &str) -> Option<&'a str> {
        let (map, path) = (self.map, NameHash::of(material));
        let materials = map.materials.values().filter(|each| !map.ships_both([path, each.path]));
        let named =
            materials.filter_map(|each| each.name.as_str().filter(|name| NameHash::of(name) == each.path));
        let names = || named.clone();
        let meant = self.suggester.closest(base_name(material), names().map(base_name))?;
        let mut candidates = names().filter(|name| base_name(name) == meant);
        self.suggester.closest(material, candidates.clone()).or_else(|| candidates.next())
    }
}
