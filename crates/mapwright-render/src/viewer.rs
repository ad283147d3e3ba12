//! The viewer of [`Preview::to_html`](crate::Preview::to_html), for a page of one's own.
//!
//! Put [`MARKUP`] in the body, run [`SCRIPT`], make a `new Viewer()`, and give its `load` the parsed
//! [`Preview::to_json`](crate::Preview::to_json). The script and that JSON belong together: either may change in any
//! release.

macro_rules! scripts {
    ($($name:literal),*) => { concat!("\"use strict\";\n", $(include_str!(concat!("preview/page/", $name, ".js"))),*) };
}

/// A classic script, which defines `Viewer` and does nothing else.
pub const SCRIPT: &str = scripts![
    "dom",
    "view",
    "parts",
    "paint",
    "space",
    "lettering",
    "names",
    "leader",
    "hover",
    "closeup",
    "stage",
    "input",
    "findings",
    "search",
    "panel",
    "address",
    "viewer"
];
/// Its style sheet.
pub const STYLES: &str = include_str!("preview/page/page.css");
/// The elements that it fills.
pub const MARKUP: &str = include_str!("preview/page/page.html");
