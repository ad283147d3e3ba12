//! Commands in running text have placeholders, so they are parsed and not run.

use std::collections::BTreeMap;

use super::{commands, page};
use crate::sandbox::Sandbox;

/// The parser judges each argument in turn, and ends at `--help` before any work is done.
fn refusal(sandbox: &Sandbox, arguments: &str) -> Option<String> {
    let filled = arguments.replace("COMMAND", "check").replace("CODE", "file-missing");
    // A `#` would start a comment, and hide the `--help`.
    let run = sandbox.run(&format!("{} --help", filled.replace('#', r"\#")));
    // The text may name an option without its value, as in `new --from`.
    let is_parsed = run.code == Some(0) || run.err.contains("a value is required");
    (!is_parsed).then_some(run.err)
}

#[test]
fn the_program_knows_every_command_and_option_that_the_text_quotes() {
    let sandbox = Sandbox::new();
    let pages = page::all();
    let mut quoted = BTreeMap::new();
    for page in &pages {
        for span in &page.spans {
            // The program's name is often left out, as in `check --fix`.
            let is_short = span.starts_with(char::is_lowercase)
                && span.contains(" --")
                && !commands::looks_like_command(span);
            let arguments = commands::arguments(span).or(is_short.then_some(span));
            quoted.extend(arguments.map(|arguments| (arguments, &page.name)));
        }
    }
    assert!(quoted.contains_key("check --fix"));
    let refused = Vec::from_iter(quoted.into_iter().filter_map(|(arguments, page)| {
        Some(format!("{page}: {arguments}: {}", refusal(&sandbox, arguments)?))
    }));
    assert!(refused.is_empty(), "{refused:#?}");
}

#[test]
fn a_wrong_command_option_or_value_is_noticed() {
    let sandbox = Sandbox::new();
    for arguments in ["verify", "check --repair", "check DIR --format xml"] {
        assert!(refusal(&sandbox, arguments).is_some(), "{arguments}");
    }
}
