//! The tracer's tests.

mod decoding;
mod drawing;
mod exact;
mod limits;
mod lint;
mod polygons;
mod rules;
