//! Who may ask. Any page in the user's browser can send requests to 127.0.0.1, and so can other users' programs.

use std::io;

use hyper::Request;
use hyper::header::{HOST, ORIGIN};
use subtle::ConstantTimeEq;

pub(crate) struct Guard {
    port: u16,
    token: String,
}

impl Guard {
    pub(crate) fn new(port: u16) -> io::Result<Self> {
        Ok(Self { port, token: format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?) })
    }

    /// The token is its folder, so that the page's relative addresses all carry it.
    pub(crate) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    /// The part of the path after the token, or why the request is refused.
    pub(crate) fn admit<'r, B>(&self, request: &'r Request<B>) -> Result<&'r str, &'static str> {
        let hosts = Vec::from_iter(request.headers().get_all(HOST));
        let host = if let [only] = hosts[..] { only.to_str().unwrap_or_default() } else { "" };
        // A stranger's name that leads to 127.0.0.1 would make their page one of our origin.
        if !self.is_own(host) || request.uri().authority().is_some_and(|named| named != host) {
            return Err("This editor answers only at 127.0.0.1.");
        }
        if request.headers().get_all(ORIGIN).iter().any(|origin| *origin != format!("http://{host}")) {
            return Err("This editor answers only its own page.");
        }
        let path = request.uri().path().strip_prefix('/').unwrap_or_default();
        match path.split_once('/') {
            Some((token, rest)) if token.as_bytes().ct_eq(self.token.as_bytes()).into() => Ok(rest),
            _ => Err("Open the whole address that `mapwright edit` printed. It is another at each start."),
        }
    }

    fn is_own(&self, host: &str) -> bool {
        // Browsers leave out the usual port.
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port == self.port.to_string()
    }
}
