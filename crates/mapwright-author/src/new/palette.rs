//! Colours for provinces that come without any.

use std::collections::HashSet;

use mapwright_core::Color;
use mapwright_trace::Border;

/// Colours among which each province takes the one least like its neighbours'.
const CHOICES: usize = 12;

/// A colour of its own for each province. One that is `given` stays, unless an earlier province has it.
pub(super) fn colors(given: &[Option<Color>], borders: &[Border]) -> Vec<Color> {
    let mut neighbours = vec![Vec::new(); given.len()];
    for [a, b] in borders.iter().map(|border| border.provinces.map(|id| id.index())) {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut used = HashSet::new();
    let mut colors: Vec<Option<Color>> =
        given.iter().map(|color| color.filter(|&color| used.insert(color))).collect();
    let mut fresh = (0..).map(color).filter(|&color| used.insert(color));
    let mut choices = Vec::new();
    for (province, neighbours) in neighbours.iter().enumerate() {
        if colors[province].is_none() {
            choices.extend(fresh.by_ref().take(CHOICES - choices.len()));
            let contrast =
                |color| neighbours.iter().filter_map(|&it| Some(distance(color, colors[it]?))).min();
            let best = (0..choices.len()).rev().max_by_key(|&choice| contrast(choices[choice]));
            colors[province] = best.map(|choice| choices.remove(choice));
        }
    }
    colors.into_iter().flatten().collect()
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

fn distance(a: Color, b: Color) -> u32 {
    a.rgb().into_iter().zip(b.rgb()).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
