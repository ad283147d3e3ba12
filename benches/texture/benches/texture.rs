//! From a `.tex` file in memory to RGBA pixels, beside `ltk_texture`.

use std::hint::black_box;
use std::time::Instant;

use ltk_texture::Tex;
use mapwright_testkit::league::texture::tex_header;
use mapwright_texture::{Header, Limits, Texture};

fn main() {
    for (name, format) in [("BC1", 10), ("BC3", 12), ("BC7", 13)] {
        let file = noise(format);
        for level in [0, 2] {
            let ours = || {
                Texture::parse(&file, &Limits::default())
                    .unwrap()
                    .decode(level)
                    .unwrap()
                    .pixels
                    .into_flattened()
            };
            let peer = || {
                let texture = Tex::from_reader(&mut &file[..]).unwrap();
                texture.decode_mipmap(level).unwrap().into_rgba_image().unwrap().into_raw()
            };
            assert!(ours().iter().zip(peer()).all(|(a, b)| a.abs_diff(b) <= 1), "{name} differs");
            let [ours, peer] = [milliseconds(ours), milliseconds(peer)];
            println!(
                "{name} at {:4}: {ours:6.2} ms, ltk_texture {peer:6.2} ms, ratio {:.1}",
                2048 >> level,
                peer / ours
            );
        }
    }
}

/// A texture of 2048 pixels square with all its levels, whose blocks are random.
fn noise(format: u8) -> Vec<u8> {
    let mut file = tex_header([2048; 2], format, true);
    let (len, mut state) = (Header::parse(&file).unwrap().file_len().unwrap(), 1_u64);
    file.resize_with(len as usize, || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 56) as u8
    });
    file
}

/// The best of several runs.
fn milliseconds(work: impl Fn() -> Vec<u8>) -> f64 {
    let once = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1e3
    };
    (0..15).map(once).fold(f64::MAX, f64::min)
}
