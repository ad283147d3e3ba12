//! The tracer's tests.

mod art;
mod bmp;
mod decoding;
mod drawing;
mod exact;
mod limits;
mod lint;
mod polygons;
mod rules;
