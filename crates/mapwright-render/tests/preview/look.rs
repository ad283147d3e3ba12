//! Reading a preview back.

use mapwright_render::{Options, Preview};

/// Pixels along the longer side of every map here.
pub(crate) const SIZE: u32 = 640;
/// Pixels above the map.
const HEADING: f32 = 68.0;

pub(crate) fn options() -> Options {
    let mut options = Options::default();
    options.size = SIZE;
    options
}

#[derive(Debug)]
pub(crate) struct Text {
    pub text: String,
    /// Left, top, right and bottom.
    pub sides: [f32; 4],
}

impl Text {
    pub(crate) fn is_apart(&self, other: &Self) -> bool {
        (0..2).any(|axis| {
            self.sides[axis + 2] <= other.sides[axis] || other.sides[axis + 2] <= self.sides[axis]
        })
    }

    /// The sides of its letters, from the map's top left.
    pub(crate) fn on_map(&self) -> [f32; 4] {
        let [left, top, right, baseline] = self.sides;
        let descent = 0.2 * (baseline - top);
        [left, top + descent - HEADING, right, baseline + descent - HEADING]
    }
}

/// A PNG file.
pub(crate) fn image([width, height]: [u32; 2], color: impl Fn(u32, u32) -> [u8; 3]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let pixels: Vec<u8> = (0..width * height).flat_map(|index| color(index % width, index / width)).collect();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

fn in_group<T>(preview: &Preview, group: &str, tag: &str, read: impl Fn(roxmltree::Node) -> T) -> Vec<T> {
    let svg = preview.to_svg();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let groups = document.descendants().filter(|node| node.attribute("aria-label") == Some(group));
    groups.flat_map(|group| group.children()).filter(|node| node.has_tag_name(tag)).map(read).collect()
}

pub(crate) fn texts(preview: &Preview, group: &str) -> Vec<Text> {
    in_group(preview, group, "text", |node| {
        let [x, y, width, height] = ["x", "y", "textLength", "font-size"]
            .map(|name| node.attribute(name).unwrap().parse::<f32>().unwrap());
        Text { text: node.text().unwrap_or_default().to_owned(), sides: [x, y - height, x + width, y] }
    })
}

/// The corners of each path of a group, from the map's top left.
pub(crate) fn paths(preview: &Preview, group: &str) -> Vec<Vec<[f32; 2]>> {
    in_group(preview, group, "path", |node| {
        let parts = node.attribute("d").unwrap().split(['M', 'Z', ' ']);
        let numbers: Vec<f32> = parts.filter_map(|part| part.parse().ok()).collect();
        numbers.as_chunks().0.iter().map(|&[x, y]| [x, y - HEADING]).collect()
    })
}

/// Whether a finding's ring is drawn around that pixel of the map.
pub(crate) fn is_ringed(preview: &Preview, [x, y]: [f32; 2]) -> bool {
    let is_around =
        |ring: &Vec<[f32; 2]>| ring.iter().all(|at| ((at[0] - x).hypot(at[1] - y) - 10.0).abs() < 1.5);
    paths(preview, "Findings").iter().any(is_around)
}

/// The colour of each pixel of the map in the PNG.
pub(crate) fn pixels(preview: &Preview) -> impl Fn([f32; 2]) -> [u8; 3] + use<> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(preview.to_png())).read_info().unwrap();
    let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut rgb).unwrap().width as usize;
    move |[x, y]| [0, 1, 2].map(|channel| rgb[3 * ((y + HEADING) as usize * width + x as usize) + channel])
}

/// Where the share `[x, y]` of a square world is drawn, inside its margin.
pub(crate) fn within_margin(share: [f32; 2]) -> [f32; 2] {
    share.map(|part| (0.04 + part) / 1.08 * SIZE as f32)
}

/// The drawing that the viewer is given.
pub(crate) fn data(preview: &Preview) -> serde_json::Value {
    serde_json::from_str::<serde_json::Value>(&preview.to_json(|_| true)).unwrap()["drawing"].take()
}
