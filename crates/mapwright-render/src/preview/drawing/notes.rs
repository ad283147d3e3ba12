//! Findings, numbered and tied to places in the drawing.

use std::collections::HashSet;

use mapwright_diagnostic::{Finding, Fix, Place, Report, Span, Tally, Value, by_cause, count};
use serde::{Serialize, Serializer};

use super::style::{self, Rgba};
use super::{Frame, Point, shorten};

const MOST_NOTES: usize = 5_000;
/// Further places of all findings together that are ringed and listed. Rings would cover any picture before that.
const MOST_PLACES: usize = 100_000;
const MOST_CHARACTERS: usize = 1_000;
const MOST_CHARACTERS_OF_PLACE: usize = 300;

#[derive(Clone, Default)]
pub(in crate::preview) struct Notes {
    /// Errors, then warnings, one for each cause. A note's number is its place here, counted from 1.
    pub listed: Vec<Note>,
    /// How many there would be without a bound.
    total: usize,
    tally: Tally,
    /// What the check did not reach.
    pub unchecked: Vec<String>,
    is_without_verdict: bool,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(in crate::preview) struct Note {
    /// As in `error[unreachable]`.
    pub heading: String,
    pub color: Rgba,
    pub message: String,
    pub help: String,
    pub place: String,
    /// The line of text that it is in: before, in and after its place.
    excerpt: Option<[String; 3]>,
    /// The id of what it is about.
    id: Option<String>,
    #[serde(serialize_with = "as_titles")]
    pub fixes: Vec<Fix>,
    /// Every ring, each once.
    pub spots: Vec<Point>,
    /// Its own place, and then the others.
    stops: Vec<Stop>,
    /// Further places that are neither listed nor ringed.
    left_out: usize,
    /// How often the fault occurs, and how many of those places have no ring.
    #[serde(skip)]
    cases: usize,
    #[serde(skip)]
    unringed: usize,
}

/// One place of a finding. Without a label, it has the finding's own message.
#[derive(Clone, Serialize)]
struct Stop {
    place: String,
    label: Option<String>,
    at: Option<Point>,
    pixel: Option<PixelPlace>,
}

/// A pixel of an image that fills the frame.
#[derive(Clone, Copy, Serialize)]
pub(in crate::preview) struct PixelPlace {
    pub at: [u32; 2],
    pub size: [u32; 2],
    /// Which of the drawing's closeups has it, and as which square.
    pub square: Option<[usize; 2]>,
}

/// Where in the drawing the parts of a finding are.
pub(in crate::preview) trait Locate {
    /// The spots of the finding's own place, or of its related place with that index.
    fn place(&mut self, finding: &Finding, related: Option<usize>) -> Vec<Point>;

    /// Spots that the finding names in its data, each with a label if it has its own.
    fn named(&mut self, _: &Finding) -> Vec<(Point, Option<String>)> {
        Vec::new()
    }

    /// The pixel that a place is. `is_own` tells a finding's own place from a related one.
    fn pixel(&mut self, _: &Place, _is_own: bool) -> Option<PixelPlace> {
        None
    }
}

impl<F: FnMut(&Finding, Option<usize>) -> Vec<Point>> Locate for F {
    fn place(&mut self, finding: &Finding, related: Option<usize>) -> Vec<Point> {
        self(finding, related)
    }
}

impl Notes {
    pub(in crate::preview) fn new(report: &Report, locate: &mut impl Locate) -> Self {
        let findings = by_cause(report.errors().chain(report.warnings()));
        let listed = &findings[..findings.len().min(MOST_NOTES)];
        let share = fair_share(listed.iter().map(|finding| finding.related.len()).collect());
        Self {
            listed: listed.iter().map(|finding| Note::new(finding, share, locate)).collect(),
            total: findings.len(),
            tally: Tally::of([report]),
            unchecked: report.unchecked.iter().map(|text| shorten(text, MOST_CHARACTERS)).collect(),
            is_without_verdict: false,
        }
    }

    /// For a map that could not be checked.
    pub(in crate::preview) fn without_verdict() -> Self {
        Self { is_without_verdict: true, ..Self::default() }
    }

    /// Takes the findings off the map.
    pub(in crate::preview) fn forget_spots(&mut self) {
        for note in &mut self.listed {
            (note.spots, note.unringed) = (Vec::new(), note.cases);
            note.stops.iter_mut().for_each(|stop| (stop.at, stop.pixel) = (None, None));
        }
    }

    /// The findings of a map with three dimensions, whose second is the height.
    pub(in crate::preview) fn in_world(report: &Report, frame: &Frame) -> Self {
        Self::new(report, &mut |finding: &Finding, related: Option<usize>| {
            let position =
                related.map_or(finding.get("position"), |index| finding.related[index].get("position"));
            position.and_then(ground).and_then(|at| frame.point(at)).into_iter().collect()
        })
    }

    /// The counts in words, and their colour.
    pub(in crate::preview) fn verdict(&self) -> (String, Rgba) {
        match self.listed.first() {
            Some(worst) => (self.tally.to_string(), worst.color),
            None if self.is_without_verdict => ("Cannot be checked".to_owned(), style::ERROR),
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
        let (mut spots, mut stops, mut seen, mut ringed) = (Vec::new(), Vec::new(), HashSet::new(), 0);
        let related = (0..finding.related.len().min(most_places)).map(Some);
        for index in [None].into_iter().chain(related) {
            let other = index.map(|index| &finding.related[index]);
            let (place, own) = (other.map_or(&finding.place, |it| &it.place), locate.place(finding, index));
            let is_case = other.is_none_or(|other| other.is_repeat);
            ringed += usize::from(is_case && !own.is_empty());
            // A place that only explains is not worth a step back to a spot that has been shown.
            let at = own.first().copied().filter(|at| is_case || !seen.contains(at));
            let stop = Stop {
                place: shorten(&place.to_string(), MOST_CHARACTERS_OF_PLACE),
                label: other.map(|other| shorten(&other.label, MOST_CHARACTERS_OF_PLACE)),
                at,
                pixel: at.and_then(|_| locate.pixel(place, other.is_none())),
            };
            let new = Vec::from_iter(own.into_iter().filter(|&spot| seen.insert(spot)));
            let further = new.iter().filter(|&&spot| Some(spot) != at);
            stops.extend(
                [stop.clone()].into_iter().chain(further.map(|&at| Stop { at: Some(at), ..stop.clone() })),
            );
            spots.extend(new);
        }
        let left_out = finding.related.len().saturating_sub(most_places) + finding.omitted;
        let named = if left_out == 0 { locate.named(finding) } else { Vec::new() };
        for (at, label) in named.into_iter().filter(|&(at, _)| seen.insert(at)) {
            spots.push(at);
            stops.push(Stop { place: String::new(), label, at: Some(at), pixel: None });
        }
        let cases = 1 + finding.related.iter().filter(|related| related.is_repeat).count() + finding.omitted;
        Self {
            heading: format!("{}[{}]", finding.severity, finding.code),
            color: style::of_severity(finding.severity),
            message: shorten(&finding.message, MOST_CHARACTERS),
            help: shorten(&finding.help, MOST_CHARACTERS),
            place: shorten(&finding.place.to_string(), MOST_CHARACTERS),
            excerpt: finding.place.span().and_then(excerpt),
            id: finding.get("id").and_then(Value::as_str).map(|id| shorten(id, MOST_CHARACTERS)),
            fixes: finding.fixes.clone(),
            spots,
            stops,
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

fn excerpt(Span { excerpt, highlight, .. }: &Span) -> Option<[String; 3]> {
    let (before, after) = (excerpt.get(..highlight.start)?, excerpt.get(highlight.end..)?);
    Some([before.trim_start(), excerpt.get(highlight.clone())?, after].map(String::from))
}

fn as_titles<S: Serializer>(fixes: &[Fix], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(fixes.iter().map(|fix| shorten(&fix.title, MOST_CHARACTERS_OF_PLACE)))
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
