//! Findings, numbered and tied to places in the drawing.

use std::collections::BTreeSet;

use mapwright_diagnostic::{Finding, Report, Severity, Value, count};
use serde::Serialize;

use super::style::{self, Rgba};
use super::{Frame, Point, shorten};

const MOST_NOTES: usize = 5_000;
const MOST_SPOTS_EACH: usize = 200;
const MOST_CHARACTERS: usize = 1_000;

#[derive(Default, Serialize)]
#[serde(transparent)]
pub(in crate::preview) struct Notes {
    /// Errors, then warnings. A note's number is its place here, counted from 1.
    pub listed: Vec<Note>,
    #[serde(skip)]
    pub errors: usize,
    #[serde(skip)]
    pub warnings: usize,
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
    pub spots: Vec<Point>,
}

impl Notes {
    pub(in crate::preview) fn new(report: &Report, mut locate: impl FnMut(&Finding) -> Vec<Point>) -> Self {
        let note = |finding: &Finding| {
            let mut seen = BTreeSet::new();
            Note {
                severity: finding.severity,
                color: style::of_severity(finding.severity),
                code: finding.code,
                message: shorten(&finding.message, MOST_CHARACTERS),
                help: shorten(&finding.help, MOST_CHARACTERS),
                place: shorten(&finding.place.to_string(), MOST_CHARACTERS),
                spots: locate(finding)
                    .into_iter()
                    .filter(|&at| seen.insert(at))
                    .take(MOST_SPOTS_EACH)
                    .collect(),
            }
        };
        Self {
            listed: report.errors().chain(report.warnings()).take(MOST_NOTES).map(note).collect(),
            errors: report.errors().count(),
            warnings: report.warnings().count(),
            unchecked: report.unchecked.iter().map(|text| shorten(text, MOST_CHARACTERS)).collect(),
        }
    }

    /// The findings of a map with three dimensions, whose second is the height.
    pub(in crate::preview) fn in_world(report: &Report, frame: &Frame) -> Self {
        Self::new(report, |finding| world_positions(finding).filter_map(|at| frame.point(at)).collect())
    }

    /// The counts in words, and their colour.
    pub(in crate::preview) fn verdict(&self) -> (String, Rgba) {
        match (self.errors, self.warnings) {
            (0, 0) => ("No findings".to_owned(), style::GOOD),
            (0, warnings) => (count(warnings, "warning"), style::WARNING),
            (errors, 0) => (count(errors, "error"), style::ERROR),
            (errors, warnings) => {
                (format!("{}, {}", count(errors, "error"), count(warnings, "warning")), style::ERROR)
            }
        }
    }

    /// What to say below a list that stops after `shown` findings.
    pub(in crate::preview) fn rest(&self, shown: usize) -> Option<String> {
        let rest = (self.errors + self.warnings).saturating_sub(shown);
        (rest > 0).then(|| format!("and {}", count(rest, "more finding")))
    }
}

/// The x and z of a finding's `position` and `positions`.
pub(in crate::preview) fn world_positions(finding: &Finding) -> impl Iterator<Item = [f64; 2]> {
    let others = finding.get("positions").and_then(Value::as_list).unwrap_or_default();
    finding.get("position").into_iter().chain(others).filter_map(|position| match position.as_list()? {
        [x, _, z] => Some([x.as_f64()?, z.as_f64()?]),
        _ => None,
    })
}
