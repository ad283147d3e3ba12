//! Tests of the public API, on files built in code.

#[cfg(any(feature = "draco", feature = "meshopt"))]
mod compressed;
mod damage;
mod fixture;
mod reading;
mod writing;
