use mapwright_author::convert::{Converted, Error, Input, Limits, Options, to_glb, to_ironlark};
use mapwright_gltf::{Alpha, Scene, Wrap};
use mapwright_league::Package;
use mapwright_source::Memory;
use mapwright_testkit::league::material::Material;
use mapwright_testkit::league::texture::{Format, Texture, tex_header};
use mapwright_testkit::league::tiles::Tiles;

use crate::{assert_near, checked, scene};

const SAND: [u8; 4] = [200, 100, 50, 255];

fn flat(side: u32, color: [u8; 4]) -> Texture {
    Texture::flat(Format::Bgra8, side, side, color)
}

fn tiles(materials: impl IntoIterator<Item = Material>) -> Tiles {
    let mut tiles = Tiles::default();
    for material in materials {
        tiles.add(&material, [0., 0., 900., 900.], 0., 2.);
    }
    tiles
}

fn files(tiles: &Tiles) -> Memory {
    tiles.files().into_iter().collect()
}

fn convert<T>(files: &Memory, to: impl FnOnce(Input) -> T) -> T {
    let package = Package::new(files, &Default::default()).unwrap();
    let entry = package.entries().next().unwrap();
    to(Input::TexturedLeague(&entry.read().unwrap(), &package.assets(entry)))
}

fn glb(files: &Memory, size: Option<u32>, limits: &Limits) -> Result<Converted<Vec<u8>>, Error> {
    let mut options = Options::default();
    options.texture_size = size;
    convert(files, |input| to_glb(input, &options, limits))
}

/// The scene, the number of its images, and the notes but for the first, which every map has.
fn export(files: &Memory) -> (Scene, usize, Vec<String>) {
    let made = glb(files, None, &Limits::default()).unwrap();
    let images = made.value.windows(4).filter(|four| four == b"\x89PNG").count();
    (scene(&made.value), images, made.left_out[1..].to_vec())
}

/// The width of a material's image, and the samples of its pixels.
fn image(scene: &Scene, material: usize) -> (u32, Vec<u8>) {
    let file = &scene.materials[material].base_color_texture.as_ref().unwrap().image;
    let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    (reader.next_frame(&mut samples).unwrap().width, samples)
}

#[test]
fn a_material_has_its_picture_tint_cut_off_and_wrapping() {
    let leaves =
        Material { address: [1, 2], cutoff: Some(0.3), blends: true, ..Material::new("A/leaves.tex") };
    let blended = |path| Material { blends: true, tint: Some([0.5, 0.25, 0.]), ..Material::new(path) };
    let picture = Texture::new(Format::Bgra8, 2, 2, |x, y| [x as u8, y as u8, 7, 9]);
    let files = files(&tiles([leaves, blended("A/leaves.tex"), blended("A/sand.tex")]));
    let (scene, _, notes) =
        export(&files.with("leaves.tex", picture.to_tex()).with("sand.tex", flat(1, SAND).to_tex()));
    assert_eq!(image(&scene, 0), (2, picture.levels[0].concat()));
    assert_eq!(scene.materials[0].base_color_texture.as_ref().unwrap().wrap, [Wrap::Clamp, Wrap::Mirror]);
    let alphas: Vec<_> = scene.materials.iter().map(|it| it.alpha).collect();
    assert_eq!(alphas, [Alpha::Mask(0.3), Alpha::Blend, Alpha::Opaque]);
    assert_eq!(scene.materials[0].base_color, [1.; 4]);
    assert_near(scene.materials[1].base_color.map(f64::from), [1., 0.2176, 0., 1.], 1e-4);
    let part = &scene.meshes[0].primitives[0];
    let top_left = part.positions().iter().position(|&at| at == [0., 0., -900.]).unwrap();
    assert_eq!((part.uvs().unwrap()[top_left], notes), ([0., 0.], vec![]));
}

#[test]
fn an_image_is_stored_once_whatever_names_it() {
    let clamped = Material { address: [1, 1], tint: Some([0.1; 3]), ..Material::new("a.tex") };
    let others = ["a.tex", "A.TEX", "b.dds", "c.tex"].map(Material::new);
    let files = files(&tiles(others.into_iter().chain([clamped])))
        .with("a.tex", flat(4, SAND).to_tex())
        .with("b.dds", flat(4, SAND).with_levels().to_dds())
        .with("c.tex", flat(4, [9; 4]).to_tex());
    let (scene, images, _) = export(&files);
    assert!(images == 2 && scene.materials.iter().all(|it| it.base_color_texture.is_some()));
}

#[test]
fn a_tint_over_one_goes_into_the_image_or_is_named() {
    let tinted = |path, tint| Material { tint: Some(tint), ..Material::new(path) };
    let materials = [tinted("a.tex", [1., 0.75, 0.]), tinted("b.tex", [0.5; 3]), tinted("b.tex", [0.6; 3])];
    let files =
        files(&tiles(materials)).with("a.tex", flat(1, SAND).to_tex()).with("b.tex", flat(1, SAND).to_tex());
    let (scene, _, notes) = export(&files);
    assert_eq!((image(&scene, 0).1, scene.materials[0].base_color), (vec![255, 150, 50], [1., 1., 0., 1.]));
    assert_eq!(image(&scene, 1).1, SAND[..3]);
    assert_eq!(notes, ["the part of a tint that is over 1, which glTF cannot hold: \"M/2\""]);
}

#[test]
fn a_texture_that_cannot_be_had_leaves_the_tint_and_a_note() {
    let green = |path| Material { tint: Some([0., 0.5, 0.]), ..Material::new(path) };
    let files = files(&tiles(["gone.tex", "cut.tex", "new.tex", "cube.dds"].map(green)))
        .with("cut.tex", &flat(4, SAND).to_tex()[..20])
        .with("new.tex", tex_header([4, 4], 99, false))
        .with("cube.dds", flat(4, SAND).cube().to_dds());
    let (scene, images, mut notes) = export(&files);
    assert!(images == 0 && scene.materials.iter().all(|it| it.base_color == [0., 1., 0., 1.]));
    notes.sort();
    let expected = [
        "1 texture that the map's files lack; pass --game to use the game's: \"gone.tex\"",
        "the texture \"cube.dds\": it is not flat (4 by 4 BGRA8 cube map)",
        "the texture \"cut.tex\": it has 20 bytes of 76 (4 by 4 BGRA8 texture)",
        "the texture \"new.tex\": its pixels are in format 99, which cannot be decoded",
    ];
    assert_eq!(notes, expected);
}

#[test]
fn textures_shrink_to_the_cap_and_to_the_memory_unless_a_size_is_chosen() {
    let wide = Texture::flat(Format::Bgra8, 2048, 64, SAND);
    let files = files(&tiles([Material::new("a.tex")])).with("a.tex", wide.to_tex());
    let width = |size, limits: &Limits| glb(&files, size, limits).map(|made| image(&scene(&made.value), 0).0);
    let mut limits = Limits::default();
    assert_eq!([None, Some(100), Some(4096)].map(|size| width(size, &limits).unwrap()), [1024, 64, 2048]);
    assert_eq!(
        export(&files).2,
        ["the detail of 1 texture past 1024 pixels a side; --texture-size sets that"]
    );
    (limits.max_held_bytes, limits.max_texture_pixels) = (100_000, 40_000);
    assert_eq!([None, Some(1024)].map(|size| width(size, &limits).unwrap()), [512, 1024]);
    assert!(width(Some(2048), &limits).unwrap_err().to_string().ends_with("(max_texture_pixels)"));
}

#[test]
fn baked_paint_takes_the_place_of_the_base_texture() {
    let mut tiles = tiles([Material::new("a.tex")]);
    tiles.geometry.declarations[0][1].0 = 14;
    let mut painted = tiles.geometry.meshes[0].clone();
    (painted.texture_overrides, painted.channels[2].1) = (vec![(0, "b.tex".into())], [0.25, 0.125, 0.5, 0.]);
    tiles.geometry.meshes.push(painted);
    let (scene, ..) =
        export(&files(&tiles).with("a.tex", flat(1, SAND).to_tex()).with("b.tex", flat(2, SAND).to_tex()));
    assert_eq!([0, 1].map(|material| image(&scene, material).0), [1, 2]);
    assert!(scene.meshes[1].primitives[0].uvs().unwrap().contains(&[1., 0.25]));
}

#[test]
fn an_ironlark_mod_is_textured_and_passes_its_check() {
    let files = files(&tiles([Material::new("a.tex")])).with("a.tex", flat(1, SAND).to_tex());
    let made = convert(&files, |input| to_ironlark(input, &Options::default(), &Limits::default())).unwrap();
    checked(&made.value);
    let level = made.value.iter().find(|(name, _)| *name == "level.glb").unwrap().1;
    assert_eq!(image(&scene(level), 0).1, SAND[..3]);
}
