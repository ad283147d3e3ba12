#![doc = include_str!("../README.md")]

pub mod league;
pub mod provinces;
