//! Tests of the public API, on files built in code.

mod damage;
mod fixture;
mod reading;
mod writing;
