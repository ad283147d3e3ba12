//! The program, run as a user runs it.

mod author;
mod check;
mod library;
mod manual;
mod reference;
mod sandbox;
mod search;
mod text;
mod trace;
mod watch;
