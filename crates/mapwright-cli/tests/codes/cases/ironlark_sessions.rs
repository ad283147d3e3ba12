//! An Ironlark install's configuration, and joining a host.

use super::Case;
use super::quay::{ground, plain_mod, quay};
use crate::input::Input;

const CONFIG: &str = "config/server.toml";

pub(super) const CASES: &[Case] = &[
    ("manifest-unknown-key", || {
        Input::new("host/config")
            .file("server.toml", "[session]\naddons = [\"acme:quay\"]\n")
            .and(install("host", quay()))
            .run("check host")
    }),
    ("config-misnamed", || host().rename(CONFIG, "config/server.toml.txt").run("list host --map acme:quay")),
    ("map-not-installed", || host().edit(CONFIG, "quay", "qauy")),
    ("map-not-installed", || host().run("join host --map acme:pier")),
    ("map-not-enabled", || host().append(CONFIG, "mods = []\n")),
    ("mod-not-installed", || host().append(CONFIG, "mods = [\"acme:quay\", \"acme:tides\"]\n")),
    ("mod-not-installed", || host().and(needing("tides", "moon", "1"))),
    ("mod-version", || host().and(needing("tides", "quay", "2"))),
    ("mod-version", || host().run("join host --map acme:quay --mod acme:quay@1.2.0")),
    ("need-cycle", || host().and(needing("tides", "moon", "1")).and(needing("moon", "tides", "1"))),
    ("content-differs", || {
        let rebuilt = ground().cube("col_crate").into_map();
        host().and(install("guest", rebuilt)).run("join guest --host host")
    }),
];

fn host() -> Input {
    install("host", quay()).file(CONFIG, "[session]\nmap = \"acme:quay\"\n").run("list host")
}

/// The game's own two mods, and a map as `acme:quay`.
fn install(folder: &str, map: Input) -> Input {
    Input::new(folder)
        .and(quay().at(&format!("{folder}/workshop/ironlark/badgrass")))
        .and(plain_mod(&format!("{folder}/workshop/ironlark/freeroam")))
        .and(map.at(&format!("{folder}/workshop/acme/quay")))
}

fn needing(name: &str, needed: &str, version: &str) -> Input {
    plain_mod(&format!("host/workshop/acme/{name}"))
        .append("mod.toml", &format!("\n[needs]\n\"acme:{needed}\" = \"{version}\"\n"))
}
