#![doc = include_str!("../README.md")]

pub mod export;
#[allow(dead_code, reason = "the writers follow")]
mod xml;
