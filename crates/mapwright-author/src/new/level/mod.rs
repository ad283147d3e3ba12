//! A playable Ironlark mod, made of a level that is only drawn.

mod area;
mod error;
mod hints;
mod marks;
mod notes;
mod pleasant;
mod proxies;
mod roles;
mod scale;
mod signature;
mod spawns;
mod stamp;
mod survey;
mod update;
mod water;

use std::collections::HashSet;

use mapwright_diagnostic::{Report, count};
use mapwright_gltf::{Detail, Editor, Part, Scene};
use mapwright_ironlark::walk::{Body, Ground};
use mapwright_ironlark::{Limits, is_collider, walk_meshes};
use mapwright_manifest::ironlark::{MapManifest, SpawnPoint};
use mapwright_source::{Memory, Source};

pub use self::error::LevelError;
pub(crate) use self::marks::is_marked_solid;
use self::notes::Notes;
use self::roles::Role;
pub use self::update::{Update, ironlark_update};
use super::ironlark::{LEVEL, manifests};
use super::{Error, Options, Scaffold};
use crate::colliders;

/// A level with its colliders.
struct Built {
    bytes: Vec<u8>,
    scene: Scene,
    ground: Ground,
    /// At least one.
    areas: Vec<area::Area>,
    notes: Notes,
}

/// An Ironlark mod of the `.glb` or `.gltf` file of that name, with colliders and spawn points.
///
/// The level keeps all that the file has, and takes in its side files. `col_` objects stay, and other engines' marks
/// are converted.
pub fn ironlark_from(
    source: &dyn Source,
    file: &str,
    options: &Options,
    limits: &Limits,
) -> Result<Scaffold, Error> {
    let names = (2..).map(|number| LEVEL.replace('.', &format!("-{number}.")));
    let is_free = |name: &String| !options.present.names().iter().any(|held| held.eq_ignore_ascii_case(name));
    let level = [LEVEL.to_owned()].into_iter().chain(names).find(is_free).unwrap_or_default();
    let mut built = build(source, file, &level, options, limits)?;

    let mut files = Memory::new().with(&level, std::mem::take(&mut built.bytes));
    let mut map = MapManifest::new(&level);
    let mut judge = |points: &[SpawnPoint]| {
        map.spawn_points = points.to_vec();
        manifests(&mut files, &map, options);
        let reading = mapwright_ironlark::read_with(&files, &[], options.body, limits)?;
        Ok(reading.spawn_points.iter().map(|point| point.fault.is_none()).collect())
    };
    let (points, region) = spawns::choose(&built.scene, &built.ground, &built.areas, &mut judge)?;
    let own = built.ground.regions()[region].area;
    let largest = built.areas.iter().map(|it| it.shape.area).fold(0.0, f64::max);
    let passed_over = if largest > own {
        format!("; one of {largest:.0} m² was taken for a roof, a backdrop or a sea bed")
    } else {
        String::new()
    };
    built.notes.say(format!(
        "placed {} in a connected area of {own:.0} m²{passed_over}",
        count(points.len(), "spawn point")
    ));
    hints::of(&built, &points).into_iter().for_each(|hint| built.notes.say(hint));
    map.spawn_points = points;
    manifests(&mut files, &map, options);
    Ok(Scaffold { files, notes: built.notes.finish(), report: None })
}

/// Makes the file that is to be called `level`.
fn build(
    source: &dyn Source,
    file: &str,
    level: &str,
    options: &Options,
    limits: &Limits,
) -> Result<Built, Error> {
    let body = &options.body;
    body.check()?;
    let (reading, editor) = Editor::open(source, file, &limits.geometry)?;
    let (Some(input), Some(mut editor)) = (reading.scene.filter(Scene::is_complete), editor) else {
        return Err(unreadable(&reading.report));
    };
    if let Some(cause) = scale::too_small(&input).or_else(|| scale::too_far(&input)) {
        return Err(LevelError::NoGround(cause).into());
    }
    let mut notes = Notes::default();
    scale::too_large(&input, body)
        .into_iter()
        .chain(scale::on_its_side(&input))
        .for_each(|hint| notes.say(hint));
    if let repaired @ 1.. = editor.repair(&input) {
        notes.say(format!(
            "corrected the length of {}, which glTF requires to be 1",
            count(repaired, "normal")
        ));
    }
    if editor.names_other_files() {
        notes.say("an extension of the file names other files; copy those into the mod yourself");
    }
    add_colliders(input, &mut editor, body, limits, &mut notes)?;

    let (bytes, scene) = reread(stamp::write(editor, level)?, limits)?;
    let ground = Ground::new(&walk_meshes(&scene, is_collider).0, body, &limits.walk)?;
    let areas = area::ranked(&scene, &ground);
    if areas.first().is_none_or(|area| ground.spread(area.shape.region, 2).len() < 2) {
        return Err(LevelError::NoGround(scale::why_no_ground(&scene, body)).into());
    }
    Ok(Built { bytes, scene, ground, areas, notes })
}

fn add_colliders(
    input: Scene,
    editor: &mut Editor,
    body: &Body,
    limits: &Limits,
    notes: &mut Notes,
) -> Result<(), Error> {
    let objects = roles::objects(&input);
    let with_role =
        |role: Role| objects.iter().filter(move |object| object.role == role).map(|object| object.node);
    let bare: HashSet<usize> = with_role(Role::Drawn).map(|node| node.index).collect();
    let [kept, converted] = [Role::Kept, Role::Converted].map(|role| with_role(role).count());
    for node in with_role(Role::Drawn).filter(|node| editor.is_animated(node)) {
        notes.add(
            "animated, but a collider does not move; end the name in `-nocol` to leave it without",
            node,
        );
    }
    proxies::convert(&input, &objects, editor, body, notes)?;
    let scene = match objects.iter().any(|object| object.mark.is_some()) {
        true => reread(editor.clone().into_glb()?, limits)?.1,
        false => input,
    };

    let fitted = colliders::fit(&scene, &|node| bare.contains(&node.index), &is_collider, body)?;
    for collider in &fitted.colliders {
        let place = |corner: u32| collider.matrix.point(collider.positions[corner as usize].map(f64::from));
        let mesh = signature::name(collider.triangles.iter().map(|triangle| triangle.map(place)));
        let part = Part::new(&collider.positions, &collider.triangles).with_computed_normals();
        editor.add_object(&collider.name, collider.matrix, &mesh, part)?;
    }
    fitted.notes.into_iter().for_each(|note| notes.say(note));
    let triangles = fitted.colliders.iter().map(|collider| collider.triangles.len()).sum();
    let mut summary =
        format!("fitted {} with {}", count(fitted.colliders.len(), "collider"), count(triangles, "triangle"));
    for (number, words) in [(kept, "kept"), (converted, "converted")].into_iter().filter(|it| it.0 > 0) {
        summary += &format!(", {words} {number} of yours");
    }
    notes.say(summary);
    Ok(())
}

/// The bytes again, and their scene.
fn reread(bytes: Vec<u8>, limits: &Limits) -> Result<(Vec<u8>, Scene), Error> {
    let mut files = Memory::new().with(LEVEL, bytes);
    let reading = mapwright_gltf::read(&files, LEVEL, Detail::Shape, &limits.geometry)?;
    let scene =
        reading.scene.filter(|_| reading.report.is_ok()).ok_or_else(|| unreadable(&reading.report))?;
    Ok((files.remove(LEVEL).unwrap_or_default(), scene))
}

fn unreadable(report: &Report) -> Error {
    let missing = report.warnings().filter(|finding| finding.is(&mapwright_gltf::codes::GLTF_IMAGE_MISSING));
    let cause = match report.errors().chain(missing).next() {
        Some(finding) => format!("{}; {}", finding.message, finding.help),
        None => format!("{}; export it without compression", report.unchecked.join("; ")),
    };
    LevelError::Unreadable(cause).into()
}
