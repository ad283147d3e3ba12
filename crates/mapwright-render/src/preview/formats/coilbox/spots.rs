//! Where on the map a finding is.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use mapwright_coilbox::{Color, Limits, MANIFEST, codes};
use mapwright_core::json::{Object, Raw};
use mapwright_diagnostic::{Finding, Place, Position, Span, Value};
use mapwright_manifest::coilbox::{Entry, LocationIndex};

use super::Land;
use super::closeups::Wanted;
use super::images::Files;
use super::unlisted::Unlisted;
use crate::preview::drawing::{Locate, PixelPlace, Point};

/// The fields of a finding that hold ids of locations, alone or in lists.
const ID_FIELDS: [&str; 7] = ["id", "a", "b", "ids", "pairs", "startId", "goalId"];

/// The top level of the manifest. It is empty if the file is not JSON, or may hold too many values.
pub(super) fn open_manifest<'a>(file: &'a [u8], limits: &Limits) -> Object<'a> {
    let text =
        str::from_utf8(file).ok().filter(|text| text.matches(',').count() <= limits.manifest.max_values);
    Raw::unchecked(text.unwrap_or_default().trim_start_matches('\u{feff}')).object()
}

/// The entries of the manifest by their first byte, each with its end and what it is about.
#[derive(Default)]
pub(super) struct Entries(BTreeMap<usize, (usize, Vec<Point>)>);

impl Entries {
    pub(super) fn add(&mut self, bytes: Range<usize>, spots: impl IntoIterator<Item = Option<Point>>) {
        self.0.insert(bytes.start, (bytes.end, spots.into_iter().flatten().collect()));
    }

    /// Adds each pair as it is typed, since an accepted manifest drops those with an unknown id.
    pub(super) fn add_pairs(
        &mut self,
        manifest: &Object<'_>,
        bytes: &[u8],
        site: impl Fn(&str) -> Option<Point>,
    ) {
        for pair in
            ["crossings", "roads", "blockedBorders"].iter().flat_map(|list| manifest.get(list).items())
        {
            self.add(pair.span_in(bytes), pair.items().into_iter().take(2).map(|id| site(&id.text()?)));
        }
    }

    /// What the entry around that text is about.
    pub(super) fn around(&self, span: &Span) -> &[Point] {
        let before = self.0.range(..=span.bytes.start).next_back();
        before.filter(|(_, (end, _))| span.bytes.end <= *end).map_or(&[], |(_, (_, spots))| spots)
    }
}

pub(super) struct Locator<'a> {
    land: &'a Land<'a>,
    unlisted: &'a Unlisted,
    pub pixels: Wanted,
    ids: HashMap<&'a str, LocationIndex>,
    /// The locations that play each scenario file.
    players: HashMap<&'a str, Vec<LocationIndex>>,
    entries: Entries,
    image_sizes: HashMap<String, Option<[u32; 2]>>,
}

impl<'a> Locator<'a> {
    pub(super) fn new(land: &'a Land<'a>, unlisted: &'a Unlisted) -> Self {
        let Land { layout, files: Files { limits, .. }, .. } = *land;
        let mut players = HashMap::<_, Vec<_>>::new();
        for (index, location) in layout.locations() {
            if let Some(file) = &location.scenario {
                players.entry(file.as_str()).or_default().push(index);
            }
        }
        let ids: HashMap<_, _> =
            layout.locations().map(|(index, location)| (location.id.as_str(), index)).collect();
        let bytes = layout.document().text().as_bytes();
        let typed = open_manifest(bytes, limits);
        let mut entries = entries(land);
        entries.add_pairs(&typed, bytes, |id| land.site(*ids.get(id)?));
        Self { land, unlisted, pixels: Wanted::default(), ids, players, entries, image_sizes: HashMap::new() }
    }

    fn image_size(&mut self, name: &str) -> Option<[u32; 2]> {
        *self.image_sizes.entry(name.to_owned()).or_insert_with(|| self.land.files.size(name))
    }

    /// A province that is painted nowhere has most likely been given the wrong colour, or its paint has.
    fn likeliest_paint(&self, finding: &Finding) -> Option<(Point, Option<String>)> {
        let listed = Color::from_hex(finding.get("color")?.as_str()?)?;
        let (color, at) =
            self.unlisted.colors.iter().min_by_key(|(color, _)| color.distance_squared(listed))?;
        Some((
            *at,
            Some(format!("{}; this may be its paint, in the unlisted colour {color}", finding.message)),
        ))
    }

    fn sites(&self, ids: &Value, spots: &mut Vec<Point>) {
        match ids.as_list() {
            Some(list) => list.iter().for_each(|ids| self.sites(ids, spots)),
            None => spots.extend(ids.as_str().and_then(|id| self.land.site(*self.ids.get(id)?))),
        }
    }

    /// A place in a scenario is at the first `most_players` of the locations that play it.
    fn at(&mut self, place: &Place, most_players: usize) -> Vec<Point> {
        match &place.position {
            &Position::Pixel { x, y } => {
                let is_paint = place.file == self.land.layout.manifest().files.provinces;
                if let Some(&heart) = self.unlisted.hearts.get(&[x, y]).filter(|_| is_paint) {
                    return vec![heart];
                }
                let size = self.image_size(&place.file);
                let centre = [x, y].map(|part| f64::from(part) + 0.5);
                size.map(|size| self.land.frame.image_point(centre, size)).into_iter().collect()
            }
            Position::Text(span) if place.file == MANIFEST => self.entries.around(span).to_vec(),
            _ => {
                let players = self.players.get(place.file.as_str()).into_iter().flatten();
                players.take(most_players).filter_map(|&player| self.land.site(player)).collect()
            }
        }
    }
}

impl Locate for Locator<'_> {
    fn place(&mut self, finding: &Finding, related: Option<usize>) -> Vec<Point> {
        match related {
            // A scenario's error is raised once for each of its locations, and its warnings once for all.
            None if finding.get("id").is_some() => self.at(&finding.place, 0),
            None => self.at(&finding.place, usize::MAX),
            Some(index) => self.at(&finding.related[index].place, 1),
        }
    }

    fn named(&mut self, finding: &Finding) -> Vec<(Point, Option<String>)> {
        let mut spots = Vec::new();
        // A pixel is more exact than the marker of the province that it belongs to.
        if !matches!(finding.place.position, Position::Pixel { .. }) {
            ID_FIELDS
                .iter()
                .filter_map(|field| finding.get(field))
                .for_each(|ids| self.sites(ids, &mut spots));
        }
        let paint = finding.is(&codes::PROVINCE_NOT_PAINTED).then(|| self.likeliest_paint(finding)).flatten();
        spots.into_iter().map(|at| (at, None)).chain(paint.filter(|_| finding.related.is_empty())).collect()
    }

    fn pixel(&mut self, place: &Place, is_own: bool) -> Option<PixelPlace> {
        let Position::Pixel { x, y } = place.position else { return None };
        let size = self.image_size(&place.file)?;
        Some(PixelPlace { at: [x, y], size, square: self.pixels.add(&place.file, [x, y], is_own) })
    }
}

fn entries(land: &Land<'_>) -> Entries {
    let manifest = land.layout.manifest();
    let mut entries = Entries::default();
    let mut add = |entry: Entry, spot: Option<Point>| {
        if let Some(span) = land.layout.document().place(entry, "").span() {
            entries.add(span.bytes.clone(), [spot]);
        }
    };
    for (index, _) in land.layout.locations() {
        add(Entry::Location(index), land.site(index));
    }
    for (index, model) in manifest.models.iter().enumerate() {
        add(Entry::Model(index), land.point(model.pos));
    }
    entries
}
