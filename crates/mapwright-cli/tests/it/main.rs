//! The program, run as a user runs it.

mod author;
mod changing;
mod check;
mod geometry;
mod github;
mod ironlark;
mod league;
mod league_text;
mod library;
mod manual;
mod modding;
mod neighbours;
mod new;
mod new_level;
mod nothing_lost;
mod nothing_skipped;
mod places;
mod reference;
mod sandbox;
mod search;
mod text;
mod textures;
mod trace;
mod watch;
mod windows;
