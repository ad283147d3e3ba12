use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(250);

/// Runs `work`, which calls its argument after each of `steps` steps, with a bar on a terminal's stderr.
pub(crate) fn progress<T>(verb: &'static str, steps: usize, work: impl FnOnce(&(dyn Fn() + Sync)) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(&|| {});
    }
    let template = if steps > 1 { "{msg} [{bar:30}] {pos}/{len}" } else { "{msg} {spinner} {elapsed}" };
    let style = ProgressStyle::with_template(template).expect("the template is valid").progress_chars("=> ");
    let bar = ProgressBar::hidden().with_style(style).with_message(verb);
    bar.set_length(steps as u64);
    let result = thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        let bar = &bar;
        scope.spawn(move || {
            if finished.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(100));
            }
        });
        work(&|| bar.inc(1))
    });
    bar.finish_and_clear();
    result
}
