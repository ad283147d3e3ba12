//! What the page asks, and what it is told.
//!
//! A change is answered with the verdict alone. The page then asks for the view, which takes longer.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;

use mapwright::{Watch, with_causes};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::history::Way;
use crate::lock;
use crate::refusal::Refusal;
use crate::session::Session;
use crate::view::Painter;

/// A wait for news ends after this long, so that a tab that has gone holds no thread.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// `tab` tells one page from another. Each undoes only its own changes.
#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase")]
pub(crate) enum Request {
    /// The state, once its revision is another than the one `seen`.
    State {
        tab: u64,
        seen: Option<u64>,
    },
    /// The drawing and the forms' values, without the parts that are `known`.
    View {
        cut: Option<f64>,
        known: Vec<String>,
    },
    /// `base` is the hash of the manifest that the user was looking at.
    Change {
        tab: u64,
        base: String,
        changes: Value,
    },
    Fix {
        tab: u64,
        revision: u64,
        finding: usize,
        fix: usize,
    },
    Undo {
        tab: u64,
    },
    Redo {
        tab: u64,
    },
    Pack {
        tab: u64,
    },
}

pub(crate) enum Answer {
    Json(String),
    Zip { bytes: Vec<u8>, summary: String },
}

pub(crate) struct Api {
    session: Mutex<Session>,
    has_changed: Condvar,
    /// Apart from the session, so that no change waits for a drawing.
    painter: Mutex<Painter>,
    is_closed: AtomicBool,
}

impl Api {
    pub(crate) fn new(session: Session) -> Result<Self, mapwright::Error> {
        let painter = Mutex::new(Painter::new(&session.version(), session.limits())?);
        Ok(Self {
            session: Mutex::new(session),
            has_changed: Condvar::new(),
            painter,
            is_closed: false.into(),
        })
    }

    pub(crate) fn answer(&self, request: Request) -> Answer {
        match request {
            Request::State { tab, seen } => {
                let is_seen =
                    |session: &mut Session| Some(session.version().revision) == seen && self.is_open();
                let waited = self.has_changed.wait_timeout_while(lock(&self.session), LONGEST_WAIT, is_seen);
                state(&waited.unwrap_or_else(PoisonError::into_inner).0, tab, Ok(None))
            }
            Request::View { cut, known } => {
                let mut painter = lock(&self.painter);
                let version = lock(&self.session).version();
                Answer::Json(painter.view(&version, cut, &known))
            }
            Request::Change { tab, base, changes } => {
                self.act(tab, |session| session.change(tab, &base, &changes))
            }
            Request::Fix { tab, revision, finding, fix } => {
                self.act(tab, |session| session.fix(tab, revision, finding, fix))
            }
            Request::Undo { tab } => self.act(tab, |session| session.travel(tab, Way::Back)),
            Request::Redo { tab } => self.act(tab, |session| session.travel(tab, Way::Forward)),
            Request::Pack { tab } => {
                let mut session = lock(&self.session);
                match session.pack() {
                    Ok((bytes, summary)) => Answer::Zip { bytes, summary },
                    Err(refusal) => state(&session, tab, Err(refusal)),
                }
            }
        }
    }

    fn act(&self, tab: u64, act: impl FnOnce(&mut Session) -> Result<Option<String>, Refusal>) -> Answer {
        let mut session = lock(&self.session);
        let outcome = if self.is_open() { act(&mut session) } else { Err(Refusal::Closed) };
        self.has_changed.notify_all();
        state(&session, tab, outcome)
    }

    /// Reads the map again whenever another program changes it, until the editor is closed.
    pub(crate) fn follow(&self, watch: &mut Watch) {
        while self.is_open() {
            watch.follow(lock(&self.session).inputs(), None);
            let changed = watch.wait(|| self.is_open());
            let mut session = lock(&self.session);
            // A watch fails only in being renewed, after it has heard of a change.
            if !changed.is_ok_and(|changed| session.has_written(&changed)) {
                session.reload();
                self.has_changed.notify_all();
            }
        }
    }

    fn is_open(&self) -> bool {
        !self.is_closed.load(SeqCst)
    }

    /// Returns once no file is being written, and none will be.
    pub(crate) fn close(&self) {
        self.is_closed.store(true, SeqCst);
        drop(lock(&self.session));
        self.has_changed.notify_all();
    }
}

/// `outcome` says what was done, if anything.
fn state(session: &Session, tab: u64, outcome: Result<Option<String>, Refusal>) -> Answer {
    let version = session.version();
    let state = json!({
        "revision": version.revision,
        "base": version.base,
        "readOnly": session.ensure_editable().err().map(|refusal| refusal.to_string()),
        "takesFixes": session.takes_fixes(),
        "packs": session.takes_fixes() && session.has_manifest(),
        "undo": session.history().label(tab, Way::Back),
        "redo": session.history().label(tab, Way::Forward),
        "done": outcome.as_ref().ok(),
        "refusal": outcome.as_ref().err().map(|refusal| with_causes(refusal).to_string()),
    });
    Answer::Json(format!(r#"{{"state":{state},"verdict":{}}}"#, version.findings.to_json(|_| false)))
}
