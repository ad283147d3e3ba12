#![doc = include_str!("../README.md")]

pub mod codes;
mod compile;
mod document;
mod error;
mod limits;
mod outline;
mod print;

pub use compile::{compile, compile_with_outline};
pub use document::Document;
pub use error::Error;
pub use limits::Limits;
pub use mapwright_container::{self as container, Names};
pub use mapwright_core::LimitError;
pub use mapwright_diagnostic as diagnostic;
pub use outline::{Node, Outline, Role};
pub use print::{Printed, print, print_line, string_literal};
