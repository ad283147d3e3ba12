//! The manifest of a new Coilbox map: a game set up on its provinces.

use mapwright_core::Color;
use mapwright_graph::{Builder, LinkKind};
use mapwright_manifest::coilbox::{
    Faction, FactionIndex, Files, Game, Location, LocationIndex, Manifest, Size, WarpathEnds, trim,
};
use mapwright_trace::{Province, ProvinceId, Trace};

use super::{Options, ids, names};

pub(super) const PLACEHOLDER_GAME: &str = "MYGAME";
/// A small image is given several map units to the pixel, so that its longer side comes near this.
const LONGER_SIDE: u32 = 2000;
const FACTIONS: [(&str, &str, Color); 2] = [
    ("blue", "Blue League", Color::new(0x3f, 0x7f, 0xc4)),
    ("red", "Red Court", Color::new(0xc8, 0x44, 0x3c)),
];

/// `None` without a province.
pub(super) fn manifest(
    trace: &Trace,
    places: Vec<Location>,
    crossings: Vec<[ProvinceId; 2]>,
    files: Files,
    options: &Options,
) -> Option<Manifest> {
    let provinces: Vec<&Province> = trace.provinces().iter().map(Option::as_ref).collect::<Option<_>>()?;
    let [first, last] = far_apart(&provinces)?;

    let title = names::title(&options.name);
    let id = ids::slug(&title).unwrap_or_else(|| "new-map".to_owned());
    let shortname = options.shortname.as_deref().map(trim).filter(|name| !name.is_empty());
    let scale = (LONGER_SIDE / trace.width().max(trace.height())).max(1);
    let size = Size { width: f64::from(trace.width() * scale), height: f64::from(trace.height() * scale) };
    let game = Game::new(shortname.unwrap_or(PLACEHOLDER_GAME));
    let mut manifest = Manifest::new(id, title, game, size, files);

    let span = distance(provinces[first], provinces[last]).max(1);
    manifest.locations = places;
    for (location, province) in manifest.locations.iter_mut().zip(&provinces) {
        location.difficulty = 1 + (4 * distance(provinces[first], province) / span).min(4) as u8;
    }
    let capitals = if first == last { &[first][..] } else { &[first, last] };
    for (index, (&capital, (id, name, color))) in capitals.iter().zip(FACTIONS).enumerate() {
        manifest.factions.push(Faction::new(id, name, color));
        let location = &mut manifest.locations[capital];
        (location.owner, location.capital) = (Some(FactionIndex(index)), true);
    }
    manifest.crossings = crossings.into_iter().map(locations).collect();
    manifest.warpath = warpath(trace, &manifest, WarpathEnds { start: first.into(), goal: last.into() });
    Some(manifest)
}

/// Two provinces about as far apart as any, but no slivers. The western one is first.
fn far_apart(provinces: &[&Province]) -> Option<[usize; 2]> {
    let mut by_size: Vec<usize> = (0..provinces.len()).collect();
    by_size.sort_by_key(|&index| std::cmp::Reverse(provinces[index].pixels));
    let sliver = provinces[*by_size.get(by_size.len() / 2)?].pixels / 4;
    by_size.retain(|&index| provinces[index].pixels >= sliver);
    let farthest =
        |from: usize| by_size.iter().copied().max_by_key(|&to| distance(provinces[from], provinces[to]));
    let one = farthest(by_size[0])?;
    let mut ends = [one, farthest(one)?];
    ends.sort_by_key(|&index| provinces[index].anchor.x);
    Some(ends)
}

fn distance(a: &Province, b: &Province) -> u64 {
    let [across, down] = [a.anchor.x.abs_diff(b.anchor.x), a.anchor.y.abs_diff(b.anchor.y)].map(u64::from);
    (across * across + down * down).isqrt()
}

/// The ends, if a run between them has a choice to make.
fn warpath(trace: &Trace, manifest: &Manifest, ends: WarpathEnds) -> Option<WarpathEnds> {
    let mut graph = Builder::new(manifest.locations.len());
    let borders = trace.borders().iter().map(|border| (locations(border.provinces), LinkKind::Border));
    for ([a, b], kind) in borders.chain(manifest.crossings.iter().map(|&pair| (pair, LinkKind::Crossing))) {
        graph.link(a, b, kind);
    }
    graph.build().route(ends.start, ends.goal)?.has_choice().then_some(ends)
}

fn locations(provinces: [ProvinceId; 2]) -> [LocationIndex; 2] {
    provinces.map(|province| LocationIndex(province.index()))
}
