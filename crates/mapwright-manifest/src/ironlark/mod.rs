//! The ironlark schemas.
