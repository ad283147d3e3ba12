use std::path::{Component, Path};

use mapwright_diagnostic::{Place, Report, quote};
use mapwright_manifest::ironlark::codes::MANIFEST_TOML;
use mapwright_manifest::ironlark::{Draft, MapManifest, ModManifest, decode, file_in_mod};
use mapwright_source::{Folder, Source};

use crate::files::{Files, read_manifest};
use crate::layout::Layout;
use crate::level::Level;
use crate::{CheckedSpawn, Environment, Error, Limits, Map, ModId, Scene, mod_check};

/// What reading a map's mod gave.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// The verdict. Its id is `author:mod` as the folders spell it, and absent outside a workshop.
    pub report: Report,
    /// The resolved map, if the report has no error.
    pub map: Option<Map>,
    /// The name of the geometry file, if it was found.
    pub geometry: Option<String>,
    /// As much of the geometry as could be read, even under a refused manifest.
    /// [`is_collider`](crate::is_collider) splits its nodes.
    pub scene: Option<Scene>,
    /// Every spawn point that could be read, even under a refused manifest.
    pub spawn_points: Vec<CheckedSpawn>,
    /// The light, even under a refused manifest. A faulty value has its default.
    pub environment: Option<Environment>,
    /// The files that the game opens, sorted: the manifests, the geometry with its side files, and the
    /// mod's sounds, archetype scenes and code.
    pub needed_files: Vec<String>,
}

impl Reading {
    /// The findings and the needed files so far, and no map.
    pub(crate) fn unresolved(Files { report, needed, .. }: Files) -> Self {
        Self { report, needed_files: needed.into_iter().collect(), ..Self::default() }
    }
}

/// Reads and checks the map whose mod folder is `source`.
///
/// `steps` are the names of the folders down to that one, such as `["assets", "workshop", "acme", "quay"]`,
/// on disk or in an archive. They give the mod its id.
pub fn read(source: &dyn Source, steps: &[&str], limits: &Limits) -> Result<Reading, Error> {
    let layout = Layout::of(steps);
    let mut files = Files::new(source, limits);
    let manifest = mod_check::check(&mut files, &layout, true)?;
    read_map(files, layout.id, manifest.as_ref())
}

/// As [`read`], for a mod's folder on disk.
pub fn open(path: impl AsRef<Path>, limits: &Limits) -> Result<Reading, Error> {
    let path = path.as_ref();
    // A link in a workshop gives its own name to the mod, so links are resolved only to settle `..`.
    let climbs = path.components().any(|step| step == Component::ParentDir);
    let whole = if climbs { path.canonicalize() } else { std::path::absolute(path) };
    let whole = whole.map_err(|cause| mapwright_source::Error::io(path.to_string_lossy(), cause))?;
    let steps: Vec<_> = whole.iter().map(|step| step.to_string_lossy()).collect();
    read(&Folder::new(path)?, &steps.iter().map(AsRef::as_ref).collect::<Vec<_>>(), limits)
}

/// The rest of [`read`], once the mod itself is checked.
pub(crate) fn read_map(
    mut files: Files,
    id: Option<ModId>,
    about: Option<&ModManifest>,
) -> Result<Reading, Error> {
    let help = "add map.toml with the two lines `[map]` and `gltf = \"level.glb\"`: only that makes a map";
    let file = files.require(MapManifest::FILE, Place::file(MapManifest::FILE), help);
    let level = file.map(|file| read_level(&mut files, &file)).transpose()?.flatten();
    let mut reading = Reading::unresolved(files);
    let Some((manifest, level)) = level else {
        let sentence = "the geometry and the spawn points were not checked: map.toml gives no geometry";
        reading.report.unchecked.push(sentence.into());
        return Ok(reading);
    };
    reading.environment = Some(manifest.environment);
    if level.scene.is_none() {
        let sentence = "the colliders and the spawn points were not checked: there is no geometry";
        reading.report.unchecked.push(sentence.into());
    }
    let about = about.filter(|_| reading.report.is_ok());
    let map = about.and_then(|about| Map::new(id, about, &manifest, &level));
    Ok(Reading { map, geometry: level.file, scene: level.scene, spawn_points: level.spawn_points, ..reading })
}

fn read_level(files: &mut Files, file: &str) -> Result<Option<(MapManifest, Level)>, Error> {
    let bytes = read_manifest(files.source, file, files.limits)?;
    let Some(text) = decode(file, &bytes).drain_into(&mut files.report.findings) else { return Ok(None) };
    let checked = MapManifest::draft(&text);
    let is_guess = checked.findings.iter().any(|finding| finding.is(&MANIFEST_TOML));
    let Some(draft) = checked.drain_into(&mut files.report.findings) else { return Ok(None) };
    let mut level = Level::new(&draft.manifest);
    level.file = find_geometry(files, &draft, is_guess);
    if let Some(file) = &level.file {
        let (scene, report) = files.read_gltf(file)?;
        level.scene = scene;
        files.absorb(report);
    }
    let before = files.report.findings.len();
    level.examine(&draft, files.limits, &mut files.report)?;
    if is_guess {
        files.report.findings.truncate(before);
        files.report.unchecked.push("the rest of map.toml is checked once its syntax is mended".into());
    }
    Ok(Some((draft.manifest, level)))
}

/// After a syntax error the name is a guess, so its absence is no finding.
fn find_geometry(files: &mut Files, draft: &Draft<MapManifest>, is_guess: bool) -> Option<String> {
    let (name, place) = (file_in_mod(&draft.manifest.gltf)?, draft.place("map.gltf"));
    if is_guess {
        return files.find(&name, &place);
    }
    let is_gltf = |name: &&String| name.ends_with(".glb") || name.ends_with(".gltf");
    let help = match files.source.names().iter().find(is_gltf) {
        Some(other) => format!("export the level under that name, or name {}", quote(other)),
        None => "export the level from Blender as glTF, into the folder of map.toml".to_owned(),
    };
    files.require(&name, place, &help)
}
