use anyhow::Result;
use clap::Args;
use mapwright::diagnostic::{Code, closest};

use crate::Verdict;
use crate::terminal::{BAD, CAUTION, GOOD, Screen};

/// Say what a finding's code means, or list all codes
#[derive(Args)]
#[command(after_help = "Example:
  mapwright explain color-not-listed")]
pub(super) struct Explain {
    /// The name in square brackets at the start of a finding
    #[arg(value_parser = known_code)]
    code: Option<String>,
}

impl Explain {
    pub(super) fn run(&self, screen: &mut Screen) -> Result<Verdict> {
        let codes: Vec<(&str, &Code)> = mapwright::codes()
            .filter(|(_, code)| self.code.as_ref().is_none_or(|name| name == code.name))
            .collect();
        for (index, codes) in codes.chunk_by(|a, b| a.0 == b.0).enumerate() {
            if index > 0 {
                screen.blank();
            }
            if self.code.is_some() {
                codes.iter().for_each(|&(topic, code)| describe(screen, topic, code));
            } else {
                screen.heading(codes[0].0);
                screen.table(codes.iter().map(|(_, code)| [code.name.to_owned(), code.severity.to_string()]));
            }
        }
        Ok(Verdict::Passed)
    }
}

fn describe(screen: &mut Screen, topic: &str, code: &Code) {
    let style = if code.severity == mapwright::diagnostic::Severity::Error { BAD } else { CAUTION };
    screen.status(style, &format!("{}[{}]", code.severity, code.name), topic);
    screen.blank();
    screen.line(code.what);
    screen.line(code.why);
    for (style, word, example) in [(BAD, "bad", code.bad), (GOOD, "good", code.good)] {
        screen.blank();
        screen.status(style, word, "");
        example.lines().for_each(|line| screen.line(format_args!("    {line}")));
    }
}

/// Takes a code from the command line, and suggests one for a typo.
pub(super) fn known_code(name: &str) -> Result<String, String> {
    let names = || mapwright::codes().map(|(_, code)| code.name);
    if names().any(|known| known == name) {
        return Ok(name.to_owned());
    }
    Err(match closest(name, names()) {
        Some(meant) => format!("no such code; did you mean {meant}?"),
        None => "no such code; `mapwright explain` lists them".to_owned(),
    })
}
