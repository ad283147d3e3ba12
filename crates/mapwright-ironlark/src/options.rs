use crate::{Body, Detail};

/// How a map is read. A [`Detail`] alone converts into it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// How much of the level's meshes is decoded.
    pub detail: Detail,
    /// The player. The game publishes only its step, so the default is a usual human.
    pub body: Body,
}

impl From<Detail> for Options {
    fn from(detail: Detail) -> Self {
        Self { detail, ..Self::default() }
    }
}

impl From<Body> for Options {
    fn from(body: Body) -> Self {
        Self { body, ..Self::default() }
    }
}
