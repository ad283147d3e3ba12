use crate::Color;

/// Overrules the guesses of [`Art::new`](super::Art::new). By default it makes them all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The provinces' colours. Any other paint is then a line, noise or nobody's.
    pub colors: Option<Vec<Color>>,
    /// Colours that are provinces, whatever they look like.
    pub keep: Vec<Color>,
    /// The opaque colours that belong to nobody. An empty list says that there are none.
    pub background: Option<Vec<Color>>,
    /// The colours of border lines. An empty list says that there are none.
    pub lines: Option<Vec<Color>>,
    /// Colours, and areas of line art, of this many pixels or fewer are noise too. With 0, nothing is.
    pub noise: Option<u32>,
    /// What makes a province.
    pub unit: Option<Unit>,
}

/// What makes one province.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// All the paint of one colour.
    Color,
    /// One connected area, whatever other areas have its colour.
    Area,
}

impl Options {
    /// The colours that the caller has called provinces.
    pub(super) fn provinces(&self) -> impl Iterator<Item = Color> {
        self.colors.iter().flatten().chain(&self.keep).copied()
    }
}
