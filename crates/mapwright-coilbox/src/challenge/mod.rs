//! The challenge module.
