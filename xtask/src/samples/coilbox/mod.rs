//! Kestrel Sound, the Coilbox sample.
//!
//! Everything is drawn with arithmetic that IEEE 754 defines exactly, so the bytes are the same everywhere.

mod land;
mod lighthouse;
mod manifest;
mod noise;
mod palette;
mod picture;
mod provinces;

use mapwright_source::Memory;

use land::Land;

const WIDTH: usize = 640;
const HEIGHT: usize = 400;
/// Picture pixels for each step of the heightmap, which then has one pixel for each corner of the game's grid.
const HEIGHTMAP_STEP: f64 = 2.5;

/// Its files, by their paths below `docs/samples/coilbox`.
pub(super) fn files() -> crate::Result<Memory> {
    let land = Land::raise();
    let (colors, picture) = palette::reduce(&picture::paint(&land));
    let (gltf, bin) = lighthouse::model();
    Ok(Memory::new()
        .with("map.json", manifest::text())
        .with("picture.png", indexed_png(&colors, &[], &picture)?)
        .with("provinces.png", indexed_png(&provinces::colors(), &[0], &provinces::paint(&land))?)
        .with("heightmap.png", heightmap(&land)?)
        .with("models/lighthouse.gltf", gltf)
        .with("models/lighthouse.bin", bin)
        .with("scenarios/the-landing.json", include_str!("the-landing.json")))
}

/// Every pixel's column and row, in reading order.
fn pixels() -> impl Iterator<Item = (usize, usize)> {
    (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)))
}

fn heightmap(land: &Land) -> crate::Result<Vec<u8>> {
    let [across, down] = [WIDTH, HEIGHT].map(|side| (side as f64 / HEIGHTMAP_STEP) as usize + 1);
    let pixel = |step: usize| (step as f64 * HEIGHTMAP_STEP) as isize;
    let level = |cell: usize| (255.0 * land.height(pixel(cell % across), pixel(cell / across))).round() as u8;
    let levels: Vec<u8> = (0..across * down).map(level).collect();
    png(across, down, &levels, |encoder| encoder.set_color(png::ColorType::Grayscale))
}

fn indexed_png(colors: &[[u8; 3]], alphas: &[u8], indices: &[u8]) -> crate::Result<Vec<u8>> {
    png(WIDTH, HEIGHT, indices, |encoder| {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_palette(colors.concat());
        if !alphas.is_empty() {
            encoder.set_trns(alphas.to_vec());
        }
    })
}

fn png(
    width: usize,
    height: usize,
    samples: &[u8],
    describe: impl FnOnce(&mut png::Encoder<'_, &mut Vec<u8>>),
) -> crate::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width.try_into()?, height.try_into()?);
    encoder.set_compression(png::Compression::High);
    describe(&mut encoder);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(samples)?;
    writer.finish()?;
    Ok(bytes)
}
