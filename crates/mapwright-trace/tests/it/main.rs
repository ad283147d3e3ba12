//! The tracer's tests.

mod bmp;
mod decoding;
mod drawing;
mod exact;
mod limits;
mod lint;
mod polygons;
mod rules;
