//! The three kinds of file, and the viewer's data.

mod data;
mod html;
mod png;
mod stretch;
mod svg;

pub(super) use self::data::data;
pub(super) use self::html::html;
pub(super) use self::png::png;
pub(super) use self::svg::svg;
use super::drawing::style::{self, Stroke};

/// The dark edge around text on the map.
const HALO: Stroke = Stroke::new(style::INK.alpha(215), 3.4);
