//! The previews that the README and the docs show, drawn from the samples.

use std::collections::BTreeMap;

use color_quant::NeuQuant;
use mapwright_render::{Options, Preview};
use mapwright_source::{Memory, Subfolder};

use crate::{Result, samples};

const COILBOX: &str = "samples/coilbox";
const IRONLARK: [&str; 5] = ["samples", "ironlark", "workshop", "mapwright", "lantern-isle"];

/// Every picture, by its path below `docs`.
pub(crate) fn files() -> Result<Memory> {
    let samples = samples::files()?;
    let pictures = [
        ("preview", indexed(&coilbox(samples.clone(), 1240)?.to_png())?),
        ("finding", indexed(&coilbox(broken(samples.clone())?, 1100)?.to_png())?),
        ("ironlark", ironlark(samples.clone())?.to_png()),
        ("league", league(samples)?.to_png()),
    ];
    Ok(pictures.into_iter().map(|(name, bytes)| (format!("pictures/{name}.png"), bytes)).collect())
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
    let package = mapwright_league::Package::new(&source, &Default::default())?;
    let entry = package.entries().next().ok_or("the League sample has no map")?;
    Ok(Preview::textured_league(&entry.read()?, &package.assets(entry), &sized(900))?)
}

/// The Coilbox sample with a block between provinces that do not touch, and an island's crossings forgotten.
fn broken(mut samples: Memory) -> Result<Memory> {
    let name = format!("{COILBOX}/map.json");
    let mut text = String::from_utf8(samples.remove(&name).unwrap_or_default())?;
    let typos = [
        (r#", ["saltings", "gull-isle"], ["gull-isle", "pinewatch"]"#, ""),
        (r#"["greyfell", "thornvale"]"#, r#"["greyfell", "barleywick"]"#),
    ];
    for (right, wrong) in typos {
        if !text.contains(right) {
            return Err(format!(
                "the Coilbox sample no longer has {right}; choose another typo in {}",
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
    let mut rgb = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut rgb)?;
    let rgba =
        Vec::from_iter(rgb.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, u8::MAX]));
    let (palette, indices) = quantise(&rgba);

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, frame.width, frame.height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette);
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.write_header()?.write_image_data(&indices)?;
    Ok(bytes)
}

/// A palette, and each pixel's place in it. The quantiser serves large areas and loses small markers, so the
/// last entries go to the colours that it served worst.
fn quantise(pixels: &[[u8; 4]]) -> (Vec<u8>, Vec<u8>) {
    const COMMON: u8 = 200;
    let distance = |a: &[u8], b: &[u8]| (0..3).map(|at| u32::from(a[at].abs_diff(b[at])).pow(2)).sum::<u32>();
    let network = NeuQuant::new(3, COMMON.into(), pixels.as_flattened());
    let mut palette = network.color_map_rgb();
    let mut colors = BTreeMap::<u32, Match>::new();
    for &color in pixels {
        let first = || {
            let index = network.index_of(&color);
            Match { color, index: index as u8, error: distance(&color, &palette[3 * index..]), count: 0 }
        };
        colors.entry(u32::from_be_bytes(color)).or_insert_with(first).count += 1;
    }
    let mut poor: Vec<&mut Match> = colors.values_mut().filter(|found| found.error > 30).collect();
    for index in COMMON..=u8::MAX {
        let Some(worst) = poor.iter().max_by_key(|found| found.error * found.count.min(20)) else { break };
        let added = worst.color;
        palette.extend(&added[..3]);
        for found in &mut poor {
            let error = distance(&found.color, &added);
            if error < found.error {
                (found.index, found.error) = (index, error);
            }
        }
    }
    (palette, pixels.iter().map(|&color| colors[&u32::from_be_bytes(color)].index).collect())
}

/// A colour of the picture, and the entry of the palette that stands for it.
struct Match {
    color: [u8; 4],
    index: u8,
    error: u32,
    count: u32,
}
