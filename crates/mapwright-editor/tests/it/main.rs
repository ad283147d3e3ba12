//! The server, asked as its page asks it. The page itself is tested in `browser-test`.

mod files;
mod guards;
mod served;
