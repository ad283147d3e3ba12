//! A sheet as pixels.

use std::io::Write;

use tiny_skia::{
    ColorU8, FillRule, FilterQuality, IntRect, IntSize, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap,
    PixmapPaint, StrokeDash, Transform,
};

use super::HALO;
use super::stretch::stretch;
use crate::preview::drawing::Raster;
use crate::preview::drawing::style::{Rgba, Stroke};
use crate::preview::sheet::{Fonts, Mark, Pixel, Sheet};

/// A larger picture is compressed in a quarter of the time, to a tenth more bytes.
const MOST_PIXELS_PACKED_TIGHTLY: u32 = 4_000_000;

pub(in crate::preview) fn png(sheet: &Sheet<'_>) -> Vec<u8> {
    let fonts = Fonts::new();
    let mut canvas = Pixmap::new(sheet.size[0], sheet.size[1]).expect("a sheet has a modest size above zero");
    for mark in sheet.groups.iter().flat_map(|(_, marks)| marks) {
        draw(&mut canvas, mark, &fonts);
    }
    let mut bytes = Vec::new();
    encode(&canvas, &mut bytes).expect("the size is not zero and matches the pixels");
    bytes
}

/// A sheet is opaque, so its premultiplied pixels are straight ones too, and their alpha is left out.
fn encode(canvas: &Pixmap, bytes: &mut Vec<u8>) -> Result<(), png::EncodingError> {
    let mut encoder = png::Encoder::new(bytes, canvas.width(), canvas.height());
    encoder.set_color(png::ColorType::Rgb);
    if canvas.width() * canvas.height() > MOST_PIXELS_PACKED_TIGHTLY {
        encoder.set_deflate_compression(png::DeflateCompression::Level(3));
        encoder.set_filter(png::Filter::Up);
    }
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    let width = canvas.width() as usize;
    let mut rgb = vec![0; 3 * width + 1];
    for row in canvas.data().as_chunks::<4>().0.chunks(width) {
        // Whole pixels are the quickest to copy. Each covers the alpha of the one before.
        row.iter().enumerate().for_each(|(x, pixel)| rgb[3 * x..3 * x + 4].copy_from_slice(pixel));
        stream.write_all(&rgb[..3 * width])?;
    }
    stream.finish()?;
    writer.finish()
}

/// `None` for a mark that covers nothing.
fn draw(canvas: &mut Pixmap, mark: &Mark<'_>, fonts: &Fonts) -> Option<()> {
    match mark {
        Mark::Image { raster, corner, size } => image(canvas, raster, *corner, *size)?,
        Mark::Path { lines, fill, stroke } => {
            let path = path(lines, fill.is_some())?;
            if let Some(color) = fill {
                canvas.fill_path(&path, &paint(*color), FillRule::EvenOdd, Transform::identity(), None);
            }
            outline(canvas, &path, (*stroke)?);
        }
        Mark::Text { text, at, style, .. } => {
            let path = fonts.outline(text, *at, *style)?;
            if style.halo {
                outline(canvas, &path, HALO);
            }
            canvas.fill_path(&path, &paint(style.color), FillRule::Winding, Transform::identity(), None);
        }
    }
    Some(())
}

fn path(lines: &[Vec<Pixel>], is_closed: bool) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (&[x, y], rest) in lines.iter().filter_map(|line| line.split_first()) {
        path.move_to(x, y);
        rest.iter().for_each(|&[x, y]| path.line_to(x, y));
        if is_closed {
            path.close();
        }
    }
    path.finish()
}

fn paint(Rgba([red, green, blue, alpha]): Rgba) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

fn outline(canvas: &mut Pixmap, path: &Path, Stroke { color, width, dash }: Stroke) {
    let dash = dash.and_then(|lengths| StrokeDash::new(lengths.to_vec(), 0.0));
    let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
    let stroke = tiny_skia::Stroke { width, dash, line_cap, line_join, ..Default::default() };
    canvas.stroke_path(path, &paint(color), &stroke, Transform::identity(), None);
}

fn image(canvas: &mut Pixmap, raster: &Raster, corner: Pixel, size: [f32; 2]) -> Option<()> {
    // The filters look at a few pixels only, so a larger image is averaged down first.
    let excess = (raster.image.size[0] as f32 / size[0]).min(raster.image.size[1] as f32 / size[1]);
    let image = raster.image.shrunk(((excess + 0.01) as u32).min(crate::preview::MOST_DETAIL));
    let [across, down] = [0, 1].map(|axis| size[axis] / image.size[axis] as f32);
    if !raster.crisp
        && let Some(rows) = rows(canvas, corner, size)
    {
        stretch(&image, size.map(|side| side.round() as usize), rows);
        return Some(());
    }
    let premultiplied = image.rgba.iter().flat_map(|&[red, green, blue, alpha]| {
        let color = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        [color.red(), color.green(), color.blue(), alpha]
    });
    let pixmap = Pixmap::from_vec(premultiplied.collect(), IntSize::from_wh(image.size[0], image.size[1])?)?;
    let quality = if raster.crisp && across > 1.0 { FilterQuality::Nearest } else { FilterQuality::Bilinear };
    let transform = Transform::from_row(across, 0.0, 0.0, down, corner[0], corner[1]);
    canvas.draw_pixmap(
        0,
        0,
        pixmap.as_ref(),
        &PixmapPaint { quality, ..Default::default() },
        transform,
        None,
    );
    Some(())
}

/// The rows of a rectangle, to the nearest pixel. `None` unless it is all on the canvas.
fn rows(canvas: &mut Pixmap, corner: Pixel, size: [f32; 2]) -> Option<impl Iterator<Item = &mut [[u8; 4]]>> {
    let [[left, top], [width, height]] = [corner, size].map(|pair| pair.map(|part| part.round() as i32));
    let wanted = IntRect::from_xywh(left, top, width.try_into().ok()?, height.try_into().ok()?)?;
    IntRect::from_xywh(0, 0, canvas.width(), canvas.height())?.contains(&wanted).then_some(())?;
    let stride = canvas.width() as usize;
    let rows =
        canvas.data_mut().as_chunks_mut().0.chunks_mut(stride).skip(top as usize).take(height as usize);
    Some(rows.map(move |row| &mut row[left as usize..][..width as usize]))
}
