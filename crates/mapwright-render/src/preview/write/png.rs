//! A sheet as pixels.

use tiny_skia::{
    ColorU8, FillRule, FilterQuality, IntSize, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap,
    PixmapPaint, StrokeDash, Transform,
};

use super::HALO;
use crate::preview::drawing::style::{Rgba, Stroke};
use crate::preview::drawing::{Raster, encode_png};
use crate::preview::sheet::{Fonts, Mark, Pixel, Sheet};

pub(in crate::preview) fn png(sheet: &Sheet<'_>) -> Vec<u8> {
    let fonts = Fonts::new();
    let mut canvas = Pixmap::new(sheet.size[0], sheet.size[1]).expect("a sheet has a modest size above zero");
    for mark in sheet.groups.iter().flat_map(|(_, marks)| marks) {
        draw(&mut canvas, mark, &fonts);
    }
    // A sheet is opaque, so its premultiplied pixels are straight ones too.
    encode_png(sheet.size, canvas.data().as_chunks().0, png::Compression::Balanced)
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
    let premultiplied = image.rgba.iter().flat_map(|&[red, green, blue, alpha]| {
        let color = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        [color.red(), color.green(), color.blue(), alpha]
    });
    let pixmap = Pixmap::from_vec(premultiplied.collect(), IntSize::from_wh(image.size[0], image.size[1])?)?;
    let [across, down] = [0, 1].map(|axis| size[axis] / image.size[axis] as f32);
    let quality = match across {
        ..=1.0 => FilterQuality::Bilinear,
        _ if raster.crisp => FilterQuality::Nearest,
        _ => FilterQuality::Bicubic,
    };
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
