//! The JSON of a trace. It is nearly all small whole numbers, so it is written straight into a block.

use std::io::{self, Write};

use crate::{Bounds, Color, Corner, Patch, Province, Trace};

/// Bytes that are gathered before they are written.
const BLOCK: usize = 1 << 16;
/// The most bytes that a corner takes: two numbers of 8 digits, brackets and commas.
const CORNER: usize = 20;

pub(crate) fn write(trace: &Trace, out: &mut dyn Write) -> io::Result<()> {
    let coordinates = (0..=trace.width().max(trace.height()).min(u16::MAX.into())).map(Digits::new).collect();
    let mut json = Json { block: Vec::new(), coordinates, out };
    json.text("{\"width\":").number(trace.width()).text(",\"height\":").number(trace.height());
    json.text(",\"colors\":").list(trace.colors(), |json, &color| _ = json.color(Some(color)))?;
    json.text(",\"background\":").color(trace.background()).text(",\"provinces\":[");
    for (index, province) in trace.provinces().iter().enumerate() {
        json.text(if index == 0 { "" } else { "," }).province(province.as_ref())?;
    }
    json.text("],\"borders\":")
        .list(trace.borders(), |json, border| json.pair(border.provinces.map(|id| id.0)))?;
    json.text(",\"borderLengths\":").list(trace.borders(), |json, border| _ = json.number(border.length))?;
    json.text(",\"unlisted\":").list(trace.unlisted(), Json::patch)?;
    json.text(",\"unlistedPixels\":").number(trace.unlisted_pixels());
    json.text(",\"softEdgePixels\":").number(trace.soft_edge_pixels());
    json.text(",\"speckPixels\":").number(trace.speck_pixels()).text("}\n");
    json.out.write_all(&json.block)
}

/// A short number, padded so that copying it takes one instruction.
#[derive(Clone, Copy)]
struct Digits {
    padded: [u8; 8],
    len: u8,
}

impl Digits {
    fn new(number: u32) -> Self {
        let (mut buffer, mut padded) = (itoa::Buffer::new(), [0; 8]);
        let text = buffer.format(number);
        padded[..text.len()].copy_from_slice(text.as_bytes());
        Self { padded, len: text.len() as u8 }
    }
}

struct Json<'a> {
    block: Vec<u8>,
    /// Each coordinate is spelt once, and written many times.
    coordinates: Vec<Digits>,
    out: &'a mut dyn Write,
}

impl Json<'_> {
    fn province(&mut self, province: Option<&Province>) -> io::Result<()> {
        let Some(Province { pixels, anchor, centroid, bounds, pieces }) = province else {
            self.text("null");
            return Ok(());
        };
        let Bounds { x, y, width, height } = *bounds;
        self.text("{\"pixels\":").number(*pixels);
        self.text(",\"anchor\":[").number(anchor.x).text(".5,").number(anchor.y).text(".5]");
        self.text(",\"centroid\":[").thousandths(centroid[0]).text(",").thousandths(centroid[1]).text("]");
        self.text(",\"bounds\":").list(&[x, y, width, height], |json, &number| _ = json.number(number))?;
        for (index, piece) in pieces.iter().enumerate() {
            self.text(if index == 0 { ",\"pieces\":[" } else { "," });
            self.ring(&piece.ring)?;
        }
        self.text("]}");
        Ok(())
    }

    /// As [`list`](Self::list), but with room made for many corners at once.
    fn ring(&mut self, ring: &[Corner]) -> io::Result<()> {
        self.text("[");
        for corners in ring.chunks(BLOCK / CORNER) {
            self.flush_if_full()?;
            let mut at = self.block.len();
            self.block.resize(at + CORNER * corners.len(), 0);
            let (block, coordinates) = (&mut self.block[..], &self.coordinates[..]);
            for corner in corners {
                let room = &mut block[at..at + CORNER];
                let [x, y] = [corner.x, corner.y].map(|number| {
                    coordinates.get(number as usize).copied().unwrap_or_else(|| Digits::new(number))
                });
                let (comma, end) = (1 + usize::from(x.len), 2 + usize::from(x.len) + usize::from(y.len));
                room[0] = b'[';
                room[1..][..8].copy_from_slice(&x.padded);
                room[comma] = b',';
                room[comma + 1..][..8].copy_from_slice(&y.padded);
                room[end..][..2].copy_from_slice(b"],");
                at += end + 2;
            }
            self.block.truncate(at);
        }
        self.block.pop_if(|last| *last == b',');
        self.text("]");
        Ok(())
    }

    fn flush_if_full(&mut self) -> io::Result<()> {
        if self.block.len() >= BLOCK {
            self.out.write_all(&self.block)?;
            self.block.clear();
        }
        Ok(())
    }

    fn patch(&mut self, patch: &Patch) {
        self.text("{\"color\":").color(Some(patch.color));
        self.text(",\"x\":").number(patch.pixel.x).text(",\"y\":").number(patch.pixel.y).text("}");
    }

    fn list<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T)) -> io::Result<()> {
        self.text("[");
        for item in items {
            self.flush_if_full()?;
            write(self, item);
            self.text(",");
        }
        self.block.pop_if(|last| *last == b',');
        self.text("]");
        Ok(())
    }

    #[inline]
    fn pair(&mut self, [a, b]: [u32; 2]) {
        self.text("[").number(a).text(",").number(b).text("]");
    }

    fn color(&mut self, color: Option<Color>) -> &mut Self {
        let Some(color) = color.map(Color::to_u32) else { return self.text("null") };
        self.text("\"#");
        self.block
            .extend([20, 16, 12, 8, 4, 0].map(|shift| b"0123456789abcdef"[(color >> shift) as usize & 15]));
        self.text("\"")
    }

    fn thousandths(&mut self, value: f64) -> &mut Self {
        let all = (value * 1000.0 + 0.5) as u64;
        self.number((all / 1000) as u32).text(".");
        self.block.extend([100, 10, 1].map(|unit| b'0' + (all / unit % 10) as u8));
        self
    }

    #[inline]
    fn number(&mut self, number: u32) -> &mut Self {
        let Some(&Digits { padded, len }) = self.coordinates.get(number as usize) else {
            return self.text(itoa::Buffer::new().format(number));
        };
        self.block.extend_from_slice(&padded);
        self.block.truncate(self.block.len() - padded.len() + usize::from(len));
        self
    }

    #[inline]
    fn text(&mut self, text: &str) -> &mut Self {
        self.block.extend_from_slice(text.as_bytes());
        self
    }
}
