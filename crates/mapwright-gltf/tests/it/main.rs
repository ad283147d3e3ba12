//! Tests of the public API, on files built in code.

#[cfg(any(feature = "draco", feature = "meshopt"))]
mod compressed;
mod conformance;
mod damage;
mod editing;
mod fixture;
mod json_only;
mod reading;
mod whole_numbers;
mod writing;
