//! What the exports say of each province.

use mapwright_trace::{Bounds, Corner, Province, Trace};
use serde::Serialize;

use super::Label;
use super::json::Plane;

/// A trace with the ids, names and neighbours of its provinces.
pub(super) struct Atlas<'a> {
    pub trace: &'a Trace,
    labels: &'a [Label],
    ids: Vec<String>,
    /// For each province, the index of each neighbour and the length of their border.
    borders: Vec<Vec<(usize, u32)>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Properties<'a> {
    id: &'a str,
    index: usize,
    name: Option<&'a str>,
    color: String,
    area: u32,
    centroid: [f64; 2],
    anchor: [f64; 2],
    bounds: [u32; 4],
    neighbours: Vec<&'a str>,
    border_lengths: Vec<u32>,
}

impl<'a> Atlas<'a> {
    pub(super) fn new(trace: &'a Trace, labels: &'a [Label]) -> Self {
        let has_ids = labels.iter().any(|label| label.id.is_some());
        let ids = trace.colors().iter().enumerate().map(|(index, color)| {
            let given = labels.get(index).and_then(|label| label.id.clone());
            given.unwrap_or_else(|| if has_ids { color.to_string() } else { index.to_string() })
        });
        let mut borders = vec![Vec::new(); trace.colors().len()];
        for border in trace.borders() {
            let [a, b] = border.provinces.map(|province| province.index());
            borders[a].push((b, border.length));
            borders[b].push((a, border.length));
        }
        Self { trace, labels, ids: ids.collect(), borders }
    }

    /// The provinces that have pixels, with their indices.
    pub(super) fn painted(&self) -> impl Iterator<Item = (usize, &'a Province)> {
        let provinces = self.trace.provinces().iter().enumerate();
        provinces.filter_map(|(index, province)| Some((index, province.as_ref()?)))
    }

    pub(super) fn id(&self, index: usize) -> &str {
        &self.ids[index]
    }

    pub(super) fn name(&self, index: usize) -> Option<&str> {
        self.labels.get(index)?.name.as_deref()
    }

    pub(super) fn color(&self, index: usize) -> String {
        self.trace.colors()[index].to_string()
    }

    pub(super) fn plane(&self) -> Plane {
        Plane { unit: "pixels", size: [self.trace.width(), self.trace.height()].map(f64::from) }
    }

    /// A corner with y running up.
    pub(super) fn upright(&self, corner: Corner) -> [u32; 2] {
        [corner.x, self.trace.height() - corner.y]
    }

    pub(super) fn properties(&self, index: usize, province: &Province) -> Properties<'_> {
        let top = self.trace.height();
        let upright = |[x, y]: [f64; 2]| [x, f64::from(top) - y].map(|part| (part * 1e3).round() / 1e3);
        let Bounds { x, y, width, height } = province.bounds;
        let borders = self.borders[index].iter();
        let (neighbours, border_lengths) = borders.map(|&(other, length)| (self.id(other), length)).unzip();
        Properties {
            id: self.id(index),
            index,
            name: self.name(index),
            color: self.color(index),
            area: province.pixels,
            centroid: upright(province.centroid),
            anchor: upright(province.anchor.center()),
            bounds: [x, top - y - height, x + width, top - y],
            neighbours,
            border_lengths,
        }
    }
}
