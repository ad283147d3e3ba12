//! What lies next to what, by name: the list of `--neighbors`, for people and as JSON.

use std::collections::HashMap;

use mapwright::coilbox::Layout;
use mapwright::manifest::colors::ColorTable;
use mapwright::trace::{Color, Trace};
use serde::{Serialize, Serializer};

use super::titled;
use crate::terminal::Screen;

const BORDER: &str = "border";
const BLOCKED: &str = "blocked";
/// The order in which kinds of link are listed.
const KINDS: [&str; 4] = [BORDER, "crossing", "road", BLOCKED];

pub(crate) struct Neighbours<'a> {
    places: Vec<Place<'a>>,
    /// For each place, the kind of each link and the index of its other end.
    links: Vec<Vec<(&'static str, usize)>>,
    /// Whether there can be other links than borders.
    has_kinds: bool,
}

#[derive(Serialize)]
struct Place<'a> {
    index: usize,
    id: Option<&'a str>,
    name: Option<&'a str>,
    color: Option<Color>,
}

impl<'a> Neighbours<'a> {
    pub(crate) fn of_map(layout: &'a Layout) -> Self {
        let places = layout.locations().map(|(index, location)| Place {
            index: index.0,
            id: Some(&location.id),
            name: Some(&location.name),
            color: location.color(),
        });
        let links = layout.graph().links().iter().map(|link| (link.kind.as_str(), [link.a.0, link.b.0]));
        let blocked = layout.graph().blocked_borders().iter().map(|pair| (BLOCKED, pair.map(|end| end.0)));
        Self::new(places.collect(), links.chain(blocked), true)
    }

    pub(crate) fn of_trace(trace: &Trace, table: Option<&'a ColorTable>) -> Self {
        let places = trace.colors().iter().enumerate().map(|(index, &color)| {
            let entry = table.and_then(|table| table.entries().get(index));
            let [id, name] = [entry.map(|entry| &entry.id), entry.map(|entry| &entry.name)]
                .map(|text| text?.as_deref().filter(|text| !text.is_empty()));
            Place { index, id, name, color: Some(color) }
        });
        let borders = trace.borders().iter().map(|border| (BORDER, border.provinces.map(|end| end.index())));
        Self::new(places.collect(), borders, false)
    }

    fn new(
        places: Vec<Place<'a>>,
        pairs: impl Iterator<Item = (&'static str, [usize; 2])>,
        has_kinds: bool,
    ) -> Self {
        let mut links = vec![Vec::new(); places.len()];
        for (kind, [a, b]) in pairs {
            links[a].push((kind, b));
            links[b].push((kind, a));
        }
        for links in &mut links {
            links.sort_by_key(|&(kind, other)| (KINDS.iter().position(|&known| known == kind), other));
        }
        Self { places, links, has_kinds }
    }

    /// Every row, however many: a list that was asked for is searched more than read.
    pub(crate) fn show(&self, screen: &mut Screen) {
        let names = self.names();
        let group = |links: &[(&str, usize)]| {
            let others = Vec::from_iter(links.iter().map(|&(_, other)| names[other].as_str())).join(", ");
            if self.has_kinds { format!("{}: {others}", links[0].0) } else { others }
        };
        let rows = names.iter().zip(&self.links).map(|(name, links)| {
            let groups = Vec::from_iter(links.chunk_by(|a, b| a.0 == b.0).map(group));
            [name.clone(), if groups.is_empty() { "(none)".to_owned() } else { groups.join("; ") }]
        });
        titled(screen, "Neighbours", rows, 0);
    }

    /// Each place's name, or else its id or colour. Where several share that, the next of those follows it.
    fn names(&self) -> Vec<String> {
        let words = |place: &Place<'_>| {
            let texts = [place.name, place.id].into_iter().flatten().map(str::to_owned);
            Vec::from_iter(texts.chain(place.color.map(|color| color.to_string())))
        };
        let words = Vec::from_iter(self.places.iter().map(words));
        let mut uses = HashMap::<_, usize>::new();
        words.iter().for_each(|words| *uses.entry(words.first()).or_default() += 1);
        let name = |words: &Vec<String>| match words.as_slice() {
            [first, next, ..] if uses[&Some(first)] > 1 => format!("{first} ({next})"),
            _ => words.first().cloned().unwrap_or_default(),
        };
        words.iter().map(name).collect()
    }
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    place: &'a Place<'a>,
    neighbours: Vec<Link<'a>>,
}

#[derive(Serialize)]
struct Link<'a> {
    #[serde(flatten)]
    place: &'a Place<'a>,
    kind: &'static str,
}

impl Serialize for Neighbours<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let link = |&(kind, other): &(_, usize)| Link { place: &self.places[other], kind };
        let rows = self.places.iter().zip(&self.links);
        serializer.collect_seq(
            rows.map(|(place, links)| Row { place, neighbours: links.iter().map(link).collect() }),
        )
    }
}
