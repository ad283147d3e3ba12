//! Findings in the manner of rustc.

use std::collections::BTreeMap;
use std::path::Path;

use annotate_snippets::{Annotation, AnnotationKind, Level, Origin, Padding, Renderer, Snippet};
use anstyle::RgbColor;
use mapwright::diagnostic::{Finding, Place, Position, Span, Value, by_cause, count};
use mapwright::trace::Color;

use super::paths::Paths;
use crate::terminal::{BOLD, Screen, inert};

/// Findings of one code, and further places of one finding, that are shown unless all are asked for.
const FINDINGS_PER_CODE: usize = 10;
const RELATED_PLACES: usize = 3;
/// Findings that a list gives as the reason for leaving a folder out.
const REASONS: usize = 3;
const STAND_IN: &str = "PLACE";

/// How much is printed.
#[derive(Clone, Copy)]
pub(super) enum Extent {
    All,
    /// A few of each kind. The text is what shows the rest.
    Few(&'static str),
}

impl Extent {
    pub(super) fn of_flag(all: bool) -> Self {
        if all { Self::All } else { Self::Few("`--all`") }
    }
}

/// Prints findings, one for each cause, and then the notes.
pub(super) fn show(
    screen: &mut Screen,
    root: &Path,
    findings: &[Finding],
    mut notes: Vec<String>,
    extent: Extent,
) {
    let paths = Paths::new(root);
    let mut seen: BTreeMap<&str, usize> = BTreeMap::new();
    for finding in by_cause(findings) {
        let times = seen.entry(finding.code).or_default();
        *times += 1;
        if *times <= FINDINGS_PER_CODE || matches!(extent, Extent::All) {
            print(screen, &paths, &finding, extent);
        }
    }
    if let Extent::Few(way) = extent {
        let held_back = seen.into_iter().filter(|&(_, times)| times > FINDINGS_PER_CODE);
        notes.splice(
            ..0,
            held_back.map(|(code, times)| {
                format!("{} more of {code}, which {way} shows", times - FINDINGS_PER_CODE)
            }),
        );
    }
    for note in &notes {
        screen.status(BOLD, "note", note);
    }
    if !notes.is_empty() {
        screen.blank();
    }
}

/// Prints in brief why a folder is left off a list.
pub(crate) fn reasons(screen: &mut Screen, root: &Path, findings: &[Finding]) {
    let (findings, paths) = (by_cause(findings), Paths::new(root));
    for finding in findings.iter().take(REASONS) {
        screen.line(format_args!(
            "  {}: {} [{}]",
            located(&paths, &finding.place),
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

fn print(screen: &mut Screen, paths: &Paths, finding: &Finding, extent: Extent) {
    let Outline { head, note_start, tail } = Outline::new(paths, finding, screen.is_styled());
    screen.block(&head);
    for note in pixel_color(finding, screen.is_styled()).into_iter().chain(places(paths, finding, extent)) {
        screen.block(&format!("{note_start}{note}"));
    }
    screen.block(&tail);
    screen.blank();
}

/// A line for each further place that is shown, and for those that are not.
fn places(paths: &Paths, finding: &Finding, extent: Extent) -> impl Iterator<Item = String> {
    let (shown, rest) = match extent {
        // One more place takes no more room than the line that would count it.
        Extent::Few(way) if finding.related.len() > RELATED_PLACES + 1 => {
            let (shown, rest) = finding.related.split_at(RELATED_PLACES);
            (shown, Some(format!("and {}, which {way} shows", count(rest.len(), "more place"))))
        }
        _ => (&finding.related[..], None),
    };
    let shown =
        shown.iter().map(|other| format!("{}: {}", located(paths, &other.place), inert(&other.label)));
    shown.chain(rest).chain((finding.omitted > 0).then(|| format!("and {}", super::omitted(finding))))
}

/// A finding without its notes. The renderer holds all that it draws, so a million of those do not go through it.
struct Outline {
    head: String,
    note_start: String,
    tail: String,
}

impl Outline {
    fn new(paths: &Paths, finding: &Finding, styled: bool) -> Self {
        let level = if finding.is_error() { Level::ERROR } else { Level::WARNING };
        let title = level.primary_title(inert(&finding.message)).id(finding.code);
        let group = match finding.place.span() {
            Some(span) => title.element(excerpt(span).path(STAND_IN)),
            None => title.element(Origin::path(STAND_IN)).element(Padding),
        };
        let group =
            group.element(Level::NOTE.message(STAND_IN)).element(Level::HELP.message(inert(&finding.help)));
        let certain = || finding.fixes.iter().filter(|fix| fix.certain);
        let group =
            group.elements(certain().map(|fix| Level::HELP.with_name("fix").message(inert(&fix.title))));
        let renderer = if styled { Renderer::styled() } else { Renderer::plain() };
        // The excerpt is cut to size already, and a second cut could hide the underlined value.
        let rendered = renderer.term_width(1000).render(&[group]);

        let mut head: Vec<String> = rendered.lines().map(String::from).collect();
        let tail = head.split_off(head.len().saturating_sub(1 + certain().count()));
        let note_start = head.pop().unwrap_or_default().replace(STAND_IN, "");
        // The renderer counts columns within the excerpt and knows no pixels, so the place is put in afterwards.
        if let Some(line) = head.get_mut(1)
            && let Some(at) = line.find(STAND_IN)
        {
            line.replace_range(at.., &located(paths, &finding.place));
        }
        Self { head: head.join("\n"), note_start, tail: tail.join("\n") }
    }
}

fn located(paths: &Paths, place: &Place) -> String {
    let mut place = place.clone();
    place.file = paths.of(&place.file);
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
