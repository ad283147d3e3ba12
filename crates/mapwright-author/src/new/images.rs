//! The two images of a new Coilbox map, written row by row.

use std::io::Write;

use mapwright_core::Color;
use mapwright_trace::{ProvinceId, Trace};

const SEA: Color = Color::from_u32(0x5b86a3);
const PARCHMENT: Color = Color::from_u32(0xddd2a8);

/// An RGBA PNG whose rows `fill` paints, from the top down.
pub(crate) fn png(width: u32, height: u32, mut fill: impl FnMut(u32, &mut [[u8; 4]])) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encode = || -> Result<(), png::EncodingError> {
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgba);
        // Flat colours repeat from row to row, so trying other filters gains nothing.
        encoder.set_filter(png::Filter::Up);
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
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
    png(trace.width(), trace.height(), |y, row| {
        for run in trace.row(y) {
            let color = run.owner.map(|owner| trace.colors()[owner.index()]);
            row[run.columns.start as usize..run.columns.end as usize].fill(paint(color));
        }
    })
}

/// Faintly tinted land on a plain sea, with a darker line along each edge.
pub(crate) fn picture(trace: &Trace) -> Vec<u8> {
    let tint = |owner: ProvinceId| {
        let own = trace.colors()[owner.index()].rgb();
        let [red, green, blue] = [0, 1, 2].map(|channel| PARCHMENT.rgb()[channel] / 4 * 3 + own[channel] / 4);
        [red, green, blue, 0xff]
    };
    let darker = |[red, green, blue, alpha]: [u8; 4]| [red / 4 * 3, green / 4 * 3, blue / 4 * 3, alpha];
    let mut above: Vec<Option<ProvinceId>> = vec![None; trace.width() as usize];
    png(trace.width(), trace.height(), |y, row| {
        for run in trace.row(y) {
            let color = run.owner.map_or(paint(Some(SEA)), tint);
            let columns = run.columns.start as usize..run.columns.end as usize;
            for x in columns.clone() {
                let is_edge = x > 0 && x == columns.start || y > 0 && above[x] != run.owner;
                row[x] = if is_edge { darker(color) } else { color };
            }
            above[columns].fill(run.owner);
        }
    })
}
