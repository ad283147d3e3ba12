//! What the exports say of each province's shape and neighbours.

use mapwright_trace::{Bounds, Corner, Province, Trace};
use serde::Serialize;

use super::Legend;
use super::json::Plane;
use super::legend::Columns;

/// A trace with its legend and the neighbours of its provinces.
pub(super) struct Atlas<'a> {
    pub trace: &'a Trace,
    pub legend: &'a Legend<'a>,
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
    #[serde(flatten)]
    columns: Columns<'a>,
}

impl<'a> Atlas<'a> {
    pub(super) fn new(legend: &'a Legend<'a>) -> Self {
        let trace = legend.trace;
        let mut borders = vec![Vec::new(); trace.colors().len()];
        for border in trace.borders() {
            let [a, b] = border.provinces.map(|province| province.index());
            borders[a].push((b, border.length));
            borders[b].push((a, border.length));
        }
        Self { trace, legend, borders }
    }

    /// The provinces that have pixels, with their indices.
    pub(super) fn painted(&self) -> impl Iterator<Item = (usize, &'a Province)> {
        let provinces = self.trace.provinces().iter().enumerate();
        provinces.filter_map(|(index, province)| Some((index, province.as_ref()?)))
    }

    pub(super) fn plane(&self) -> Plane {
        Plane { unit: "pixels", size: [self.trace.width(), self.trace.height()].map(f64::from) }
    }

    /// A corner with y running up.
    pub(super) fn upright(&self, corner: Corner) -> [u32; 2] {
        [corner.x, self.trace.height() - corner.y]
    }

    pub(super) fn properties(&self, index: usize, province: &Province) -> Properties<'_> {
        let (legend, top) = (self.legend, self.trace.height());
        let upright = |[x, y]: [f64; 2]| [x, f64::from(top) - y].map(|part| (part * 1e3).round() / 1e3);
        let Bounds { x, y, width, height } = province.bounds;
        let borders = self.borders[index].iter();
        let (neighbours, border_lengths) = borders.map(|&(other, length)| (legend.id(other), length)).unzip();
        Properties {
            id: legend.id(index),
            index,
            name: legend.name(index),
            color: legend.color(index),
            area: province.pixels,
            centroid: upright(province.centroid),
            anchor: upright(province.anchor.center()),
            bounds: [x, top - y - height, x + width, top - y],
            neighbours,
            border_lengths,
            columns: legend.columns(index),
        }
    }
}
