//! The page's files, which are all that is served by name.

use std::borrow::Cow;

use mapwright::render::viewer;

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

macro_rules! modules {
    ($($name:literal),*) => { [$((concat!($name, ".js"), include_str!(concat!("../page/", $name, ".js")))),*] };
}

const MODULES: &[(&str, &str)] = &modules![
    "main",
    "client",
    "bar",
    "editor",
    "toolbar",
    "elements",
    "dialog",
    "fields",
    "form",
    "select",
    "handles",
    "coilbox/index",
    "coilbox/map",
    "coilbox/brushes",
    "coilbox/links",
    "coilbox/place",
    "coilbox/inspector",
    "coilbox/schema",
    "coilbox/table",
    "ironlark/index",
    "ironlark/spawns",
    "ironlark/sun"
];

/// A file's type and text.
pub(crate) fn get(name: &str) -> Option<(&'static str, Cow<'static, str>)> {
    match name {
        "" => {
            Some((HTML, include_str!("../page/index.html").replace("<!-- viewer -->", viewer::MARKUP).into()))
        }
        "viewer.css" => Some((CSS, viewer::STYLES.into())),
        "editor.css" => Some((CSS, include_str!("../page/editor.css").into())),
        "viewer.js" => Some((SCRIPT, viewer::SCRIPT.into())),
        _ => MODULES.iter().find(|(own, _)| *own == name).map(|&(_, text)| (SCRIPT, text.into())),
    }
}
