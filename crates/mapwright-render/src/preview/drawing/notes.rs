//! Findings, numbered and tied to places in the drawing.

use std::collections::HashSet;

use mapwright_diagnostic::{Finding, Report, Severity, Tally, Value, by_cause, count};
use serde::Serialize;

use super::style::{self, Rgba};
use super::{Frame, Point, shorten};

const MOST_NOTES: usize = 5_000;
/// Further places of all findings together that are ringed and listed. Rings would cover any picture before that.
const MOST_PLACES: usize = 100_000;
const MOST_CHARACTERS: usize = 1_000;
const MOST_CHARACTERS_OF_PLACE: usize = 300;

#[derive(Default, Serialize)]
#[serde(transparent)]
pub(in crate::preview) struct Notes {
    /// Errors, then warnings, one for each cause. A note's number is its place here, counted from 1.
    pub listed: Vec<Note>,
    /// How many there would be without a bound.
    #[serde(skip)]
    total: usize,
    #[serde(skip)]
    tally: Tally,
    /// What the check did not reach.
    #[serde(skip)]
    pub unchecked: Vec<String>,
}

#[derive(Serialize)]
pub(in crate::preview) struct Note {
    #[serde(skip)]
    pub severity: Severity,
    pub color: Rgba,
    pub code: &'static str,
    pub message: String,
    #[serde(skip)]
    pub help: String,
    #[serde(skip)]
    pub place: String,
    /// Every ring, each once.
    pub spots: Vec<Point>,
    /// The finding's related places.
    pub others: Vec<Other>,
    /// Further places that are neither listed nor ringed.
    #[serde(skip)]
    pub left_out: usize,
    /// How often the fault occurs, and how many of those places have no ring.
    #[serde(skip)]
    cases: usize,
    #[serde(skip)]
    unringed: usize,
}

#[derive(Serialize)]
pub(in crate::preview) struct Other {
    #[serde(skip)]
    pub place: String,
    pub label: String,
    pub at: Option<Point>,
}

/// Where in the drawing the parts of a finding are.
pub(in crate::preview) trait Locate {
    /// The spots of the finding's own place, or of its related place with that index.
    fn place(&mut self, finding: &Finding, related: Option<usize>) -> Vec<Point>;

    /// Spots that the finding names in its data.
    fn named(&mut self, _: &Finding) -> Vec<Point> {
        Vec::new()
    }
}

impl<F: FnMut(&Finding, Option<usize>) -> Vec<Point>> Locate for F {
    fn place(&mut self, finding: &Finding, related: Option<usize>) -> Vec<Point> {
        self(finding, related)
    }
}

impl Notes {
    pub(in crate::preview) fn new(report: &Report, mut locate: impl Locate) -> Self {
        let findings = by_cause(report.errors().chain(report.warnings()));
        let listed = &findings[..findings.len().min(MOST_NOTES)];
        let share = fair_share(listed.iter().map(|finding| finding.related.len()).collect());
        Self {
            listed: listed.iter().map(|finding| Note::new(finding, share, &mut locate)).collect(),
            total: findings.len(),
            tally: Tally::of([report]),
            unchecked: report.unchecked.iter().map(|text| shorten(text, MOST_CHARACTERS)).collect(),
        }
    }

    /// The findings of a map with three dimensions, whose second is the height.
    pub(in crate::preview) fn in_world(report: &Report, frame: &Frame) -> Self {
        Self::new(report, |finding: &Finding, related: Option<usize>| {
            let position =
                related.map_or(finding.get("position"), |index| finding.related[index].get("position"));
            position.and_then(ground).and_then(|at| frame.point(at)).into_iter().collect()
        })
    }

    /// The counts in words, and their colour.
    pub(in crate::preview) fn verdict(&self) -> (String, Rgba) {
        match self.listed.first() {
            Some(worst) => (self.tally.to_string(), worst.color),
            None => ("No findings".to_owned(), style::GOOD),
        }
    }

    /// What to say below a list that stops after `shown` findings.
    pub(in crate::preview) fn rest(&self, shown: usize) -> Option<String> {
        let rest = self.total.saturating_sub(shown);
        (rest > 0).then(|| format!("and {}", count(rest, "more finding")))
    }
}

/// The most places that each finding may keep, so that a huge one leaves room for the small ones.
fn fair_share(mut sizes: Vec<usize>) -> usize {
    sizes.sort_unstable();
    let mut left = MOST_PLACES;
    for (index, &size) in sizes.iter().enumerate() {
        let share = left / (sizes.len() - index);
        if size > share {
            return share;
        }
        left -= size;
    }
    MOST_PLACES
}

impl Note {
    fn new(finding: &Finding, most_places: usize, locate: &mut impl Locate) -> Self {
        let mut spots = locate.place(finding, None);
        let mut ringed = usize::from(!spots.is_empty());
        let mut others = Vec::new();
        for (index, related) in finding.related.iter().enumerate().take(most_places) {
            let own = locate.place(finding, Some(index));
            ringed += usize::from(related.is_repeat && !own.is_empty());
            others.push(Other {
                place: shorten(&related.place.to_string(), MOST_CHARACTERS_OF_PLACE),
                label: shorten(&related.label, MOST_CHARACTERS_OF_PLACE),
                at: own.first().copied(),
            });
            spots.extend(own);
        }
        let left_out = finding.related.len() - others.len() + finding.omitted;
        if left_out == 0 {
            spots.extend(locate.named(finding));
        }
        let mut seen = HashSet::new();
        spots.retain(|&at| seen.insert(at));
        let cases = 1 + finding.related.iter().filter(|related| related.is_repeat).count() + finding.omitted;
        Self {
            severity: finding.severity,
            color: style::of_severity(finding.severity),
            code: finding.code,
            message: shorten(&finding.message, MOST_CHARACTERS),
            help: shorten(&finding.help, MOST_CHARACTERS),
            place: shorten(&finding.place.to_string(), MOST_CHARACTERS),
            spots,
            others,
            left_out,
            cases,
            unringed: cases - ringed,
        }
    }

    /// What a picture, which lists no places, says of a fault that occurs more than once.
    pub(in crate::preview) fn coverage(&self) -> Option<String> {
        let Self { cases, unringed, .. } = *self;
        (cases > 1).then(|| match unringed {
            0 if cases == 2 => "Both places are ringed.".to_owned(),
            0 => format!("All {cases} places are ringed."),
            1 => format!("1 of the {cases} places has no ring; `mapwright check --all` lists it."),
            _ => {
                format!("{unringed} of the {cases} places have no ring; `mapwright check --all` lists them.")
            }
        })
    }
}

/// The x and z of every place of a finding that has a `position`.
pub(in crate::preview) fn world_positions(finding: &Finding) -> impl Iterator<Item = [f64; 2]> {
    let others = finding.related.iter().filter_map(|related| related.get("position"));
    finding.get("position").into_iter().chain(others).filter_map(ground)
}

fn ground(position: &Value) -> Option<[f64; 2]> {
    match position.as_list()? {
        [x, _, z] => Some([x.as_f64()?, z.as_f64()?]),
        _ => None,
    }
}
