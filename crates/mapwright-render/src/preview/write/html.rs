//! A drawing as one page: the viewer, and the drawing as its data.

use xxhash_rust::xxh3::xxh3_64;

use super::data;
use crate::preview::drawing::Drawing;
use crate::viewer::{MARKUP, SCRIPT, STYLES};
use crate::xml::escape;

const START: &str = include_str!("../page/offline.js");
const LIVE_SCRIPT: &str = include_str!("../page/live.js");
/// Nothing may be fetched, but for the page's own file when it is live.
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

pub(in crate::preview) fn html(drawing: &Drawing, is_live: bool) -> String {
    // In JSON a `<` can only be part of a string, where its escape means the same and ends no element.
    let mut page = data(drawing, &|_| false).replace('<', "\\u003c");
    let (frames, watcher) = if is_live {
        let stamp = xxh3_64(page.as_bytes());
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
{MARKUP}<script id="drawing" type="application/json">"#,
        title = escape(&drawing.title),
    );
    // The rest goes around the data, which is not copied: a textured map's can take 100 MB.
    page.insert_str(0, &head);
    page.extend(["</script>\n<script>\n", SCRIPT, START, "</script>\n</body>\n</html>\n"]);
    page
}
