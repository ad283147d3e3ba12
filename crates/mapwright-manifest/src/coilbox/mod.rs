//! The coilbox schemas.
