//! A Coilbox map as the game draws it: the terrain under its picture, and the models.

use std::collections::{BTreeMap, BTreeSet};

use mapwright_coilbox::play::{Placement, Terrain};
use mapwright_coilbox::{Image, Layout};
use mapwright_diagnostic::{count, list, quote};
use mapwright_gltf::{Detail, Material, Matrix, ModelId, Part, Texture, Wrap};
use mapwright_manifest::coilbox::{ModelSource, Size};
use mapwright_source::Source;

use super::{Error, World};

/// Draws the map, and gives the terrain for whoever needs its heights.
pub(super) fn draw(map: &Layout, source: &dyn Source, world: &mut World) -> Result<Terrain, Error> {
    let terrain = map.terrain(source, &world.limits.coilbox)?;
    draw_terrain(&terrain, picture(map, source, world)?, world)?;
    draw_models(map, source, &terrain, world)?;
    if map.manifest().towns {
        world.left_out.push("the towns, fields and lanes, which the game makes up".into());
    }
    if map.manifest().files.surround.is_some() {
        world.left_out.push("the surround beyond the frame".into());
    }
    Ok(terrain)
}

/// The picture as a file that glTF allows.
fn picture(map: &Layout, source: &dyn Source, world: &World) -> Result<Vec<u8>, Error> {
    let name = &map.manifest().files.picture;
    world.afford(source.len_of(name)?)?;
    let file = Image::read_plain_file(source, name, &world.limits.coilbox)?;
    world.afford(file.len() as u64)?;
    Ok(file)
}

fn draw_terrain(terrain: &Terrain, picture: Vec<u8>, world: &mut World) -> Result<(), Error> {
    let mut texture = Texture::new(picture);
    texture.wrap = [Wrap::Clamp; 2];
    let mut material = Material::new("picture", [1.0; 4]);
    material.base_color_texture = Some(texture);
    let material = world.glb.add_material(&material)?;

    let Size { width, height } = terrain.size();
    let vertices = terrain.vertices().map(|(at, up)| {
        let position = [(at.x - width / 2.0) as f32, up, (at.y - height / 2.0) as f32];
        (position, [(at.x / width) as f32, (at.y / height) as f32])
    });
    let (positions, uvs): (Vec<_>, Vec<_>) = vertices.unzip();
    let triangles: Vec<_> = terrain.triangles().collect();
    let part = Part::new(&positions, &triangles).with_computed_normals().with_uvs(&uvs);
    let mesh = world.glb.add_mesh("terrain", &[part.with_material(material)])?;
    world.glb.add_node(Some(world.root), "terrain", Matrix::IDENTITY, Some(mesh))?;
    world.afford(0)
}

fn draw_models(map: &Layout, source: &dyn Source, terrain: &Terrain, world: &mut World) -> Result<(), Error> {
    let (mut stored, mut gaps) = (BTreeMap::new(), Gaps::default());
    for model in &map.manifest().models {
        let file = match &model.model {
            ModelSource::File(file) => file.as_str(),
            ModelSource::Game(name) => {
                gaps.of_the_game.insert(name);
                continue;
            }
        };
        if !stored.contains_key(file) {
            stored.insert(file, store(file, source, &mut gaps, world)?);
        }
        let Some(id) = stored[file] else { continue };
        world.afford(0)?;
        let [x, y, z, translation] =
            Placement::new(model, terrain).matrix(terrain.size()).map(|[x, y, z, _]| [x, y, z]);
        world.glb.place_model(
            Some(world.root),
            world.name(file),
            Matrix { axes: [x, y, z], translation },
            id,
        )?;
    }
    world.left_out.extend(gaps.phrases());
    world.afford(0)
}

/// Adds a model's file, if it can be read whole.
fn store<'a>(
    file: &'a str,
    source: &dyn Source,
    gaps: &mut Gaps<'a>,
    world: &mut World,
) -> Result<Option<ModelId>, Error> {
    let reading = mapwright_gltf::read(source, file, Detail::Surface, &world.limits.geometry)?;
    let Some(mut scene) = reading.scene.filter(|scene| reading.report.is_ok() && scene.is_complete()) else {
        gaps.unreadable.insert(file);
        return Ok(None);
    };
    if scene.side_files.iter().any(|side| side.found.is_none()) {
        gaps.untextured.insert(file);
    }
    let names = scene.nodes.iter_mut().map(|node| &mut node.name);
    for name in names.chain(scene.meshes.iter_mut().map(|mesh| &mut mesh.name)) {
        *name = world.name(name).to_owned();
    }
    Ok(Some(world.glb.add_model(&scene)?))
}

/// The models that are left out, in whole or in part.
#[derive(Default)]
struct Gaps<'a> {
    of_the_game: BTreeSet<&'a str>,
    unreadable: BTreeSet<&'a str>,
    untextured: BTreeSet<&'a str>,
}

impl Gaps<'_> {
    fn phrases(self) -> impl Iterator<Item = String> {
        let kinds = [
            (self.of_the_game, "", "that only the game has"),
            (self.unreadable, "", "without a readable scene"),
            (self.untextured, "the missing textures of ", "in the map's folder"),
        ];
        kinds.into_iter().filter(|(names, ..)| !names.is_empty()).map(|(names, before, after)| {
            format!(
                "{before}{} {after}: {}",
                count(names.len(), "model"),
                list(names.iter().map(|name| quote(name)))
            )
        })
    }
}
