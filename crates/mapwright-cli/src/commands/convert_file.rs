//! `convert` of one League file rather than a map.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use mapwright::diagnostic::{Checked, Report};
use mapwright::source::{File, Slashed};
use mapwright::{Error, FileTarget, Inputs, Limits, with_causes};

use crate::findings::{self, tally};
use crate::terminal::{BAD, GOOD, Screen, aside};
use crate::{Verdict, files};

pub(super) fn run(
    screen: &mut Screen,
    input: &Path,
    target: FileTarget,
    named: Option<&Path>,
) -> Result<Verdict> {
    ensure!(!input.is_dir(), "{} is a folder, and this format is made of one file", input.slashed());
    let (path, inputs) = (named.map_or_else(|| target.beside(input), Path::to_owned), Inputs::default());
    let output = files::Output::new(&path, screen);
    let converted = target.convert(&input.slashed(), File::open(input)?, &Limits::default());
    let Checked { value, findings } = match converted {
        Err(Error::League(error)) if error.is_damage() => {
            aside(BAD, "error", with_causes(&error));
            return Ok(Verdict::Failed);
        }
        converted => converted?,
    };
    let mut report = Report::default();
    report.findings = findings;
    findings::show_brief(screen, Path::new(""), &report);
    let Some(bytes) = value else {
        screen.verdict(false, format_args!("nothing was written: {}", tally([&report])));
        return Ok(Verdict::Failed);
    };
    inputs.add(input, "the file to convert");
    inputs.protect(&path)?;
    target.ensure_fits(&path)?;
    // A file of the usual name may be the original: the game's bin, or an artist's picture.
    let is_free =
        named.is_some() || !path.exists() || path.is_file() && fs::read(&path).is_ok_and(|old| old == bytes);
    ensure!(is_free, "{} is there already; to replace it, name it with -o", path.slashed());
    output.write(&bytes[..])?;
    screen.status(GOOD, "wrote", path.slashed());
    Ok(Verdict::Passed)
}
