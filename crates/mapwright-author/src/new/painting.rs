//! What every kind of input comes to.

use mapwright_core::Color;
use mapwright_trace::Image;

/// The provinces of a new map, before anything of the game is added.
pub(super) struct Painting {
    /// It holds each colour of `provinces`, and otherwise only transparency.
    pub(super) image: Image,
    /// In the order of the manifest. No colour is repeated.
    pub(super) provinces: Vec<Province>,
    pub(super) notes: Vec<String>,
}

/// A province as the input has it. Its name and id may be any text, and may be another's too.
pub(super) struct Province {
    pub(super) color: Color,
    pub(super) name: Option<String>,
    pub(super) id: Option<String>,
}

impl Province {
    pub(super) fn unnamed(color: Color) -> Self {
        Self { color, name: None, id: None }
    }
}
