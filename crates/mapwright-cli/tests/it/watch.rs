use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::sandbox::Sandbox;

pub(crate) struct Watching {
    child: Child,
    lines: Receiver<String>,
}

impl Watching {
    pub(crate) fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        Self::of(&mut sandbox.command(arguments))
    }

    fn of(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let (out, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || out.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    /// The limit only keeps a failure from hanging the tests.
    pub(crate) fn prints(&self, start: &str) -> bool {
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
    let valid = sandbox.read("isle/map.json");
    let watching = Watching::start(&sandbox, "check isle/map.json --watch");
    assert!(watching.prints("ok: "));
    for (text, verdict) in [("{", "failed: "), (&valid, "ok: ")] {
        sandbox.write("draft", text);
        std::fs::rename(sandbox.path("draft"), sandbox.path("isle/map.json")).unwrap();
        assert!(watching.prints(verdict));
    }
}

#[test]
fn a_side_file_of_a_model_is_watched() {
    let sandbox = Sandbox::isle();
    let watching = Watching::start(&sandbox, "check isle --watch");
    assert!(watching.prints("ok: "));
    sandbox.write("isle/models/lighthouse.bin", "cut");
    assert!(watching.prints("warning[model-unreadable]"));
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

#[test]
fn a_picture_follows_the_heightmap() {
    let sandbox = Sandbox::isle();
    let watching = Watching::start(&sandbox, "preview isle -o isle.svg --size 256 --watch");
    assert!(watching.prints("wrote: "));
    assert!(sandbox.read("isle.svg").contains("Height, 0 to"));
    let mut white = Vec::new();
    png::Encoder::new(&mut white, 1, 1).write_header().unwrap().write_image_data(&[255]).unwrap();
    sandbox.write("isle/heightmap.png", white);
    assert!(
        (0..3).any(|_| watching.prints("wrote: ") && sandbox.read("isle.svg").contains("Height, 220 to 220"))
    );
}

#[test]
fn a_folder_that_is_replaced_or_made_again_is_still_watched() {
    let sandbox = Sandbox::isle().with_sample("coilbox", "next").with_sample("coilbox", "last");
    sandbox.edit("next/map.json", "\"towns\"", "\"Towns\"");
    let watching = Watching::start(&sandbox, "check isle --watch --format github");
    assert!(watching.prints("ok: "));
    for (from, to) in [("isle", "old"), ("next", "isle")] {
        std::fs::rename(sandbox.path(from), sandbox.path(to)).unwrap();
    }
    assert!(watching.prints("::warning"));

    std::fs::remove_dir_all(sandbox.path("isle")).unwrap();
    assert!(watching.prints("::error file=isle::cannot read"));
    std::fs::rename(sandbox.path("last"), sandbox.path("isle")).unwrap();
    assert!(watching.prints("ok: "));
    sandbox.write("isle/map.json", "{");
    assert!(watching.prints("failed: "));
}

#[cfg(unix)]
#[test]
fn the_working_folder_can_be_made_again() {
    let sandbox = Sandbox::isle().with_sample("coilbox", "next");
    sandbox.write("next/map.json", "{");
    let watching = Watching::of(sandbox.command("check --watch").current_dir(sandbox.path("isle")));
    assert!(watching.prints("ok: "));
    std::fs::remove_dir_all(sandbox.path("isle")).unwrap();
    std::fs::rename(sandbox.path("next"), sandbox.path("isle")).unwrap();
    assert!(watching.prints("error[manifest-json]"));
}

#[cfg(unix)]
#[test]
fn a_linked_map_is_watched_where_it_lies() {
    let sandbox = Sandbox::isle();
    std::fs::create_dir(sandbox.path("maps")).unwrap();
    std::os::unix::fs::symlink("../isle", sandbox.path("maps/isle")).unwrap();
    let watching = Watching::start(&sandbox, "check maps --watch");
    assert!(watching.prints("ok: "));
    sandbox.write("isle/map.json", "{");
    assert!(watching.prints("failed: "));
}

#[test]
fn its_own_log_does_not_start_a_check() {
    let sandbox = Sandbox::isle();
    let log = std::fs::File::create(sandbox.path("isle/log.txt")).unwrap();
    let mut command = sandbox.command("check isle --watch");
    let child = command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
    let _watching = Watching { child, lines: mpsc::channel().1 };
    let rounds = || {
        std::thread::sleep(Duration::from_millis(100));
        sandbox.read("isle/log.txt").matches("watching").count()
    };
    assert!((0..600).any(|_| rounds() > 0));
    assert!((0..10).all(|_| rounds() == 1));
}

#[test]
fn a_bare_gltf_file_is_watched_with_its_side_files() {
    let sandbox = Sandbox::isle();
    let [text, bytes] = ["gltf", "bin"]
        .map(|end| std::fs::read(sandbox.path(&format!("isle/models/lighthouse.{end}"))).unwrap());
    sandbox.write("level.gltf", String::from_utf8(text).unwrap().replace("lighthouse.bin", "data/level.bin"));
    sandbox.write("data/other", "");
    let watching = Watching::start(&sandbox, "check level.gltf --watch");
    assert!(watching.prints("failed: "));
    sandbox.write("data/level.bin", bytes);
    assert!(watching.prints("ok: "));
    sandbox.write("level.gltf", "{");
    assert!(watching.prints("failed: "));
}

#[test]
fn the_editor_prints_its_address_first_and_serves_its_page_there() {
    use std::io::{Read, Write};
    let sandbox = Sandbox::isle();
    let editing = Watching::start(&sandbox, "edit isle --no-open");
    let address = editing.lines.recv_timeout(Duration::from_secs(60)).unwrap();
    let (port, path) = address.strip_prefix("http://127.0.0.1:").unwrap().split_once('/').unwrap();
    let mut stream = std::net::TcpStream::connect(format!("127.0.0.1:{port}")).unwrap();
    write!(stream, "GET /{path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nConnection: close\r\n\r\n").unwrap();
    let mut page = String::new();
    stream.read_to_string(&mut page).unwrap();
    assert!(page.starts_with("HTTP/1.1 200") && page.contains(r#"id="stage""#));

    sandbox.run(&format!("edit isle --no-open --port {port}")).exits(2).complains("cannot listen on port");
    sandbox.write("empty/notes.txt", "");
    sandbox.run("edit empty --no-open").exits(2).complains("no map in");
}
