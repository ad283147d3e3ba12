//! Findings in the manner of rustc.

use std::collections::BTreeMap;
use std::path::Path;

use annotate_snippets::{Annotation, AnnotationKind, Level, Origin, Padding, Renderer, Snippet};
use anstyle::RgbColor;
use mapwright::diagnostic::{Finding, Place, Position, Report, Span, Value};
use mapwright::trace::Color;

use super::full_path;
use crate::terminal::{BOLD, Screen, inert};

/// Findings of one code, and further places of one finding, that are shown unless all are asked for.
const FINDINGS_PER_CODE: usize = 10;
const RELATED_PLACES: usize = 2;
/// Findings that a list gives as the reason for leaving a folder out.
const REASONS: usize = 3;
const STAND_IN: &str = "PLACE";

/// Prints a report's findings, and what the check did not reach.
pub(crate) fn show(screen: &mut Screen, root: &Path, report: &Report, all: bool) {
    let (most, most_related) =
        if all { (usize::MAX, usize::MAX) } else { (FINDINGS_PER_CODE, RELATED_PLACES) };
    let mut seen: BTreeMap<&str, usize> = BTreeMap::new();
    for finding in &report.findings {
        let times = seen.entry(finding.code).or_default();
        *times += 1;
        if *times <= most {
            screen.block(&render(root, finding, most_related, screen.is_styled()));
            screen.blank();
        }
    }
    let held_back = seen.into_iter().filter(|&(_, times)| times > most).map(|(code, times)| {
        format!("{} more of {code}; `--all` on check or inspect shows them", times - most)
    });
    let notes: Vec<String> = held_back.chain(report.unchecked.iter().cloned()).collect();
    for note in &notes {
        screen.status(BOLD, "note", note);
    }
    if !notes.is_empty() {
        screen.blank();
    }
}

/// Prints in brief why a folder is left off a list.
pub(crate) fn reasons(screen: &mut Screen, root: &Path, findings: &[Finding]) {
    for finding in findings.iter().take(REASONS) {
        screen.line(format_args!(
            "  {}: {} [{}]",
            located(root, &finding.place),
            finding.message,
            finding.code
        ));
        screen.line(format_args!("    help: {}", finding.help));
    }
    if let more @ 1.. = findings.len().saturating_sub(REASONS) {
        screen.line(format_args!("  and {more} more, which `check` shows"));
    }
    screen.blank();
}

fn render(root: &Path, finding: &Finding, most_related: usize, styled: bool) -> String {
    let related = finding.related.iter().take(most_related);
    let related = related.map(|other| format!("{}: {}", located(root, &other.place), inert(&other.label)));
    let more = finding.related.len().saturating_sub(most_related);
    let more = (more > 0).then(|| format!("and {more} more"));
    let notes = pixel_color(finding, styled).into_iter().chain(related).chain(more);

    let level = if finding.is_error() { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(inert(&finding.message)).id(finding.code);
    let group = match finding.place.span() {
        Some(span) => title.element(excerpt(span).path(STAND_IN)),
        None => title.element(Origin::path(STAND_IN)).element(Padding),
    };
    let group = group.elements(notes.map(|note| Level::NOTE.message(note)));
    let group = group.element(Level::HELP.message(inert(&finding.help)));
    let certain = finding.fixes.iter().filter(|fix| fix.certain);
    let group = group.elements(certain.map(|fix| Level::HELP.with_name("fix").message(inert(&fix.title))));
    let renderer = if styled { Renderer::styled() } else { Renderer::plain() };
    // The excerpt is cut to size already, and a second cut could hide the underlined value.
    let rendered = renderer.term_width(1000).render(&[group]);

    // The renderer counts columns within the excerpt and knows no pixels, so the place is put in afterwards.
    let mut lines: Vec<String> = rendered.lines().map(String::from).collect();
    if let Some(line) = lines.get_mut(1)
        && let Some(at) = line.find(STAND_IN)
    {
        line.replace_range(at.., &located(root, &finding.place));
    }
    lines.join("\n")
}

fn located(root: &Path, place: &Place) -> String {
    let mut place = place.clone();
    place.file = full_path(root, &place.file);
    inert(&place.to_string()).into_owned()
}

fn excerpt(span: &Span) -> Snippet<'static, Annotation<'static>> {
    let (line, marked) = (&span.excerpt, &span.highlight);
    let [before, marked, after] = [&line[..marked.start], &line[marked.clone()], &line[marked.end..]]
        .map(|part| inert(&part.replace('\t', "    ")).into_owned());
    let annotation = AnnotationKind::Primary.span(before.len()..before.len() + marked.len());
    Snippet::source(before + &marked + &after).line_start(span.line).annotation(annotation)
}

/// The colour that a finding about a pixel names, with a swatch where there is colour to draw it in.
fn pixel_color(finding: &Finding, styled: bool) -> Option<String> {
    let Position::Pixel { .. } = finding.place.position else { return None };
    let color = Color::from_hex(finding.get("color").and_then(Value::as_str)?)?;
    let [red, green, blue] = color.rgb();
    let paint = RgbColor(red, green, blue).on_default();
    let swatch = if styled { format!(" {paint}███{paint:#}") } else { String::new() };
    Some(format!("the colour is {color}{swatch}"))
}
