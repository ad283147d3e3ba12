//! Who the provinces of a trace are, and where the trace differs from the paint and the table.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::OnceLock;

use mapwright_diagnostic::{count, list};
use mapwright_trace::{Color, Trace};
use serde::Serialize;
use serde::ser::{SerializeMap, Serializer};

use super::json::Each;
use super::label::{unique_ids, unique_keys};
use super::{Label, Options};

/// The ids, names and properties of a trace's provinces, and the [notes](Self::notes) that go with any output.
///
/// It serialises as an object with `notes` and `leftOut`, and with `ids`, `names` and `properties` for each
/// colour where the labels have any.
#[derive(Clone, Debug)]
pub struct Legend<'a> {
    pub(super) trace: &'a Trace,
    labels: &'a [Label<'a>],
    /// Made on first use: the JSON of a plain list of colours needs none.
    ids: OnceLock<Vec<Cow<'a, str>>>,
    pub(super) keys: Vec<String>,
    left_out: Vec<(usize, Reason)>,
    notes: Vec<String>,
}

/// Why an entry has no pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Reason {
    ListedTwice,
    Background,
    NotPainted,
}

#[derive(Serialize)]
pub(super) struct LeftOut<'a> {
    index: usize,
    id: &'a str,
    name: Option<&'a str>,
    line: Option<usize>,
    reason: Reason,
}

impl<'a> Legend<'a> {
    /// The legend of a trace with the labels of `options`.
    pub fn new(trace: &'a Trace, options: &'a Options<'a>) -> Self {
        let mut legend = Self {
            trace,
            labels: &options.labels,
            ids: OnceLock::new(),
            keys: unique_keys(options.columns.iter().map(ToString::to_string)),
            left_out: left_out(trace),
            notes: pixel_notes(trace),
        };
        legend.notes.extend(legend.entry_notes());
        legend.notes.extend(options.notes.iter().cloned());
        legend
    }

    /// A sentence for each way in which the trace differs from the paint or the table: pixels that are not listed
    /// or were given away, entries that are left out, and ids that were taken. Empty where it does not.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    pub(super) fn id(&self, index: usize) -> &str {
        &self.ids.get_or_init(|| unique_ids(self.trace, self.labels))[index]
    }

    pub(super) fn name(&self, index: usize) -> Option<&str> {
        self.labels.get(index)?.name
    }

    pub(super) fn color(&self, index: usize) -> String {
        self.trace.colors()[index].to_string()
    }

    /// A province's values in the order of the keys, as far as it has them.
    pub(super) fn values(&self, index: usize) -> &[&str] {
        self.labels.get(index).map_or(&[], |label| &label.values)
    }

    /// The same as an object, with null for an empty value.
    pub(super) fn columns(&self, index: usize) -> Columns<'_> {
        Columns { keys: &self.keys, values: self.values(index) }
    }

    pub(super) fn left_out(&self) -> impl Iterator<Item = LeftOut<'_>> + Clone {
        self.left_out.iter().map(|&(index, reason)| LeftOut {
            index,
            id: self.given_id(index).unwrap_or(self.id(index)),
            name: self.name(index),
            line: self.labels.get(index).and_then(|label| label.line),
            reason,
        })
    }

    fn given_id(&self, index: usize) -> Option<&str> {
        self.labels.get(index)?.id
    }

    fn entry_notes(&self) -> Vec<String> {
        let note = |indices: Vec<usize>, what: &str| {
            let entries = indices.iter().map(|&index| self.entry(index));
            (!indices.is_empty())
                .then(|| format!("{} {what}: {}", count(indices.len(), "entry"), list(entries)))
        };
        let reasons = [
            (Reason::ListedTwice, "left out, as a later one has the same colour"),
            (Reason::Background, "left out, as the colour is the background"),
            (Reason::NotPainted, "left out, as the colour is not painted"),
        ];
        let left_out = reasons.map(|(reason, what)| {
            note(self.left_out.iter().filter(|entry| entry.1 == reason).map(|entry| entry.0).collect(), what)
        });
        let is_renamed = |&index: &usize| {
            self.given_id(index).is_some_and(|id| id != self.id(index))
                && self.trace.provinces()[index].is_some()
        };
        let renamed = (0..self.trace.colors().len()).filter(is_renamed).collect();
        let renamed = note(renamed, "given its colour for an id, as an earlier one has the same id");
        left_out.into_iter().chain([renamed]).flatten().collect()
    }

    /// `id 7 "Fen" (#3a7bd5, line 8)`
    fn entry(&self, index: usize) -> String {
        let Some(Label { id, name, line, .. }) = self.labels.get(index) else { return self.color(index) };
        mapwright_trace::Entry::new(*id, *name, *line).describe(self.trace.colors()[index])
    }
}

impl Serialize for Legend<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut map, indices) = (serializer.serialize_map(None)?, 0..self.trace.colors().len());
        map.serialize_entry("notes", &self.notes)?;
        map.serialize_entry("leftOut", &Each(self.left_out()))?;
        if self.labels.iter().any(|label| label.id.is_some() || label.name.is_some()) {
            let ids = indices.clone().map(|index| self.given_id(index).map(|_| self.id(index)));
            map.serialize_entry("ids", &Each(ids))?;
            map.serialize_entry("names", &Each(indices.clone().map(|index| self.name(index))))?;
        }
        if !self.keys.is_empty() {
            map.serialize_entry("properties", &Each(indices.map(|index| self.columns(index))))?;
        }
        map.end()
    }
}

pub(super) struct Columns<'a> {
    keys: &'a [String],
    values: &'a [&'a str],
}

impl Serialize for Columns<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let values = self.values.iter().map(|&value| Some(value).filter(|value| !value.is_empty()));
        serializer.collect_map(self.keys.iter().zip(values))
    }
}

fn left_out(trace: &Trace) -> Vec<(usize, Reason)> {
    let unpainted = || (0..trace.colors().len()).filter(|&index| trace.provinces()[index].is_none());
    let mut last: HashMap<Color, usize> = unpainted().map(|index| (trace.colors()[index], index)).collect();
    for (index, color) in trace.colors().iter().enumerate() {
        last.get_mut(color).into_iter().for_each(|last| *last = index);
    }
    let reason = |index: usize| match trace.colors()[index] {
        color if Some(color) == trace.background() => Reason::Background,
        color if last[&color] != index => Reason::ListedTwice,
        _ => Reason::NotPainted,
    };
    unpainted().map(|index| (index, reason(index))).collect()
}

/// The notes on pixels that did not go to the province of their colour.
pub(super) fn pixel_notes(trace: &Trace) -> Vec<String> {
    let pixels = |number: u32| count(number as usize, "pixel");
    let largest = trace.unlisted().iter().min_by_key(|patch| Reverse(patch.pixels));
    let unlisted = largest.map(|patch| {
        let (all, patches) = (pixels(trace.unlisted_pixels()), count(trace.unlisted().len(), "patch"));
        let which = if trace.unlisted().len() > 1 { "the largest" } else { "it" };
        let (color, x, y) = (patch.color, patch.pixel.x, patch.pixel.y);
        format!("{all} of unlisted paint left to no province, in {patches}: {which} starts at pixel {x}, {y} with {color}")
    });
    let soft = (trace.soft_edge_pixels() > 0).then(|| {
        let all = pixels(trace.soft_edge_pixels());
        format!("{all} of unlisted paint reassigned as soft edges, which can change neighbours")
    });
    let specks = (trace.speck_pixels() > 0).then(|| {
        let (all, specks) = (pixels(trace.speck_pixels()), count(trace.absorbed_specks().len(), "speck"));
        format!("{all} in {specks} reassigned to what lies around, which can change neighbours")
    });
    let is_blank = trace.provinces().iter().all(Option::is_none) && largest.is_none() && soft.is_none();
    let blank =
        is_blank.then(|| "nothing is painted: every pixel is transparent or the background".to_owned());
    [blank, unlisted, soft, specks].into_iter().flatten().collect()
}
