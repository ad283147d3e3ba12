use mapwright_coilbox::{Limits, MANIFEST, without_color_profile};
use mapwright_core::Color;
use mapwright_diagnostic::count;
use mapwright_graph::{Builder, LinkKind};
use mapwright_manifest::coilbox::{
    Faction, FactionIndex, Files, Game, Location, LocationIndex, Manifest, Size, WarpathEnds, default_id,
    trim,
};
use mapwright_source::Memory;
use mapwright_trace::{Image, Province, ProvinceId, Trace};

use super::{Error, Options, Scaffold, crossings, images, islands, names};

const PICTURE: &str = "picture.png";
const PROVINCES: &str = "provinces.png";
const PLACEHOLDER_GAME: &str = "MYGAME";
/// A small image is given several map units to the pixel, so that its longer side comes near this.
const LONGER_SIDE: u32 = 2000;
const FACTIONS: [(&str, &str, Color); 2] = [
    ("blue", "Blue League", Color::new(0x3f, 0x7f, 0xc4)),
    ("red", "Red Court", Color::new(0xc8, 0x44, 0x3c)),
];

/// A small Coilbox map: eight provinces on two islands, two factions, a crossing and a Warpath.
pub fn coilbox(options: &Options) -> Result<Scaffold, Error> {
    let image = images::png(islands::WIDTH, islands::HEIGHT, |y, row| {
        (0..).zip(row).for_each(|(x, pixel)| *pixel = images::paint(islands::color_at(x, y)));
    });
    coilbox_from(&image, &Options { background: None, ..options.clone() }, &Limits::default())
}

/// A Coilbox map of a painted PNG or BMP.
///
/// Each flat colour is a province with a placeholder name. Two factions have their capitals far apart, and the
/// shortest crossings join the islands. The image is kept as it is but for any colour profile, unless
/// Coilbox could not use it so.
pub fn coilbox_from(image: &[u8], options: &Options, limits: &Limits) -> Result<Scaffold, Error> {
    let plain = without_color_profile(image);
    let paint = Image::parse(&plain, &limits.trace)?;
    let colors = province_colors(&paint).into_iter().filter(|&color| Some(color) != options.background);
    let settings =
        mapwright_trace::Options::coilbox().with_colors(colors).with_background(options.background);
    let trace = Trace::new(&paint, &settings, &limits.trace)?;
    let mut manifest = manifest(&trace, options).ok_or(Error::NoPaint)?;

    let (provinces, crossings) =
        (count(manifest.locations.len(), "province"), count(manifest.crossings.len(), "crossing"));
    let mut notes = vec![format!("the map has {provinces} with placeholder names, and {crossings}")];
    let provinces = match flaw(image, &trace) {
        Some(flaw) => {
            notes.push(format!("{PROVINCES} is a cleaned copy of the image, which {flaw}"));
            images::settled_provinces(&trace)
        }
        None => {
            manifest.background = options.background;
            if plain.len() < image.len() {
                notes.push(format!("{PROVINCES} is the image without its colour profile or gamma, so that Coilbox sees the colours as painted"));
            }
            plain
        }
    };
    if manifest.game.shortname == PLACEHOLDER_GAME {
        notes.push(format!("set game.shortname in {MANIFEST} to that of your game"));
    }

    let files = Memory::new()
        .with(MANIFEST, manifest.to_json())
        .with(PICTURE, images::picture(&trace))
        .with(PROVINCES, provinces);
    match mapwright_coilbox::read(&files, limits)?.report.errors().next() {
        Some(error) => Err(Error::Check(error.to_string())),
        None => Ok(Scaffold { files, notes }),
    }
}

/// Soft edges give more odd colours than there are provinces. Where there are hardly any, the edges are hard,
/// and each odd colour is a province of a few pixels.
fn province_colors(paint: &Image) -> Vec<Color> {
    let (all, flat) = (paint.colors(), paint.flat_colors());
    if (all.len() - flat.len()) * 100 <= flat.len() { all } else { flat }
}

/// Why Coilbox could not use the image as it is.
fn flaw(file: &[u8], trace: &Trace) -> Option<String> {
    if !trace.unlisted().is_empty() {
        Some(format!("has {} of no flat colour", count(trace.unlisted().len(), "patch")))
    } else if !trace.unsettled_specks().is_empty() {
        Some("has specks on which Coilbox would hang".to_owned())
    } else {
        (!file.starts_with(b"\x89PNG")).then(|| "is not a PNG".to_owned())
    }
}

/// `None` without a province.
fn manifest(trace: &Trace, options: &Options) -> Option<Manifest> {
    let provinces: Vec<&Province> = trace.provinces().iter().map(Option::as_ref).collect::<Option<_>>()?;
    let [first, last] = far_apart(&provinces)?;

    let title = names::title(&options.name);
    let id = Some(default_id(&title)).filter(|id| !id.is_empty()).unwrap_or_else(|| "new-map".to_owned());
    let shortname = options.shortname.as_deref().map(trim).filter(|name| !name.is_empty());
    let scale = (LONGER_SIDE / trace.width().max(trace.height())).max(1);
    let size = Size { width: f64::from(trace.width() * scale), height: f64::from(trace.height() * scale) };
    let game = Game::new(shortname.unwrap_or(PLACEHOLDER_GAME));
    let mut manifest = Manifest::new(id, title, game, size, Files::new(PICTURE, PROVINCES));

    let span = distance(provinces[first], provinces[last]).max(1);
    for ((color, province), name) in trace.colors().iter().zip(&provinces).zip(names::placeholders()) {
        let mut location = Location::province(name, *color);
        location.difficulty = 1 + (4 * distance(provinces[first], province) / span).min(4) as u8;
        manifest.locations.push(location);
    }
    let capitals = if first == last { &[first][..] } else { &[first, last] };
    for (index, (&capital, (id, name, color))) in capitals.iter().zip(FACTIONS).enumerate() {
        manifest.factions.push(Faction::new(id, name, color));
        let location = &mut manifest.locations[capital];
        (location.owner, location.capital) = (Some(FactionIndex(index)), true);
    }
    manifest.crossings = crossings::shortest(trace).into_iter().map(locations).collect();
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
