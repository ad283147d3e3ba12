//! The previews that the README and the docs show, drawn from the samples.

use color_quant::NeuQuant;
use mapwright_render::{Options, Preview};
use mapwright_source::{Memory, Subfolder};

use crate::{Result, samples};

const COILBOX: &str = "samples/coilbox";
const IRONLARK: [&str; 5] = ["samples", "ironlark", "workshop", "mapwright", "lantern-isle"];

/// Every picture, by its path below `docs`.
pub(crate) fn files() -> Result<Memory> {
    let samples = samples::files()?;
    let previews = [
        ("preview", coilbox(samples.clone(), 1200)?),
        ("finding", coilbox(broken(samples.clone())?, 1000)?),
        ("ironlark", ironlark(samples.clone())?),
        ("league", league(samples)?),
    ];
    let file =
        |(name, preview): (&str, Preview)| Ok((format!("pictures/{name}.png"), indexed(&preview.to_png())?));
    previews.into_iter().map(file).collect()
}

fn sized(size: u32) -> Options {
    let mut options = Options::default();
    options.size = size;
    options
}

fn coilbox(samples: Memory, size: u32) -> Result<Preview> {
    let (source, limits) = (Subfolder::new(samples, COILBOX), mapwright_coilbox::Limits::default());
    Ok(Preview::coilbox(&mapwright_coilbox::read(&source, &limits)?, &source, &sized(size), &limits)?)
}

fn ironlark(samples: Memory) -> Result<Preview> {
    let source = Subfolder::new(samples, &IRONLARK.join("/"));
    Ok(Preview::ironlark(&mapwright_ironlark::read(&source, &IRONLARK, &Default::default())?, &sized(900))?)
}

fn league(samples: Memory) -> Result<Preview> {
    let source = Subfolder::new(samples, "samples/league");
    Ok(Preview::league(
        &mapwright_league::read(&source, "millrace.mapgeo", &Default::default())?,
        &sized(900),
    )?)
}

/// The Coilbox sample with a block between provinces that do not touch, and an island's crossings forgotten.
fn broken(mut samples: Memory) -> Result<Memory> {
    let name = format!("{COILBOX}/map.json");
    let mut text = String::from_utf8(samples.remove(&name).unwrap_or_default())?;
    let slips = [
        (r#", ["saltings", "gull-isle"], ["gull-isle", "pinewatch"]"#, ""),
        (r#"["greyfell", "thornvale"]"#, r#"["greyfell", "barleywick"]"#),
    ];
    for (right, wrong) in slips {
        if !text.contains(right) {
            return Err(format!(
                "the Coilbox sample no longer has {right}; choose another slip in {}",
                file!()
            )
            .into());
        }
        text = text.replace(right, wrong);
    }
    Ok(samples.with(name, text))
}

/// The picture in 256 colours, which takes a quarter of the bytes.
fn indexed(picture: &[u8]) -> Result<Vec<u8>> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(picture)).read_info()?;
    let mut rgba = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut rgba)?;
    // Each colour is shown to the quantiser once, or else the sea would take the palette from the markers.
    let mut seen = std::collections::HashSet::new();
    let distinct = rgba.chunks(4).filter(|pixel| seen.insert(*pixel)).flatten().copied().collect::<Vec<u8>>();
    let palette = NeuQuant::new(1, 256, &distinct.repeat(4));
    let indices: Vec<u8> = rgba.chunks(4).map(|pixel| palette.index_of(pixel) as u8).collect();

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, frame.width, frame.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.color_map_rgb());
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.write_header()?.write_image_data(&indices)?;
    Ok(bytes)
}
