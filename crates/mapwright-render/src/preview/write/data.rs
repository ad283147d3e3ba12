//! A drawing as the JSON that the viewer shows. `page/types.js` describes it.

use std::collections::HashSet;
use std::fmt::Write;

use serde::Serialize;

use super::svg;
use crate::preview::drawing::style::Rgba;
use crate::preview::drawing::{Closeups, Drawing, Frame, Item, Key, Layer, Note, Part, State};
use crate::preview::sheet::{SWATCH_SIZE, swatch};

#[derive(Serialize)]
struct Data<'a> {
    title: &'a str,
    facts: &'a [String],
    verdict: (String, Rgba),
    stale: Option<&'a str>,
    remarks: Vec<&'a String>,
    frame: Option<Frame>,
    layers: &'a [Layer],
    state: u8,
    states: &'a [State],
    legend: Vec<(&'a str, String)>,
    notes: &'a [Note],
    rest: Option<String>,
    closeups: &'a [Part<Closeups>],
}

/// Leaves out the parts whose keys are `known`.
pub(in crate::preview) fn data(drawing: &Drawing, known: &dyn Fn(&str) -> bool) -> String {
    let mut parts = Parts { json: String::from(r#"{"parts":{"#), written: HashSet::new(), known };
    for item in drawing.layers.iter().flat_map(|layer| &layer.items) {
        if let Item::Areas { shapes, .. } = &**item {
            parts.add(shapes);
        }
        parts.add(item);
    }
    drawing.closeups.iter().for_each(|closeups| parts.add(closeups));
    let notes = &drawing.notes;
    let data = Data {
        title: &drawing.title,
        facts: &drawing.facts,
        verdict: notes.verdict(),
        stale: drawing.stale.as_deref(),
        remarks: drawing.omissions.iter().chain(&notes.unchecked).collect(),
        frame: drawing.frame,
        layers: &drawing.layers,
        state: drawing.state,
        states: &drawing.states,
        legend: drawing.legend.iter().map(|key| (&*key.label, picture(key))).collect(),
        notes: &notes.listed,
        rest: notes.rest(notes.listed.len()),
        closeups: &drawing.closeups,
    };
    let data = serde_json::to_string(&data).expect("a drawing is plain data");
    parts.json + r#"},"drawing":"# + &data + "}"
}

/// Written one by one, since a textured map's can take 100 MB together.
struct Parts<'a> {
    json: String,
    written: HashSet<String>,
    known: &'a dyn Fn(&str) -> bool,
}

impl Parts<'_> {
    fn add(&mut self, part: &Part<impl Serialize>) {
        if let (key, Some(json)) = part.encode(|key| !(self.known)(key) && !self.written.contains(key)) {
            self.json.extend([if self.written.is_empty() { "\"" } else { ",\"" }, key, "\":", &json]);
            self.written.insert(key.to_owned());
        }
    }
}

/// A sample of the legend as an SVG file.
fn picture(key: &Key) -> String {
    let ([width, height], strokes) = (SWATCH_SIZE, svg::ROUND_STROKES);
    let mut file =
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" {strokes}>"#);
    for mark in swatch(&key.swatch, [0.0, height / 2.0]) {
        let _ = write!(file, "{}", svg::element(&mark));
    }
    file + "</svg>"
}
