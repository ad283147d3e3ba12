//! The heading above the map, and the legend and findings below it.

use mapwright_diagnostic::count;

use super::{Fonts, Mark, Pixel, TextStyle};
use crate::preview::drawing::style::{self, Hatch, Rgba, Shading, Stroke, Symbol};
use crate::preview::drawing::{Drawing, Key, Marker, Notes, Swatch};

pub(super) const HEADING_HEIGHT: f32 = 68.0;
pub(super) const BADGE_RADIUS: f32 = 12.0;
pub(in crate::preview) const SWATCH_SIZE: [f32; 2] = [30.0, 22.0];
const MARGIN: f32 = 20.0;
const LINE: f32 = 20.0;
const MOST_FINDINGS: usize = 8;
const MOST_REMARKS: usize = 6;
const BETWEEN_FACTS: &str = "  ·  ";
const BODY: TextStyle = TextStyle::new(14.0, style::TEXT);
const ASIDE: TextStyle = TextStyle::new(13.0, style::MUTED);

pub(super) fn heading<'a>(drawing: &Drawing, width: f32, fonts: &Fonts) -> Vec<Mark<'a>> {
    let (verdict, color) = drawing.notes.verdict();
    let verdict_style = TextStyle::new(15.0, color).bold();
    let verdict_left = width - MARGIN - fonts.width(&verdict, verdict_style);
    let mut marks = vec![
        Mark::rectangle([0.0; 2], [width, HEADING_HEIGHT], style::PANEL),
        fonts.text(&verdict, [verdict_left, 25.0], verdict_style),
    ];
    let rows = [
        (drawing.title.clone(), TextStyle::new(22.0, style::WHITE).bold(), 25.0, verdict_left),
        (split_facts(drawing, width, fonts).0.join(BETWEEN_FACTS), ASIDE, 50.0, width),
    ];
    for (text, style, y, right) in rows {
        let line = fonts.wrap(&text, style, right - 2.0 * MARGIN, 1);
        marks.extend(line.iter().map(|line| fonts.text(line, [MARGIN, y], style)));
    }
    marks
}

/// The facts that the heading has room for, and those that go below the map.
fn split_facts<'a>(drawing: &'a Drawing, width: f32, fonts: &Fonts) -> (&'a [String], &'a [String]) {
    let facts = &drawing.facts;
    let fits =
        |&count: &usize| fonts.width(&facts[..count].join(BETWEEN_FACTS), ASIDE) <= width - 3.0 * MARGIN;
    facts.split_at((2..=facts.len()).rfind(fits).unwrap_or(facts.len().min(1)))
}

/// Also gives the height at which it ends. `unnamed` is the number of names that the map leaves out.
pub(super) fn footer<'a>(
    drawing: &Drawing,
    unnamed: usize,
    width: f32,
    top: f32,
    fonts: &Fonts,
) -> (Vec<Mark<'a>>, f32) {
    let mut footer = Footer { fonts, marks: Vec::new(), right: width - MARGIN, y: top + 10.0 };
    footer.legend(&drawing.legend);
    if let (_, facts @ [_, ..]) = split_facts(drawing, width, fonts) {
        footer.paragraph(&facts.join(BETWEEN_FACTS), MARGIN, ASIDE, 2);
    }
    footer.findings(&drawing.notes);
    let mut remarks = drawing.stale.iter().chain(&drawing.omissions).chain(&drawing.notes.unchecked);
    for remark in remarks.by_ref().take(MOST_REMARKS) {
        footer.paragraph(&format!("Note: {remark}"), MARGIN, ASIDE, 2);
    }
    if let rest @ 1.. = remarks.count() {
        footer.paragraph(&format!("and {}", count(rest, "more note")), MARGIN, ASIDE, 1);
    }
    if unnamed > 0 {
        let remark =
            format!("Note: no room for {}; a larger picture or the page shows more", count(unnamed, "name"));
        footer.paragraph(&remark, MARGIN, ASIDE, 2);
    }
    let bottom = (footer.y + 10.0).ceil();
    footer.marks.insert(0, Mark::rectangle([0.0, top], [width, bottom - top], style::PANEL));
    (footer.marks, bottom)
}

struct Footer<'a, 'f> {
    fonts: &'f Fonts,
    marks: Vec<Mark<'a>>,
    right: f32,
    /// The top of the next row.
    y: f32,
}

impl Footer<'_, '_> {
    fn legend(&mut self, keys: &[Key]) {
        const ROW: f32 = 28.0;
        const TEXT: TextStyle = TextStyle { size: 13.0, ..BODY };
        let mut x = MARGIN;
        for key in keys {
            let width = SWATCH_SIZE[0] + 6.0 + self.fonts.width(&key.label, TEXT);
            if x > MARGIN && x + width > self.right {
                (x, self.y) = (MARGIN, self.y + ROW);
            }
            let middle = self.y + ROW / 2.0;
            self.marks.extend(swatch(&key.swatch, [x.round(), middle]));
            self.marks.push(self.fonts.text(&key.label, [x + SWATCH_SIZE[0] + 6.0, middle], TEXT));
            x += width + 16.0;
        }
        if !keys.is_empty() {
            self.y += ROW;
        }
    }

    fn findings(&mut self, notes: &Notes) {
        let left = MARGIN + 2.0 * BADGE_RADIUS + 12.0;
        for (note, number) in notes.listed.iter().zip(1..=MOST_FINDINGS) {
            self.y += 10.0;
            self.marks.extend(badge(
                number,
                note.color,
                [MARGIN + BADGE_RADIUS, self.y + LINE / 2.0],
                self.fonts,
            ));
            let (code, style) = (&note.heading, TextStyle::new(14.0, note.color).bold());
            self.marks.push(self.fonts.text(code, [left, self.y + LINE / 2.0], style));
            self.paragraph(&note.place, left + self.fonts.width(code, style) + 12.0, ASIDE, 1);
            self.paragraph(&note.message, left, BODY, 3);
            self.paragraph(&note.help, left, ASIDE, 3);
            if let Some(coverage) = note.coverage() {
                self.paragraph(&coverage, left, ASIDE, 2);
            }
        }
        if let Some(rest) = notes.rest(MOST_FINDINGS) {
            self.y += 6.0;
            self.paragraph(&rest, left, BODY, 1);
        }
        if !notes.listed.is_empty() {
            self.y += 6.0;
        }
    }

    fn paragraph(&mut self, text: &str, left: f32, style: TextStyle, most_lines: usize) {
        for line in self.fonts.wrap(text, style, self.right - left, most_lines) {
            self.marks.push(self.fonts.text(&line, [left, self.y + LINE / 2.0], style));
            self.y += LINE;
        }
    }
}

/// A finding's number on a disc.
pub(super) fn badge<'a>(number: usize, color: Rgba, centre: Pixel, fonts: &Fonts) -> [Mark<'a>; 2] {
    let style = TextStyle::new(if number < 100 { 14.0 } else { 9.0 }, style::INK).bold();
    let disc = Mark::symbol(&Symbol::disc(BADGE_RADIUS, color), centre, Marker::UPRIGHT);
    [disc, fonts.centred(&number.to_string(), centre, style)]
}

/// A sample for the legend, given the middle of its left edge.
pub(in crate::preview) fn swatch<'a>(swatch: &Swatch, [x, y]: Pixel) -> Vec<Mark<'a>> {
    let width = SWATCH_SIZE[0];
    match swatch {
        Swatch::Colors(colors) => {
            let step = ((width - 2.0) / colors.len() as f32).floor();
            let stripe = |(index, &color)| {
                Mark::rectangle([x + 1.0 + index as f32 * step, y - 7.0], [step, 14.0], color)
            };
            colors.iter().enumerate().map(stripe).collect()
        }
        Swatch::Shading(shading) => shaded(*shading, [x + 1.0, y - 7.0]),
        Swatch::Line(strokes) => strokes
            .iter()
            .map(|&stroke| Mark::line(vec![[x + 3.0, y], [x + width - 3.0, y]], stroke))
            .collect(),
        Swatch::Marker(symbol) => {
            vec![Mark::symbol(symbol, [x + width / 2.0, y], [0.0, -(10.0 / symbol.radius).min(1.0)])]
        }
    }
}

/// A piece of shaded ground, given its top left corner.
fn shaded<'a>(Shading { fill, edge, hatch }: Shading, [left, top]: Pixel) -> Vec<Mark<'a>> {
    const GROUND: Rgba = Rgba::hex(0x827e79);
    let size @ [width, height] = [SWATCH_SIZE[0] - 2.0, 14.0];
    let mut marks = Vec::from([GROUND, fill].map(|color| Mark::rectangle([left, top], size, color)));
    let (color, ways) = match hatch {
        Hatch::None => (fill, 0),
        Hatch::Stripes(color) => (color, 1),
        Hatch::Crosses(color) => (color, 2),
    };
    for [from, to] in [[top + height, top], [top, top + height]].into_iter().take(ways) {
        let line = |x: f32| Mark::line(vec![[x, from], [x + height, to]], Stroke::new(color, 1.5));
        marks.extend([0.0, 7.0, 14.0].map(|step| line(left + step)));
    }
    let corners = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height], [0.0, 0.0]];
    marks.push(Mark::line(corners.map(|[x, y]| [left + x, top + y]).into(), Stroke::new(edge, 1.5)));
    marks
}
