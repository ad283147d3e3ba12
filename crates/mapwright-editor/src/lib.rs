#![doc = include_str!("../README.md")]

mod api;
mod assets;
mod guard;
mod history;
mod refusal;
mod server;
mod session;
mod version;
mod view;

use std::net::{Ipv4Addr, TcpListener};
use std::path::{self, Path};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, io, thread};

use mapwright::{Options, Origin, Watch};

use self::api::Api;
use self::guard::Guard;
use self::server::Server;
use self::session::Session;

/// How an [`Editor`] is started.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// Which map, where the path holds several.
    pub map: Option<String>,
    /// The port on 127.0.0.1. With 0, which is the default, the system picks a free one.
    pub port: u16,
    /// How the map is read.
    pub options: Options,
}

/// Why an [`Editor`] could not be started.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The path gives no map that can be shown.
    #[error(transparent)]
    Map(#[from] mapwright::Error),
    /// The port is taken or forbidden.
    #[error("cannot listen on port {0} of 127.0.0.1")]
    Listen(u16, #[source] io::Error),
    /// The system gave no thread, no watch on the files or no random numbers.
    #[error("cannot start the editor")]
    System(#[from] io::Error),
}

/// A running editor of one map. It stops when it is dropped.
pub struct Editor {
    address: String,
    api: Arc<Api>,
    _server: Server,
}

impl Editor {
    /// Reads the map at `path`, which is anything that [`mapwright::open`] takes, and serves it on threads of its own.
    pub fn start(path: impl AsRef<Path>, Settings { map, port, options }: Settings) -> Result<Self, Error> {
        // The program's working folder may be replaced along with the map's.
        let path = path::absolute(path)?;
        let mut watch = Watch::new(std::slice::from_ref(&path))?;
        let api = Arc::new(Api::new(Session::open(Origin::new(path, map), options)?)?);
        let listener =
            TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| Error::Listen(port, cause))?;
        let guard = Guard::new(listener.local_addr()?.port())?;
        let editor = Self {
            address: guard.address(),
            api: api.clone(),
            _server: Server::start(listener, guard, api.clone())?,
        };
        thread::Builder::new().spawn(move || api.follow(&mut watch))?;
        Ok(editor)
    }

    /// What to open in a browser. Whoever on this machine knows it can change the map.
    pub fn address(&self) -> &str {
        &self.address
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        self.api.close();
    }
}

impl fmt::Debug for Editor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Editor").finish_non_exhaustive()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
