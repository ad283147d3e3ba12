//! Findings in the manner of rustc.

use std::collections::BTreeMap;
use std::path::Path;

use annotate_snippets::{Annotation, AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use anstyle::RgbColor;
use mapwright::diagnostic::{Finding, Place, Position, Report, Span, Value};

use super::full_path;
use crate::terminal::{BOLD, Screen, inert};

/// Findings of one code, and further places of one finding, that are shown unless all are asked for.
const FINDINGS_PER_CODE: usize = 10;
const RELATED_PLACES: usize = 2;
const REASONS: usize = 3;

/// Prints a report's findings, and what the check did not reach.
pub(crate) fn show(screen: &mut Screen, root: &Path, report: &Report, all: bool) {
    let (most, most_related) =
        if all { (usize::MAX, usize::MAX) } else { (FINDINGS_PER_CODE, RELATED_PLACES) };
    let renderer = if screen.is_styled() { Renderer::styled() } else { Renderer::plain() };
    // The excerpt is cut to size already, and a second cut could hide the underlined value.
    let renderer = renderer.term_width(1000);
    let mut seen: BTreeMap<&str, usize> = BTreeMap::new();
    for finding in &report.findings {
        let times = seen.entry(finding.code).or_default();
        *times += 1;
        if *times <= most {
            screen.block(&renderer.render(&[group(root, finding, most_related, screen.is_styled())]));
            screen.blank();
        }
    }
    let held_back = seen
        .into_iter()
        .filter(|&(_, times)| times > most)
        .map(|(code, times)| format!("{} more of {code}; `check --all` shows them", times - most));
    let notes: Vec<String> = held_back.chain(report.unchecked.iter().cloned()).collect();
    for note in &notes {
        screen.status(BOLD, "note", note);
    }
    if !notes.is_empty() {
        screen.blank();
    }
}

/// Prints in brief why a folder is left off a list.
pub(crate) fn reasons(screen: &mut Screen, findings: &[Finding]) {
    for finding in findings.iter().take(REASONS) {
        screen.line(format_args!("  {}: {} [{}]", finding.place, finding.message, finding.code));
        screen.line(format_args!("    help: {}", finding.help));
    }
    if let more @ 1.. = findings.len().saturating_sub(REASONS) {
        screen.line(format_args!("  and {more} more, which `check` shows"));
    }
    screen.blank();
}

fn group(root: &Path, finding: &Finding, most_related: usize, styled: bool) -> Group<'static> {
    let level = if finding.is_error() { Level::ERROR } else { Level::WARNING };
    let mut elements: Vec<Element<'static>> = vec![origin(root, &finding.place).into()];
    if let Some(span) = finding.place.span() {
        elements.push(excerpt(span, AnnotationKind::Primary, None).into());
    }

    let mut notes: Vec<String> = pixel_color(finding, styled).into_iter().collect();
    for related in finding.related.iter().take(most_related) {
        let label = inert(&related.label).into_owned();
        match related.place.span() {
            Some(span) if related.place.file == finding.place.file => {
                elements.push(excerpt(span, AnnotationKind::Context, Some(label)).into());
            }
            _ => notes.push(format!("{}: {label}", inert(&related.place.to_string()))),
        }
    }
    if let more @ 1.. = finding.related.len().saturating_sub(most_related) {
        notes.push(format!("and {more} more"));
    }
    elements.extend(notes.into_iter().map(|note| Level::NOTE.message(note).into()));
    elements.push(Level::HELP.message(inert(&finding.help).into_owned()).into());
    level.primary_title(inert(&finding.message).into_owned()).id(finding.code).elements(elements)
}

fn origin(root: &Path, place: &Place) -> Origin<'static> {
    let mut place = place.clone();
    place.file = full_path(root, &place.file);
    Origin::path(inert(&place.to_string()).into_owned())
}

fn excerpt(
    span: &Span,
    kind: AnnotationKind,
    label: Option<String>,
) -> Snippet<'static, Annotation<'static>> {
    let (line, Some(marked)) = (&span.excerpt, span.excerpt.get(span.highlight.clone())) else {
        return Snippet::source("");
    };
    let [before, marked, after] = [&line[..span.highlight.start], marked, &line[span.highlight.end..]]
        .map(|part| inert(&part.replace('\t', "    ")).into_owned());
    let annotation = kind.span(before.len()..before.len() + marked.len()).label(label);
    Snippet::source(before + &marked + &after).line_start(span.line).annotation(annotation)
}

/// The colour that a finding about a pixel names, with a swatch where there is colour to draw it in.
fn pixel_color(finding: &Finding, styled: bool) -> Option<String> {
    let Position::Pixel { .. } = finding.place.position else { return None };
    let digits = finding.get("color").and_then(Value::as_str)?.strip_prefix('#')?;
    let rgb = u32::from_str_radix(digits, 16).ok()?;
    let [_, red, green, blue] = rgb.to_be_bytes();
    let paint = RgbColor(red, green, blue).on_default();
    let swatch = if styled { format!(" {paint}███{paint:#}") } else { String::new() };
    Some(format!("the colour is #{rgb:06x}{swatch}"))
}
