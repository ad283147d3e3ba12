//! A drawing as one page: the side panel as markup, and the map as data for the script.

use std::fmt::{self, Formatter};

use mapwright_diagnostic::count;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::svg;
use crate::preview::drawing::{Drawing, Note, Notes};
use crate::preview::sheet::{SWATCH_SIZE, swatch};
use crate::xml::escape;

const STYLES: &str = include_str!("../page/page.css");
const STAGE: &str = include_str!("../page/stage.html");
const LIVE_SCRIPT: &str = include_str!("../page/live.js");
const SCRIPT: &str = concat!(
    include_str!("../page/view.js"),
    include_str!("../page/paint.js"),
    include_str!("../page/space.js"),
    include_str!("../page/lettering.js"),
    include_str!("../page/names.js"),
    include_str!("../page/leader.js"),
    include_str!("../page/hover.js"),
    include_str!("../page/main.js"),
);
/// Nothing may be fetched, but for the page's own file when it is live.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub(in crate::preview) fn html(drawing: &Drawing, is_live: bool) -> String {
    let panel = fmt::from_fn(|out| panel(out, drawing));
    // In JSON a `<` can only be part of a string, where its escape means the same and ends no element.
    let mut page = serde_json::to_string(drawing).expect("a drawing is plain data").replace('<', "\\u003c");
    let body = format!("<aside>\n{panel}</aside>\n{STAGE}<script id=\"drawing\" type=\"application/json\">");
    let (frames, watcher) = if is_live {
        let stamp = xxh3_64_with_seed(page.as_bytes(), xxh3_64(body.as_bytes()));
        (
            "; frame-src 'self' file:",
            format!("<script data-stamp=\"{stamp:016x}\">\n{LIVE_SCRIPT}</script>\n"),
        )
    } else {
        ("", String::new())
    };
    let head = format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}{frames}">
{watcher}<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLES}</style>
</head>
<body>
{body}"#,
        title = escape(&drawing.title),
    );
    // The rest goes around the data, which is not copied: a textured map's can take 100 MB.
    page.insert_str(0, &head);
    page.extend(["</script>\n<script>\n", SCRIPT, "</script>\n</body>\n</html>\n"]);
    page
}

fn panel(out: &mut Formatter<'_>, drawing: &Drawing) -> fmt::Result {
    let (verdict, color) = drawing.notes.verdict();
    writeln!(out, "<h1>{}</h1><p>{}</p>", escape(&drawing.title), escape(&drawing.facts.join(" · ")))?;
    writeln!(out, r#"<p id="verdict" style="color:{color}">{verdict}</p>"#)?;
    for remark in drawing.omissions.iter().chain(&drawing.notes.unchecked) {
        writeln!(out, "<p>Note: {}</p>", escape(remark))?;
    }
    if !drawing.layers.is_empty() {
        switches(out, drawing)?;
    }
    if !drawing.legend.is_empty() {
        legend(out, drawing)?;
    }
    findings(out, &drawing.notes)
}

fn switches(out: &mut Formatter<'_>, drawing: &Drawing) -> fmt::Result {
    writeln!(out, r#"<details open><summary>Show</summary><div class="columns">"#)?;
    let mut switches: Vec<_> = drawing.layers.iter().map(|layer| (layer.name, layer.shown)).collect();
    switches.dedup();
    if drawing.notes.listed.iter().any(|note| !note.spots.is_empty()) {
        switches.push(("Findings", true));
    }
    for (name, is_shown) in switches {
        let checked = if is_shown { " checked" } else { "" };
        writeln!(
            out,
            r#"<label><input type="checkbox" autocomplete="off" name="{name}"{checked}>{name}</label>"#
        )?;
    }
    if drawing.states.len() > 1 {
        write!(out, r#"<select id="state" autocomplete="off" aria-label="Layer of the map">"#)?;
        for &state in &drawing.states {
            let selected = if state == drawing.state { " selected" } else { "" };
            write!(out, r#"<option value="{state}"{selected}>Layer {state}</option>"#)?;
        }
        writeln!(out, "</select>")?;
    }
    writeln!(out, "</div></details>")
}

fn legend(out: &mut Formatter<'_>, drawing: &Drawing) -> fmt::Result {
    let [width, height] = SWATCH_SIZE;
    writeln!(out, r#"<details open><summary>Legend</summary><div class="columns">"#)?;
    for key in &drawing.legend {
        write!(out, r#"<span><svg width="{width}" height="{height}" {}>"#, svg::ROUND_STROKES)?;
        swatch(&key.swatch, [0.0, height / 2.0])
            .iter()
            .try_for_each(|mark| write!(out, "{}", svg::element(mark)))?;
        writeln!(out, "</svg>{}</span>", escape(&key.label))?;
    }
    writeln!(out, "</div></details>")
}

fn findings(out: &mut Formatter<'_>, notes: &Notes) -> fmt::Result {
    writeln!(out, r#"<ol id="findings">"#)?;
    for (note, number) in notes.listed.iter().zip(1..) {
        let role = if note.spots.is_empty() { "" } else { r#" role="button" tabindex="0""# };
        write!(out, r#"<li style="--mark:{}"><div{role}><b>{number}</b>"#, note.color)?;
        write!(out, "<h2>{}[{}]</h2><p>{}</p>", note.severity, escape(note.code), escape(&note.place))?;
        writeln!(
            out,
            r#"<p class="message">{}</p><p>{}</p></div>"#,
            escape(&note.message),
            escape(&note.help)
        )?;
        places(out, note)?;
        writeln!(out, "</li>")?;
    }
    writeln!(out, "</ol>")?;
    notes.rest(notes.listed.len()).map_or(Ok(()), |rest| writeln!(out, "<p>{rest}</p>"))
}

/// A finding's further places, folded away.
fn places(out: &mut Formatter<'_>, note: &Note) -> fmt::Result {
    let number = note.others.len() + note.left_out;
    if number == 0 {
        return Ok(());
    }
    writeln!(out, "<details><summary>{}</summary>", count(number, "more place"))?;
    for (index, other) in note.others.iter().enumerate() {
        let link = other.at.map(|_| format!(r#" role="link" tabindex="0" data-index="{index}""#));
        writeln!(
            out,
            "<p{}>{}: {}</p>",
            link.unwrap_or_default(),
            escape(&other.place),
            escape(&other.label)
        )?;
    }
    if note.left_out > 0 {
        writeln!(out, "<p>and {} that this page leaves out</p>", count(note.left_out, "more place"))?;
    }
    writeln!(out, "</details>")
}
