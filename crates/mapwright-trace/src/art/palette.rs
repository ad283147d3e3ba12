use std::collections::HashSet;

use crate::Color;

/// Soft colours for provinces that have none, each once and none of them `taken`. Those in a row differ clearly.
pub fn spare_colors<T: IntoIterator<Item = Color>>(taken: T) -> impl Iterator<Item = Color> + use<T> {
    let mut taken: HashSet<Color> = taken.into_iter().collect();
    (0..5 << 22).map(color).filter(move |&color| taken.insert(color))
}

/// Hue, saturation and lightness each advance by an irrational step, so no stretch of the sequence clusters.
fn color(number: u32) -> Color {
    // There are millions of soft colours. Past them, any will do.
    if number >= 1 << 22 {
        return Color::from_u32(number & 0xff_ffff);
    }
    let share = |step: f64| (0.5 + f64::from(number) * step).fract();
    let (hue, spread, middle) =
        (share(0.618_033_988_7), 35.0 + 40.0 * share(0.414_213_562_4), 115.0 + 65.0 * share(0.732_050_807_6));
    Color::from([0.0, 2.0, 1.0].map(|third: f64| {
        let wave = (((hue + third / 3.0).fract() * 6.0 - 3.0).abs() - 1.0).clamp(0.0, 1.0);
        (middle + spread * (2.0 * wave - 1.0)) as u8
    }))
}
