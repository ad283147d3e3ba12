//! The licences of the other people's crates in a program, which have to go wherever it goes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use mapwright_source::{Folder, Source};
use serde_json::Value;

use crate::Result;
use crate::published::{members, name};
use crate::shell::{cargo, output};

pub(crate) const FILE: &str = "LICENSE-THIRD-PARTY.txt";

/// Each crate that goes into `package` on that target, and then each text once, under the crates that have it.
pub(crate) fn of(package: &str, target: &str) -> Result<String> {
    let tree = format!("tree --package {package} --target {target} -e normal,no-proc-macro --prefix none");
    let tree = output(&mut cargo(&tree))?;
    let linked: BTreeSet<&str> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    let metadata = output(&mut cargo(&format!("metadata --format-version 1 --filter-platform {target}")))?;
    let metadata: Value = serde_json::from_str(&metadata)?;

    let mut notices = String::from("mapwright includes these crates, and any font that they hold.\n\n");
    let mut texts = BTreeMap::<String, BTreeSet<&str>>::new();
    for package in members(&metadata["packages"]) {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        // Our own are listed with their paths, and so are never found.
        let Some(&title) = linked.get(&*format!("{} v{}", name(package), field("version"))) else { continue };
        // Some packages hold no text of their licence, and name their authors only here.
        let authors =
            members(&package["authors"]).filter_map(Value::as_str).map(|name| format!(", © {name}"));
        notices += &format!(
            "{title}: {}{} <{}>\n",
            field("license"),
            String::from_iter(authors),
            field("repository")
        );
        let files = Folder::new(Path::new(field("manifest_path")).with_file_name(""))?;
        for name in files.names().iter().filter(|name| is_notice(name)) {
            let text = String::from_utf8_lossy(&files.read(name, u64::MAX)?).trim().replace("\r\n", "\n");
            texts.entry(text).or_default().insert(title);
        }
    }
    for (text, crates) in texts {
        notices += &format!("\n{}\n{}\n\n{text}\n", "=".repeat(80), Vec::from_iter(crates).join(", "));
    }
    Ok(notices)
}

fn is_notice(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_ascii_uppercase();
    ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|start| name.starts_with(start))
        && !name.ends_with(".RS")
}
