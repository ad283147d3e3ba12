//! The colors schemas.
