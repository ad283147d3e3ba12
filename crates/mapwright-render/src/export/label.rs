//! What a table says of the provinces, and the ids and keys that the exports make of it.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use mapwright_trace::Trace;

/// The properties that every province has, in lower case: a GIS tells no case apart.
const OWN_KEYS: &[&str] =
    &["id", "index", "name", "color", "area", "centroid", "anchor", "bounds", "neighbours", "borderlengths"];

/// What a table says of one province.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Label<'a> {
    /// Its id.
    pub id: Option<&'a str>,
    /// Its name.
    pub name: Option<&'a str>,
    /// The table's line that lists it.
    pub line: Option<usize>,
    /// What it has in the [columns](super::Options::with_columns). An empty value is none, and the list may end early.
    pub values: Vec<&'a str>,
}

impl<'a> From<(Option<&'a str>, Option<&'a str>)> for Label<'a> {
    fn from((id, name): (Option<&'a str>, Option<&'a str>)) -> Self {
        let written = |text: Option<&'a str>| text.filter(|text| !text.is_empty());
        Self { id: written(id), name: written(name), ..Self::default() }
    }
}

/// The id of each colour of a trace, no two alike.
///
/// Without any given, they are the indices. Otherwise a province goes by its colour if it has no id, or if
/// another keeps that: the first that is painted.
pub(super) fn unique_ids<'a>(trace: &Trace, labels: &[Label<'a>]) -> Vec<Cow<'a, str>> {
    let indices = 0..trace.colors().len();
    let given = |index: usize| labels.get(index)?.id;
    if indices.clone().all(|index| given(index).is_none()) {
        return indices.map(|index| index.to_string().into()).collect();
    }
    // Most tables count upwards, which is quicker to see.
    let ranks = indices.clone().map(|index| given(index).map(|id| (id.len(), id)));
    if ranks.is_sorted_by(|a, b| a.is_some() && a < b) {
        return indices.filter_map(given).map(Cow::Borrowed).collect();
    }
    let (painted, unpainted): (Vec<_>, Vec<_>) =
        indices.clone().partition(|&index| trace.provinces()[index].is_some());
    let (mut names, mut ids) = (Names::default(), vec![Cow::Borrowed(""); indices.len()]);
    let mut others = Vec::new();
    for index in painted.into_iter().chain(unpainted) {
        match given(index).filter(|&id| names.taken.insert(id.into())) {
            Some(id) => ids[index] = id.into(),
            None => others.push(index),
        }
    }
    others.into_iter().for_each(|index| ids[index] = names.claim(trace.colors()[index].to_string()).into());
    ids
}

/// The key of each column: its title, with `table_` before one of our own and `_2` after a repeated one.
pub(super) fn unique_keys(titles: impl Iterator<Item = String>) -> Vec<String> {
    let mut names = Names::default();
    let key = |title: String| {
        let is_own = OWN_KEYS.contains(&title.to_lowercase().as_str());
        names.claim(if is_own { format!("table_{title}") } else { title })
    };
    titles.map(key).collect()
}

/// Hands out names that differ in more than letter case.
#[derive(Default)]
struct Names<'a> {
    taken: HashSet<Cow<'a, str>>,
    /// The last number that was put after a name.
    numbers: HashMap<String, usize>,
}

impl Names<'_> {
    fn claim(&mut self, wanted: String) -> String {
        let mut name = wanted.clone();
        while !self.taken.insert(name.to_lowercase().into()) {
            let number = self.numbers.entry(wanted.to_lowercase()).or_insert(1);
            *number += 1;
            name = format!("{wanted}_{number}");
        }
        name
    }
}
