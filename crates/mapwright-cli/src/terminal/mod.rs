//! Everything that reaches the terminal passes through here.

mod escape;
mod progress;
mod screen;

pub(crate) use escape::inert;
pub(crate) use progress::progress;
pub(crate) use screen::{BAD, BOLD, CAUTION, GOOD, Screen, aside};
