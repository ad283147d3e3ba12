//! Levels of boxes and planes, whose answers are known.

mod buildings;
mod drawn;
mod ground;
mod large;
mod level;
mod soup;
mod spots;
