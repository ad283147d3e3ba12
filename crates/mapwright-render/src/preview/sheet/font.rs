//! The built-in typeface: widths, line breaks and outlines.

use ttf_parser::{Face, GlyphId, OutlineBuilder};

use super::{Mark, Pixel};
use crate::preview::drawing::style::Rgba;

#[derive(Clone, Copy)]
pub(in crate::preview) struct TextStyle {
    pub size: f32,
    pub bold: bool,
    pub color: Rgba,
    /// Whether a dark edge sets it off from the map.
    pub halo: bool,
}

impl TextStyle {
    pub(super) const fn new(size: f32, color: Rgba) -> Self {
        Self { size, bold: false, color, halo: false }
    }

    pub(super) const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }

    pub(super) const fn haloed(self) -> Self {
        Self { halo: true, ..self }
    }

    /// How far the baseline lies below the middle of a capital.
    pub(super) fn drop(self) -> f32 {
        self.size * 0.36
    }
}

/// Regular and bold.
pub(in crate::preview) struct Fonts([Face<'static>; 2]);

impl Fonts {
    pub(in crate::preview) fn new() -> Self {
        let files = [dejavu::sans_condensed::regular(), dejavu::sans_condensed::bold()];
        Self(files.map(|file| Face::parse(file, 0).expect("the built-in font is valid")))
    }

    /// The face, and the pixels for one of its units.
    fn face(&self, style: TextStyle) -> (&Face<'static>, f32) {
        let face = &self.0[usize::from(style.bold)];
        (face, style.size / f32::from(face.units_per_em()))
    }

    /// A character's glyph and width. One that the font lacks is its empty box.
    fn glyph(&self, character: char, style: TextStyle) -> (GlyphId, f32) {
        let (face, scale) = self.face(style);
        let glyph =
            face.glyph_index(if character.is_whitespace() { ' ' } else { character }).unwrap_or_default();
        (glyph, f32::from(face.glyph_hor_advance(glyph).unwrap_or(0)) * scale)
    }

    pub(super) fn width(&self, text: &str, style: TextStyle) -> f32 {
        text.chars().map(|character| self.glyph(character, style).1).sum()
    }

    /// Text that starts at `at`, and has its middle at that height.
    pub(super) fn text<'a>(&self, text: &str, [x, y]: Pixel, style: TextStyle) -> Mark<'a> {
        let at = [x, (y + style.drop()).round()];
        Mark::Text { text: text.to_owned(), at, width: self.width(text, style), style }
    }

    pub(super) fn centred<'a>(&self, text: &str, [x, y]: Pixel, style: TextStyle) -> Mark<'a> {
        self.text(text, [x - self.width(text, style) / 2.0, y], style)
    }

    /// Breaks text at spaces, or else anywhere, into at most `most` lines. An ellipsis stands for the rest.
    pub(super) fn wrap(&self, mut text: &str, style: TextStyle, width: f32, most: usize) -> Vec<String> {
        let mut lines = Vec::new();
        while !text.is_empty() && lines.len() < most {
            let mut used = style.size;
            let overflow = text.char_indices().find(|&(index, character)| {
                used += self.glyph(character, style).1;
                used > width && index > 0
            });
            let Some((end, _)) = overflow else {
                lines.push(text.to_owned());
                break;
            };
            let is_last = lines.len() + 1 == most;
            let end = text[..end].rfind(' ').filter(|_| !is_last).unwrap_or(end);
            lines.push(format!("{}{}", &text[..end], if is_last { "…" } else { "" }));
            text = text[end..].trim_start();
        }
        lines
    }

    /// The outline of text whose baseline starts at `at`.
    pub(in crate::preview) fn outline(
        &self,
        text: &str,
        at: Pixel,
        style: TextStyle,
    ) -> Option<tiny_skia::Path> {
        let (face, scale) = self.face(style);
        let mut pen = Pen { path: tiny_skia::PathBuilder::new(), at, scale };
        for (glyph, advance) in text.chars().map(|character| self.glyph(character, style)) {
            face.outline_glyph(glyph, &mut pen);
            pen.at[0] += advance;
        }
        pen.path.finish()
    }
}

struct Pen {
    path: tiny_skia::PathBuilder,
    at: Pixel,
    scale: f32,
}

impl Pen {
    fn pixel(&self, x: f32, y: f32) -> Pixel {
        [self.at[0] + x * self.scale, self.at[1] - y * self.scale]
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let [x, y] = self.pixel(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let [x, y] = self.pixel(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ([x1, y1], [x, y]) = (self.pixel(x1, y1), self.pixel(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ([x1, y1], [x2, y2], [x, y]) = (self.pixel(x1, y1), self.pixel(x2, y2), self.pixel(x, y));
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
