use mapwright_testkit::league::texture::{DdsPixels, Format, Texture, dds_header, tex_header};

pub(crate) fn files() -> Vec<Vec<u8>> {
    let tex = [1, 2, 10, 12, 13, 14, 20, 21, 22].map(|format| tex_header([7, 5], format, format < 14));
    let named = [*b"DXT3", *b"ATI1", [36, 0, 0, 0]].map(DdsPixels::Code);
    let others = [DdsPixels::Dxgi(98), DdsPixels::Masks(0x40, 16, [0xf800, 0x7e0, 0x1f, 0])];
    let dds = named.into_iter().chain(others).map(|pixels| dds_header([9, 6], 2, pixels, false));
    let noise: Vec<u8> = (0..600_u32).map(|at| (at * at * 31 / 7) as u8).collect();
    let cube = Texture::flat(Format::Bc1, 4, 4, [200; 4]).with_levels().cube();
    let flat = tex.into_iter().chain(dds).map(|header| [header, noise.clone()].concat());
    flat.chain([cube.to_tex(), cube.to_dds()]).collect()
}
