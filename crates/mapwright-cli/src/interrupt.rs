//! Holds Ctrl-C back while files are put in place, so that it leaves none half made.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

#[derive(Default)]
struct Signals {
    /// Whether a signal ends the program at once.
    is_fatal: Arc<AtomicBool>,
    held_back: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals::default();
    for signal in [SIGINT, SIGTERM] {
        // Without the handlers a signal acts at once, as in any program. With them, a second one does.
        let _ = flag::register_conditional_default(signal, signals.is_fatal.clone())
            .and_then(|_| flag::register(signal, signals.is_fatal.clone()))
            .and_then(|_| flag::register_usize(signal, signals.held_back.clone(), signal as usize));
    }
    signals
});

/// While this lives, the first signal waits.
#[must_use]
pub(crate) struct Deferred(());

pub(crate) fn defer() -> Deferred {
    SIGNALS.is_fatal.store(false, SeqCst);
    Deferred(())
}

impl Deferred {
    /// Returns once a signal has come.
    pub(crate) fn wait(&self) {
        while SIGNALS.held_back.load(SeqCst) == 0 {
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
    }
}

impl Drop for Deferred {
    fn drop(&mut self) {
        SIGNALS.is_fatal.store(true, SeqCst);
        if let signal @ 1.. = SIGNALS.held_back.load(SeqCst) {
            let _ = low_level::emulate_default_handler(signal as i32);
        }
    }
}
