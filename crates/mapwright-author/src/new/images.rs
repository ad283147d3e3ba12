//! The two images of a new Coilbox map, written row by row.

use std::io::Write;

use mapwright_core::Color;
use mapwright_trace::{Error, Image, ImageBuilder, Layout, Limits, Trace};

const SEA: Color = Color::from_u32(0x5b86a3);
const PARCHMENT: Color = Color::from_u32(0xddd2a8);

/// An RGBA PNG whose rows `fill` paints, from the top down.
pub(crate) fn png(width: u32, height: u32, mut fill: impl FnMut(u32, &mut [[u8; 4]])) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encode = || -> Result<(), png::EncodingError> {
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgba);
        // Flat colours repeat from row to row, which this filter makes into the zeros that the fast mode packs well.
        encoder.set_compression(png::Compression::Fast);
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer_with_size(1 << 16)?;
        let mut row = vec![[0; 4]; width as usize];
        for y in 0..height {
            fill(y, &mut row);
            stream.write_all(row.as_flattened())?;
        }
        stream.finish()?;
        writer.finish()
    };
    encode().expect("an image of at least one pixel can be written to memory");
    bytes
}

pub(crate) fn paint(color: Option<Color>) -> [u8; 4] {
    color.map(Color::rgb).map_or([0; 4], |[red, green, blue]| [red, green, blue, 0xff])
}

/// The provinces as the trace settled them: no soft edge, no speck, and all else transparent.
pub(crate) fn settled_provinces(trace: &Trace) -> Vec<u8> {
    recolored_provinces(trace, trace.colors())
}

pub(crate) fn recolored_provinces(trace: &Trace, colors: &[Color]) -> Vec<u8> {
    png(trace.width(), trace.height(), |y, row| {
        for run in trace.row(y) {
            let color = run.owner.map(|owner| colors[owner.index()]);
            row[run.columns.start as usize..run.columns.end as usize].fill(paint(color));
        }
    })
}

/// The same as an image of `size`, which is no smaller than the trace. So all neighbours stay neighbours.
pub(crate) fn scaled(trace: &Trace, [width, height]: [u32; 2], limits: &Limits) -> Result<Image, Error> {
    let scale =
        |at: u32, from: u32, to: u32| (u64::from(at) * u64::from(to) + u64::from(from / 2)) / u64::from(from);
    let column = |x| scale(x, trace.width(), width) as usize;
    let mut image = ImageBuilder::new(width, Layout::Rgba, limits)?;
    let mut row = vec![[0; 4]; width as usize];
    for y in 0..trace.height() {
        for run in trace.row(y) {
            let color = run.owner.map(|owner| trace.colors()[owner.index()]);
            row[column(run.columns.start)..column(run.columns.end)].fill(paint(color));
        }
        for _ in scale(y, trace.height(), height)..scale(y + 1, trace.height(), height) {
            image.push_row(row.as_flattened())?;
        }
    }
    Ok(image.finish())
}

/// Faintly tinted land on a plain sea, with a darker line along each edge.
pub(crate) fn picture(trace: &Trace) -> Vec<u8> {
    png(trace.width(), trace.height(), |y, row| {
        let mut above = trace.row(y.saturating_sub(1)).peekable();
        for run in trace.row(y) {
            let color = run.owner.map_or(sea(), |owner| tint(trace.colors()[owner.index()]));
            let columns = run.columns.start as usize..run.columns.end as usize;
            row[columns.clone()].fill(color);
            while let Some(upper) = above.peek().filter(|upper| upper.columns.start < run.columns.end) {
                let (start, end) = (upper.columns.start as usize, upper.columns.end as usize);
                if upper.owner != run.owner {
                    row[start.max(columns.start)..end.min(columns.end)].fill(darker(color));
                }
                if end > columns.end {
                    break;
                }
                above.next();
            }
            if columns.start > 0 {
                row[columns.start] = darker(color);
            }
        }
    })
}

// `sync` knows a picture of any release by these three, so they never change.

pub(crate) fn sea() -> [u8; 4] {
    paint(Some(SEA))
}

pub(crate) fn tint(province: Color) -> [u8; 4] {
    let [red, green, blue] =
        [0, 1, 2].map(|channel| PARCHMENT.rgb()[channel] / 4 * 3 + province.rgb()[channel] / 4);
    [red, green, blue, 0xff]
}

pub(crate) fn darker([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    [red / 4 * 3, green / 4 * 3, blue / 4 * 3, alpha]
}
