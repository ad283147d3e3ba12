//! Colours for provinces that come without any.

use std::collections::HashSet;

use mapwright_core::Color;
use mapwright_trace::Border;
use mapwright_trace::art::spare_colors;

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
    let mut fresh = spare_colors(used);
    let mut choices = Vec::new();
    for (province, neighbours) in neighbours.iter().enumerate() {
        if colors[province].is_none() {
            choices.extend(fresh.by_ref().take(CHOICES - choices.len()));
            let contrast =
                |color| neighbours.iter().filter_map(|&it| Some(colors[it]?.distance_squared(color))).min();
            let best = (0..choices.len()).rev().max_by_key(|&choice| contrast(choices[choice]));
            colors[province] = best.map(|choice| choices.remove(choice));
        }
    }
    colors.into_iter().flatten().collect()
}
