//! Generated province images.
