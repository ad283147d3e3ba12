use std::mem;
use std::path::Path;
use std::sync::Arc;

use mapwright_diagnostic::{Place, Report, quote, windows_names};
use mapwright_manifest::ironlark::codes::MANIFEST_TOML;
use mapwright_manifest::ironlark::{Draft, MapManifest, ModManifest, decode, file_in_mod};
use mapwright_source::{Folder, Source, steps_to};

use crate::files::{Files, Named};
use crate::layout::Layout;
use crate::level::Level;
use crate::{
    Budget, Cache, CheckedSpawn, Environment, Error, Limits, Map, ModId, Options, Scene, Walk, mod_check,
    version,
};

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
    /// Where a player can walk, even under a refused manifest. `None` without colliders, or if the report says why.
    pub walk: Option<Arc<Walk>>,
    /// The light, even under a refused manifest. An invalid value has its default.
    pub environment: Option<Environment>,
    /// The files that the game opens, sorted: the manifests, the geometry with its side files, and the
    /// mod's sounds, archetype scenes and code. If a glTF file is too damaged to name its side files, those
    /// [named after it](crate::gltf::named_after) count.
    pub needed_files: Vec<String>,
}

impl Reading {
    /// The folder of a zip under which the [`needed_files`](Self::needed_files) go, so that a player can unpack it
    /// into the content root: `workshop/<author>/<mod>`. It is empty for a refused map or one without an id.
    pub fn pack_folder(&self) -> String {
        self.map.as_ref().and_then(|map| map.id.as_ref()).map(ModId::folder).unwrap_or_default()
    }

    /// Takes the findings and the needed files so far, and has no map.
    pub(crate) fn unresolved(files: &mut Files) -> Self {
        let needed_files = files.take_needed();
        files.report.findings.extend(windows_names(&needed_files));
        Self { report: mem::take(&mut files.report), needed_files, ..Self::default() }
    }

    fn with(self, Level { file, scene, spawn_points, walk, .. }: Level) -> Self {
        Self { geometry: file, scene, spawn_points, walk, ..self }
    }
}

/// Reads and checks the map whose mod folder is `source`.
///
/// `steps` are the names of the folders down to that one, such as `["assets", "workshop", "acme", "quay"]`,
/// on disk or in an archive. They give the mod its id.
pub fn read(source: &dyn Source, steps: &[&str], limits: &Limits) -> Result<Reading, Error> {
    read_with(source, steps, Options::default(), limits)
}

/// As [`read`], for another [`Body`](crate::Body) or with more of the level's meshes.
///
/// With [`Detail::Surface`](crate::Detail), [`Reading::scene`] has all that it takes to draw the map: normals, texture
/// coordinates, vertex colours and textures. Damage in those is then a finding too.
pub fn read_with(
    source: &dyn Source,
    steps: &[&str],
    options: impl Into<Options>,
    limits: &Limits,
) -> Result<Reading, Error> {
    read_mod(&mut Files::new(source, limits), steps, options.into())
}

/// Gives what [`read_with`] gives. The walkable ground comes from `cache` while the colliders, the body and the limits
/// are those of the last call.
pub fn read_cached(
    source: &dyn Source,
    steps: &[&str],
    options: impl Into<Options>,
    limits: &Limits,
    cache: &Cache,
) -> Result<Reading, Error> {
    let mut files = Files::new(source, limits);
    files.cache = Some(cache);
    read_mod(&mut files, steps, options.into())
}

/// As [`read_with`], for one of the maps of an archive. What it costs is drawn from `budget`, even if it fails.
pub fn read_next(
    source: &dyn Source,
    steps: &[&str],
    options: impl Into<Options>,
    limits: &Limits,
    budget: &mut Budget,
) -> Result<Reading, Error> {
    budget.check()?;
    let mut files = Files::new(source, limits);
    let reading = read_mod(&mut files, steps, options.into());
    budget.draw(&files.cost);
    reading
}

/// Reads and checks a glTF `file` as the level of a map, without any manifest. The reading has no [`Map`].
pub fn read_geometry(
    source: &dyn Source,
    file: &str,
    options: impl Into<Options>,
    limits: &Limits,
) -> Result<Reading, Error> {
    let mut files = Files::new(source, limits);
    let found = files.require(file, Place::file(file), Named::Fixed, "export the level from Blender as glTF");
    let mut level = Level::read(&mut files, found, &[], options.into())?;
    level.examine(None, &mut files)?;
    Ok(Reading::unresolved(&mut files).with(level))
}

/// As [`read`], for a mod's folder on disk.
pub fn open(path: impl AsRef<Path>, limits: &Limits) -> Result<Reading, Error> {
    open_with(path, Options::default(), limits)
}

/// As [`read_with`], for a mod's folder on disk.
pub fn open_with(
    path: impl AsRef<Path>,
    options: impl Into<Options>,
    limits: &Limits,
) -> Result<Reading, Error> {
    let steps = steps_to(&path)?;
    read_with(
        &Folder::new(path.as_ref())?,
        &steps.iter().map(AsRef::as_ref).collect::<Vec<_>>(),
        options,
        limits,
    )
}

fn read_mod(files: &mut Files, steps: &[&str], options: Options) -> Result<Reading, Error> {
    let layout = Layout::of(steps);
    let manifest = mod_check::check(files, &layout, true)?;
    read_map(files, layout.id, manifest.as_ref(), options)
}

/// The rest of [`read`], once the mod itself is checked.
pub(crate) fn read_map(
    files: &mut Files,
    id: Option<ModId>,
    about: Option<&ModManifest>,
    options: Options,
) -> Result<Reading, Error> {
    let help = "add map.toml with the two lines `[map]` and `gltf = \"level.glb\"`: only that makes a map";
    let file = files.require(MapManifest::FILE, Place::file(MapManifest::FILE), Named::Fixed, help);
    let level = file.map(|file| read_level(files, &file, options)).transpose()?.flatten();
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
    Ok(Reading { map, ..reading }.with(level))
}

fn read_level(
    files: &mut Files,
    file: &str,
    options: Options,
) -> Result<Option<(MapManifest, Level)>, Error> {
    let bytes = files.read_manifest(file)?;
    let Some(text) = decode(file, &bytes).drain_into(&mut files.report.findings) else { return Ok(None) };
    let mut checked = MapManifest::draft(&text);
    files.count_fixes(&bytes, &checked.findings);
    version::move_to_mod(files, &text, &mut checked.findings)?;
    // Other programs have a map.toml too, and no fix of theirs is certain.
    if !["gltf", ".glb", "spawn_points"].iter().any(|word| text.as_str().contains(word)) {
        checked
            .findings
            .iter_mut()
            .flat_map(|finding| &mut finding.fixes)
            .for_each(|fix| fix.certain = false);
    }
    let is_guess = checked.findings.iter().any(|finding| finding.is(&MANIFEST_TOML));
    let Some(draft) = checked.drain_into(&mut files.report.findings) else { return Ok(None) };
    let geometry = find_geometry(files, &draft, is_guess);
    let mut level = Level::read(files, geometry, &draft.manifest.spawn_points, options)?;
    let before = files.report.findings.len();
    level.examine(Some(&draft), files)?;
    if is_guess {
        files.report.findings.truncate(before);
        files.report.unchecked.push("the rest of map.toml is checked once its syntax is fixed".into());
    }
    Ok(Some((draft.manifest, level)))
}

/// After a syntax error the name is a guess, so its absence is not a finding.
fn find_geometry(files: &mut Files, draft: &Draft<MapManifest>, is_guess: bool) -> Option<String> {
    let (name, place) = (file_in_mod(&draft.manifest.gltf)?, draft.place("map.gltf"));
    if is_guess {
        return files.find(&name, &place, Named::Fixed);
    }
    let is_gltf = |name: &&String| name.ends_with(".glb") || name.ends_with(".gltf");
    let other = files.source.names().iter().find(is_gltf);
    let help = match other {
        Some(other) => format!("export the level under that name, or name {}", quote(other)),
        None => "export the level from Blender as glTF, into the folder of map.toml".to_owned(),
    };
    let found = files.require(&name, place, Named::Path, &help);
    if let (None, Some(other), Some(missing)) = (&found, other, files.report.findings.last_mut())
        && missing.help == help
    {
        missing.fixes.extend(Named::Path.fix(&name, other, &missing.place));
    }
    found
}
