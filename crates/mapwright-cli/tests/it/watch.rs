use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::sandbox::Sandbox;

struct Watching {
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut child =
            sandbox.command(arguments).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (out, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || out.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// The limit only keeps a failure from hanging the tests.
    fn prints(&self, start: &str) -> bool {
        std::iter::from_fn(|| self.lines.recv_timeout(Duration::from_secs(60)).ok())
            .any(|line| line.starts_with(start))
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

#[test]
fn a_file_that_an_editor_replaces_is_checked_each_time() {
    let sandbox = Sandbox::isle();
    let sound = sandbox.read("isle/map.json");
    let watching = Watching::start(&sandbox, "check isle/map.json --watch");
    assert!(watching.prints("ok: "));
    for (text, verdict) in [("{", "failed: "), (&sound, "ok: ")] {
        sandbox.write("draft", text);
        std::fs::rename(sandbox.path("draft"), sandbox.path("isle/map.json")).unwrap();
        assert!(watching.prints(verdict));
    }
}

#[test]
fn a_page_is_kept_current() {
    let sandbox = Sandbox::isle();
    let watching = Watching::start(&sandbox, "preview isle -o isle/page.html --size 256 --watch");
    assert!(watching.prints("wrote: isle/page.html; the map has no warnings"));
    sandbox.edit("isle/map.json", "\"towns\"", "\"Towns\"");
    assert!(watching.prints("wrote: isle/page.html; the map has 1 warning"));
    assert!(sandbox.read("isle/page.html").contains("mistyped-key"));
}
