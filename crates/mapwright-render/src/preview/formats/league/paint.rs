//! The colour of a surface at a texture coordinate.

use mapwright_league::{Alpha, Surface, Wrap};
use mapwright_texture::Image;

use crate::preview::relief::Paint;

/// A surface with the levels of its texture, largest first, or none.
pub(super) struct Coat<'a> {
    pub surface: &'a Surface<'a>,
    pub levels: &'a [Image],
}

impl Paint for Coat<'_> {
    fn brush(&self, share: f32) -> impl Fn([f32; 2]) -> ([f32; 3], f32) {
        let Surface { wrap, tint, alpha, .. } = *self.surface;
        let is_fine = |level: &&Image| level.pixels.len() as f32 * share >= 0.75;
        let suited = self.levels.iter().take_while(is_fine).last();
        let levels = self.levels.first().map(|largest| (largest, suited.unwrap_or(largest)));
        let (plain, tint) = (self.surface.plain_color().map(|part| part * 255.0), tint.unwrap_or([1.0; 3]));
        move |uv| {
            let Some((largest, suited)) = levels else { return (plain, 1.0) };
            // The blurred alpha of a small level would eat away leaves and grass.
            if matches!(alpha, Alpha::Cutoff(cutoff) if f32::from(nearest(largest, uv, wrap)[3]) < cutoff * 255.0)
            {
                return ([0.0; 3], 0.0);
            }
            let color = smooth(suited, uv, wrap, alpha != Alpha::Opaque);
            let cover = if alpha == Alpha::Blend { color[3] / 255.0 } else { 1.0 };
            ([0, 1, 2].map(|part| color[part] * tint[part] + 0.5), cover)
        }
    }
}

fn nearest(image: &Image, [u, v]: [f32; 2], wrap: [Wrap; 2]) -> [u8; 4] {
    let x = wrapped(floor(u * image.width as f32), image.width, wrap[0]);
    let y = wrapped(floor(v * image.height as f32), image.height, wrap[1]);
    image.pixels[y * image.width as usize + x]
}

/// Between the four nearest pixels. Where alpha counts, a clear one lends no colour.
fn smooth(image: &Image, [u, v]: [f32; 2], wrap: [Wrap; 2], has_alpha: bool) -> [f32; 4] {
    let pair = |at: f32, side: u32, wrap: Wrap| {
        let at = at * side as f32 - 0.5;
        let first = floor(at);
        let share = (at - first as f32).clamp(0.0, 1.0);
        [(wrapped(first, side, wrap), 1.0 - share), (wrapped(first + 1, side, wrap), share)]
    };
    let (columns, mut sums, mut weights) = (pair(u, image.width, wrap[0]), [0.0; 4], 0.0);
    for (y, down) in pair(v, image.height, wrap[1]) {
        for (x, across) in columns {
            let [red, green, blue, alpha] = image.pixels[y * image.width as usize + x].map(f32::from);
            let weight = across * down * if has_alpha { alpha + 0.01 } else { 1.0 };
            let parts = [red * weight, green * weight, blue * weight, alpha * across * down];
            sums = [0, 1, 2, 3].map(|part| sums[part] + parts[part]);
            weights += weight;
        }
    }
    [sums[0] / weights, sums[1] / weights, sums[2] / weights, sums[3]]
}

/// By hand, since `floor` is a slow call on baseline x86-64.
fn floor(number: f32) -> i32 {
    let whole = number.clamp(-1e9, 1e9) as i32;
    whole - i32::from(whole as f32 > number)
}

fn wrapped(at: i32, side: u32, wrap: Wrap) -> usize {
    let side = side as i32;
    (match wrap {
        _ if (0..side).contains(&at) => at,
        Wrap::Repeat => at.rem_euclid(side),
        Wrap::Mirror => at.rem_euclid(2 * side).min((-1 - at).rem_euclid(2 * side)),
        Wrap::Clamp | Wrap::Border => at.clamp(0, side - 1),
    }) as usize
}
