//! The manual, held against the program and the checkout. Every Markdown file is found, so none has to be listed.
//!
//! A `mapwright` command in a code block is run, and must exit with 0, or with 1 in a block that opens with
//! `sh exit=1`. One in running text goes through the argument parser. Other programs' commands cannot run here, so
//! what they name is looked up.

mod commands;
mod links;
mod other_programs;
mod page;
mod quoted;
mod shells;
mod walkthroughs;
