//! From a file in a source to a scene.

mod accessor;
mod budget;
mod buffers;
mod conformance;
mod container;
mod contents;
mod document;
#[cfg(feature = "draco")]
mod draco;
mod files;
mod geometry;
mod glb;
mod instances;
mod json_only;
mod log;
mod material;
#[cfg(feature = "meshopt")]
mod meshopt;
mod topology;
mod tree;
mod whole;

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hash;

use mapwright_diagnostic::{Report, quote};
use mapwright_source::Source;

use self::budget::Budget;
pub use self::budget::Spent;
use self::buffers::Buffers;
use self::container::Container;
pub(crate) use self::contents::{Contents, append};
use self::document::Document;
use self::files::Files;
pub use self::json_only::{Json, read_json};
use self::log::Log;
use crate::{Error, Limits, Scene, SideFile};

/// Extensions, by the start of their names, that are read or that leave the geometry as it is.
const UNDERSTOOD: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_",
];

/// How much of each mesh is decoded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Detail {
    /// Positions and triangles, and materials without their textures. No image is opened.
    #[default]
    Shape,
    /// Also normals, texture coordinates, vertex colours, and the PNG and JPEG textures of materials.
    Surface,
}

/// What reading a glTF file gave.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The findings, and what was not examined for want of a decoder.
    pub report: Report,
    /// As much of the scene as could be read, also when there are errors.
    pub scene: Option<Scene>,
    /// The files that it names, also when it has no scene. `None` if it is too damaged to tell.
    pub side_files: Option<Vec<SideFile>>,
}

/// Reads the `.glb` or `.gltf` file of that name. Its content tells which it is, not its name.
///
/// All of the file's nodes and meshes are checked, since a loader builds them all. Side files are
/// looked up from the file's own folder, and must lie inside `source`.
pub fn read(source: &dyn Source, name: &str, detail: Detail, limits: &Limits) -> Result<Reading, Error> {
    read_next(source, name, detail, limits, &mut Spent::default())
}

/// As [`read`], for one of several files that share the limits. What it uses is added to `spent`.
pub fn read_next(
    source: &dyn Source,
    name: &str,
    detail: Detail,
    limits: &Limits,
    spent: &mut Spent,
) -> Result<Reading, Error> {
    let budget = Budget::new(name, limits);
    budget.deduct(spent);
    let reading = read_within(source, name, detail, &budget, None);
    *spent = budget.spent();
    reading
}

/// As [`read`], with all the file's contents if it has a scene.
pub(crate) fn read_contents(
    source: &dyn Source,
    name: &str,
    limits: &Limits,
) -> Result<(Reading, Option<Contents>), Error> {
    let mut contents = None;
    let reading = read_within(source, name, Detail::Shape, &Budget::new(name, limits), Some(&mut contents))?;
    Ok((reading, contents))
}

fn read_within(
    source: &dyn Source,
    name: &str,
    detail: Detail,
    budget: &Budget,
    contents: Option<&mut Option<Contents>>,
) -> Result<Reading, Error> {
    let mut files = Files::new(source, name, budget);
    let refused = |finding| Ok(Reading { report: Report::new(vec![finding]), scene: None, side_files: None });
    if !source.contains(name) {
        return refused(files.missing(name));
    }
    let bytes = files.read(name)?;
    let container = match Container::parse(name, &bytes) {
        Ok(container) => container,
        Err(finding) => return refused(*finding),
    };
    let lengths = container.lengths();
    budget.json_bytes.spend(lengths.copied)?;
    budget.string_bytes.spend(lengths.longest_string)?;
    budget.json_containers.spend(container.brackets())?;
    let document = match container.document() {
        Ok(document) => document,
        Err(finding) => return refused(*finding),
    };
    budget.nodes.spend(document.nodes.len())?;

    let log = Log::new(&container);
    let buffers = Buffers::load(&document, container.binary, &mut files, &log)?;
    let reader = Reader { document: &document, buffers, budget, log: &log, detail };
    let scene = reader.scene(&mut files)?;
    if let Some(contents) = contents.filter(|_| scene.is_some()) {
        *contents = Some(reader.contents(container.json.as_str(), &mut files)?);
    }
    drop(reader);
    let side_files = files.finish(&log);
    let mut report = log.into_report();
    if let Some(scene) = scene.as_ref().filter(|_| report.is_ok()) {
        report.findings.extend(conformance::check(&container, &document, scene));
    }
    budget.decoded_bytes.spend(report.place_bytes())?;
    let scene = scene.map(|scene| Scene { side_files: side_files.clone(), ..scene });
    Ok(Reading { report, scene, side_files: Some(side_files) })
}

/// What every stage of one reading shares.
struct Reader<'a> {
    document: &'a Document<'a>,
    buffers: Buffers<'a>,
    budget: &'a Budget<'a>,
    log: &'a Log<'a>,
    detail: Detail,
}

impl Reader<'_> {
    fn scene(&self, files: &mut Files) -> Result<Option<Scene>, Error> {
        let Document { extensions_used, extensions_required, accessors, buffer_views, .. } = self.document;
        let is_understood = |name: &&String| UNDERSTOOD.iter().any(|start| name.starts_with(start));
        if let Some(name) = extensions_required.iter().find(|name| !is_understood(name)) {
            self.log.unchecked(format!("what the required extension {} adds was not examined", quote(name)));
        }
        for index in 0..buffer_views.len() {
            skipped(self.check_view(index as u32))?;
        }
        for index in 0..accessors.len() {
            skipped(self.layout(index as u32))?;
        }
        let (materials, uv_rules) = self.materials(files)?;
        let meshes = self.meshes(&uv_rules)?;
        Ok(skipped(self.tree(meshes))?.map(|scene| Scene {
            materials,
            extensions_used: extensions_used.iter().cloned().collect(),
            extensions_required: extensions_required.iter().cloned().collect(),
            ..scene
        }))
    }
}

/// Why a part of the file gave no value.
enum Stop {
    /// The log says why, and the rest of the file can still be read.
    Skip,
    /// The whole reading ends.
    Fatal(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}

type Step<T> = Result<T, Stop>;

/// Carries on without the value of a step that was skipped.
fn skipped<T>(step: Step<T>) -> Result<Option<T>, Error> {
    match step {
        Ok(value) => Ok(Some(value)),
        Err(Stop::Skip) => Ok(None),
        Err(Stop::Fatal(error)) => Err(error),
    }
}

/// The outcomes of steps, so that what many parts of a file share is decoded, or fails, only once.
struct Memo<K, V>(RefCell<HashMap<K, Option<V>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    fn get(&self, key: K, step: impl FnOnce() -> Step<V>) -> Step<V> {
        if let Some(known) = self.0.borrow().get(&key) {
            return known.clone().ok_or(Stop::Skip);
        }
        let outcome = skipped(step())?;
        self.0.borrow_mut().insert(key, outcome.clone());
        outcome.ok_or(Stop::Skip)
    }
}
