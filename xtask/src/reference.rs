//! `docs/codes.md`, from the same list that `mapwright explain` reads.

use std::fmt::Write;

use mapwright::diagnostic::Code;
use mapwright_source::Memory;

const INTRODUCTION: &str = "# Codes

Every finding has one of these codes, and a code keeps its name and meaning in every release. An **error** means that
the game refuses the map or breaks on it. A **warning** is advice. `mapwright explain CODE` prints one entry.

`cargo xtask docs` writes this page from the codes that each crate declares.
";

pub(crate) fn page() -> crate::Result<Memory> {
    let codes: Vec<(&str, &Code)> = mapwright::codes().collect();
    let mut page = String::from(INTRODUCTION);
    for topic in codes.chunk_by(|a, b| a.0 == b.0) {
        writeln!(page, "\n## {}", topic[0].0)?;
        for (_, Code { name, severity, what, why, bad, good, .. }) in topic {
            let [what, why] = [what, why].map(|text| prose(text));
            let [bad, good] = [bad, good].map(|text| text.trim_end().replace('\n', "\n      "));
            writeln!(
                page,
                "\n### `{name}` ({severity})\n\n{what} {why}\n\n```text\nbad:  {bad}\ngood: {good}\n```"
            )?;
        }
    }
    Ok(Memory::new().with("codes.md", page))
}

/// Keeps `<name>` outside code spans from being read as HTML.
fn prose(text: &str) -> String {
    let parts = text.split('`').enumerate();
    let escaped =
        parts.map(|(index, part)| if index % 2 == 0 { part.replace('<', "\\<") } else { part.to_owned() });
    escaped.collect::<Vec<_>>().join("`")
}
