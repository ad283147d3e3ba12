//! Drawing the Coilbox sample and writing it as a PNG, beside the `png` crate only saving the finished pixels.

use std::hint::black_box;
use std::io::Cursor;
use std::time::{Duration, Instant};

use mapwright_coilbox::Limits;
use mapwright_coilbox::source::Folder;
use mapwright_render::{Options, Preview};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/samples/coilbox");
const ROUNDS: usize = 3;

/// With the crate's default settings.
fn save(frame: &png::OutputInfo, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, frame.width, frame.height);
    encoder.set_color(frame.color_type);
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

fn time(run: impl Fn() -> Vec<u8>) -> Duration {
    let start = Instant::now();
    black_box(run());
    start.elapsed()
}

fn main() {
    let (source, limits) = (Folder::new(SAMPLE).unwrap(), Limits::default());
    let reading = mapwright_coilbox::read(&source, &limits).unwrap();
    for size in [1400, 4096, 8192] {
        let mut options = Options::default();
        options.size = size;
        let draw = || Preview::coilbox(&reading, &source, &options, &limits).unwrap().to_png();
        let file = draw();
        let mut reader = png::Decoder::new(Cursor::new(&file)).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();

        let rounds = Vec::from_iter((0..ROUNDS).map(|_| [time(draw), time(|| save(&frame, &pixels))]));
        let [ours, saving] = [0, 1].map(|side| rounds.iter().map(|round| round[side]).min().unwrap());
        let (ratio, megabytes) = (ours.div_duration_f64(saving), file.len() as f64 / 1e6);
        println!(
            "size {size}: {ours:.2?} against {saving:.2?}, a ratio of {ratio:.2}, for {megabytes:.1} MB"
        );
    }
}
