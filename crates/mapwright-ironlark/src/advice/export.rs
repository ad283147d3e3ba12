//! Choices made in the export dialog.

use mapwright_diagnostic::{Finding, Place, list, quote};

use crate::Scene;
use crate::codes::{GLTF_EXTENSION, SCENE_NOT_FIRST};

/// The extensions that change how geometry is stored, each with the way to do without.
const EXTENSIONS: [(&str, &str); 5] = [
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
    let listed = || scene.extensions_used.iter().chain(&scene.extensions_required);
    let (names, ways): (Vec<&str>, Vec<&str>) =
        EXTENSIONS.into_iter().filter(|(name, _)| listed().any(|used| used == name)).unzip();
    if !names.is_empty() {
        let message = format!("the geometry uses {}, which the game may not read", list(&names));
        let finding =
            Finding::new(&GLTF_EXTENSION, Place::file(file), message).with_data("extensions", names);
        findings.push(finding.with_help(format!("try the map in the game, or {}", ways.join("; "))));
    }
}
