//! Choices made in the export dialog.

use mapwright_diagnostic::{Finding, Place, list, quote};

use crate::Scene;
use crate::codes::{GLTF_EXTENSION, SCENE_NOT_FIRST};

/// The extensions that change how geometry is stored, each with the way to do without.
const STORAGE: [(&str, &str); 5] = [
    ("KHR_draco_mesh_compression", "untick Data > Compression in Blender's export"),
    ("EXT_meshopt_compression", "run gltfpack without -c or -cc"),
    ("KHR_meshopt_compression", "run gltfpack without -cz"),
    ("KHR_mesh_quantization", "skip quantizing, as gltfpack does with -noq"),
    (
        "EXT_mesh_gpu_instancing",
        "untick Data > Scene Graph > GPU Instances in Blender's export, which also folds `col_` objects into \
         their parent and so loses their names",
    ),
];

/// Extensions that a loader passes over unless the file requires them, likewise.
const APPEARANCE: [(&str, &str); 4] = [
    ("EXT_texture_webp", "set Data > Material > Images to Automatic or JPEG in Blender's export, not WebP"),
    ("EXT_texture_avif", "save the AVIF textures as PNG or JPEG"),
    ("KHR_texture_basisu", "keep the textures as PNG or JPEG, as gltfpack does without -tc"),
    ("KHR_texture_transform", "move the UVs themselves, and not with a Mapping node"),
];
const OTHER: &str = "export without the option or add-on that writes the extension";
/// The one that is known to load: the game's guide has lights in the file, and Blender then requires it.
const LIGHTS: &str = "KHR_lights_punctual";

pub(crate) fn on_export(file: &str, scene: &Scene, findings: &mut Vec<Finding>) {
    if scene.index > 0 {
        let name = |index: usize| match scene.scene_names.get(index).filter(|name| !name.is_empty()) {
            Some(name) => quote(name),
            None => format!("number {index}"),
        };
        let message = format!(
            "the default scene is {}, but the game may load the first, {}",
            name(scene.index),
            name(0)
        );
        let finding =
            Finding::new(&SCENE_NOT_FIRST, Place::file(file), message).with_data("scene", scene.index);
        findings.push(
            finding.with_help("tick Include > Active Scene in Blender's export, to write only that one"),
        );
    }
    findings.extend(extensions(file, scene));
}

fn extensions(file: &str, scene: &Scene) -> Option<Finding> {
    let is_listed =
        |name: &str| scene.extensions_used.iter().chain(&scene.extensions_required).any(|it| it == name);
    let stored = STORAGE.into_iter().filter(|(name, _)| is_listed(name));
    let required = (scene.extensions_required.iter())
        .filter(|name| *name != LIGHTS && STORAGE.iter().all(|(known, _)| known != name))
        .map(|name| {
            (name.as_str(), APPEARANCE.iter().find(|(known, _)| known == name).map_or(OTHER, |it| it.1))
        });
    let (names, mut ways): (Vec<&str>, Vec<&str>) = stored.chain(required).unzip();
    if names.is_empty() {
        return None;
    }
    ways.sort_by_key(|way| *way == OTHER);
    ways.dedup();
    let message =
        format!("the file uses {}, which the game may not read", list(names.iter().map(|name| quote(name))));
    let finding = Finding::new(&GLTF_EXTENSION, Place::file(file), message).with_data("extensions", names);
    Some(finding.with_help(format!("try the map in the game, or {}", ways.join("; "))))
}
