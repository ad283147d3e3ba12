use std::fs;

use serde_json::json;

use crate::served::{Served, difficulty};

#[test]
fn a_request_needs_the_token_the_own_host_and_no_foreign_origin() {
    let served = Served::coilbox();
    let ((host, token), before) = (served.host_and_token(), served.read("map.json"));
    let port = host.strip_prefix("127.0.0.1:").unwrap();
    let change = json!({"ask": "change", "tab": 1, "base": served.state()["base"], "changes": [difficulty("greyfell", 5)]});
    let other = Served::coilbox();
    let refused = [
        (String::new(), format!("Host: {host}")),
        (format!("/{}", &token[1..]), format!("Host: {host}")),
        (format!("/{}", other.host_and_token().1), format!("Host: {host}")),
        (format!("/{token}"), format!("Host: maps.example:{port}")),
        (format!("/{token}"), format!("Host: 127.0.0.1.maps.example:{port}")),
        (format!("/{token}"), "Host: 127.0.0.1".to_owned()),
        (format!("/{token}"), "Accept: */*".to_owned()),
        (format!("/{token}"), format!("Host: {host}\r\nHost: maps.example")),
        (format!("http://maps.example/{token}"), format!("Host: {host}")),
        (format!("/{token}"), format!("Host: {host}\r\nOrigin: http://maps.example")),
        (format!("/{token}"), format!("Host: {host}\r\nOrigin: http://{}", other.host_and_token().0)),
        (format!("/{token}"), format!("Host: {host}\r\nOrigin: null")),
    ];
    for (folder, headers) in refused {
        for (method, name) in [("GET", ""), ("GET", "main.js"), ("POST", "api")] {
            let reply = served.send(
                &format!("{method} {folder}/{name} HTTP/1.1\r\n{headers}"),
                change.to_string().as_bytes(),
            );
            assert_eq!(reply.status, 403, "{method} {folder}/{name} {headers}");
            assert!(!String::from_utf8_lossy(&reply.body).contains(token));
        }
    }
    assert_eq!(served.read("map.json"), before);
    assert_eq!(served.send(&format!("GET /{token}/ HTTP/1.1\r\nHost: localhost:{port}"), b"").status, 200);
    assert!(served.ask(change)["state"]["done"].is_string());
}

#[test]
fn only_the_page_is_served_and_all_of_it() {
    let served = Served::coilbox();
    let (host, token) = served.host_and_token();
    let get = |name: &str| served.send(&format!("GET /{token}/{name} HTTP/1.1\r\nHost: {host}"), b"");
    for name in [
        "map.json",
        "picture.png",
        "../coilbox/map.json",
        "%2e%2e/Cargo.toml",
        "coilbox/../main.js",
        "/main.js",
        "api",
    ] {
        assert_eq!(get(name).status, 404, "{name}");
    }
    assert!(get("").head.contains("content-security-policy: default-src 'none'; script-src 'self';"));
    let page = mapwright::source::Folder::new(concat!(env!("CARGO_MANIFEST_DIR"), "/page")).unwrap();
    for name in mapwright::source::Source::names(&page).iter().filter(|name| *name != "index.html") {
        assert_eq!(get(name).body, fs::read(page.path().join(name)).unwrap(), "{name}");
    }
}

#[test]
fn a_request_that_makes_no_sense_is_refused_and_harms_nothing() {
    let served = Served::coilbox();
    for body in ["", "{", r#"{"ask": "delete"}"#, r#"{"ask": "undo"}"#, &"[".repeat(10_000)] {
        assert_eq!(served.post(body.as_bytes()).status, 400, "{body}");
    }
    assert_eq!(served.post(&vec![b' '; (16 << 20) + 1]).status, 413);
    let state = served.change(1, &served.state()["base"], json!({"op": "removeSpawn", "index": 0}));
    crate::served::assert_refused(&state, "not understood");
    assert_eq!(state["revision"], 0);
}

#[test]
fn a_manifest_cannot_lead_the_editor_out_of_the_map() {
    let served = Served::coilbox();
    fs::copy(served.path("picture.png"), served.scratch.path().join("private.png")).unwrap();
    let change =
        json!({"op": "set", "target": "map", "keys": ["files", "picture"], "value": "../private.png"});
    crate::served::assert_refused(
        &served.change(1, &served.state()["base"], change),
        "the game would refuse that",
    );
}

#[cfg(unix)]
#[test]
fn a_manifest_that_becomes_a_link_is_neither_shown_nor_written_through() {
    let served = Served::coilbox();
    let state = served.change(1, &served.state()["base"], difficulty("greyfell", 5));
    let outside = served.scratch.path().join("private.json");
    fs::rename(served.path("map.json"), &outside).unwrap();
    std::os::unix::fs::symlink(&outside, served.path("map.json")).unwrap();
    let before = fs::read(&outside).unwrap();
    assert!(served.travel(1, "undo")["done"].is_null());
    assert!(served.change(1, &state["base"], difficulty("greyfell", 4))["done"].is_null());
    assert_eq!(fs::read(&outside).unwrap(), before);
}
