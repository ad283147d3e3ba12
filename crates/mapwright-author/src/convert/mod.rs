//! Maps in other formats.
