use std::io::{Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::{fs, iter};

use mapwright::source::{Folder, Source, write};
use mapwright_editor::{Editor, Settings};
use serde_json::{Value, json};
use tempfile::TempDir;

/// An editor on a copy of a sample.
pub(crate) struct Served {
    editor: Editor,
    pub(crate) scratch: TempDir,
    map: PathBuf,
}

pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: Vec<u8>,
}

impl Served {
    pub(crate) fn coilbox() -> Self {
        Self::sample("coilbox", |map| map.to_owned())
    }

    /// `prepare` may change the copy, and gives the path to edit.
    pub(crate) fn sample(sample: &str, prepare: impl FnOnce(&Path) -> PathBuf) -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let original =
            Folder::new(format!("{}/../../docs/samples/{sample}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let map = scratch.path().join(sample);
        for name in original.names() {
            write::file(map.join(name), original.open(name).unwrap()).unwrap();
        }
        Self { editor: Editor::start(prepare(&map), Settings::default()).unwrap(), scratch, map }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.map.join(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// As another program would.
    pub(crate) fn replace(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old), "{old}");
        fs::write(self.path(name), self.read(name).replacen(old, new, 1)).unwrap();
    }

    pub(crate) fn host_and_token(&self) -> (&str, &str) {
        self.editor.address().strip_prefix("http://").unwrap().trim_end_matches('/').split_once('/').unwrap()
    }

    /// `head` lacks the length, and the blank line.
    pub(crate) fn send(&self, head: &str, body: &[u8]) -> Reply {
        let mut stream = TcpStream::connect(self.host_and_token().0).unwrap();
        let head = format!("{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len());
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let body = bytes.split_off(bytes.windows(4).position(|four| four == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Reply { status: head[9..12].parse().unwrap(), head, body }
    }

    pub(crate) fn post(&self, body: &[u8]) -> Reply {
        let (host, token) = self.host_and_token();
        self.send(&format!("POST /{token}/api HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}"), body)
    }

    pub(crate) fn ask(&self, request: Value) -> Value {
        serde_json::from_slice(&self.post(request.to_string().as_bytes()).body).unwrap()
    }

    pub(crate) fn state(&self) -> Value {
        self.ask(json!({"ask": "state", "tab": 1}))["state"].take()
    }

    /// The first answer whose verdict is that. Each is waited for, and the limit only keeps a failure from hanging.
    pub(crate) fn await_verdict(&self, verdict: &str) -> Value {
        let mut seen = Value::Null;
        let answers = iter::repeat_with(|| {
            let answer = self.ask(json!({"ask": "state", "tab": 1, "seen": seen}));
            seen = answer["state"]["revision"].clone();
            answer
        });
        answers.take(6).find(|answer| answer["verdict"]["drawing"]["verdict"][0] == verdict).expect(verdict)
    }

    pub(crate) fn view(&self) -> Value {
        self.ask(json!({"ask": "view", "known": []}))
    }

    /// Gives the state after one change.
    pub(crate) fn change(&self, tab: u64, base: &Value, change: Value) -> Value {
        self.ask(json!({"ask": "change", "tab": tab, "base": base, "changes": [change]}))["state"].take()
    }

    pub(crate) fn travel(&self, tab: u64, way: &str) -> Value {
        self.ask(json!({"ask": way, "tab": tab}))["state"].take()
    }
}

pub(crate) fn difficulty(id: &str, value: u8) -> Value {
    json!({"op": "set", "target": {"location": id}, "keys": ["difficulty"], "value": value})
}

#[track_caller]
pub(crate) fn assert_refused(state: &Value, words: &str) {
    assert!(state["refusal"].as_str().is_some_and(|refusal| refusal.contains(words)), "{state}");
}
