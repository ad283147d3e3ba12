//! Text to a bin in one pass: each value's type is known before it is read, so it goes straight to the writer.

mod blocks;
mod braces;
mod fault;
mod hashers;
mod hashes;
mod numbers;
mod parser;
mod patches;
mod repeats;
mod strings;
mod survey;
mod top;
mod types;
mod values;
mod vectors;
mod words;

use mapwright_container::prop::LazyBin;
use mapwright_diagnostic::Checked;

use self::fault::Fault;
use self::parser::Parser;
use crate::{Document, Error, Limits, Outline, codes};

pub(crate) use hashes::{is_hex, is_name};

/// Compiles the text of the file `name`. There is a bin unless a finding is an error.
///
/// The file is UTF-8, or UTF-16 with a byte order mark. The only [`Error`] is a passed limit.
pub fn compile(name: &str, file: &[u8], limits: &Limits) -> Result<Checked<Vec<u8>>, Error> {
    let Checked { value, findings } = run(name, file, limits, false)?;
    Ok(Checked { value: value.map(|(bin, _)| bin), findings })
}

/// As [`compile`], and tells where each value of the bin stands in the text.
pub fn compile_with_outline(
    name: &str,
    file: &[u8],
    limits: &Limits,
) -> Result<Checked<(Vec<u8>, Outline)>, Error> {
    let Checked { value, findings } = run(name, file, limits, true)?;
    Ok(Checked { value: value.and_then(|(bin, outline)| Some((bin, outline?))), findings })
}

type Compiled = (Vec<u8>, Option<Outline>);

fn run(name: &str, file: &[u8], limits: &Limits, outlined: bool) -> Result<Checked<Compiled>, Error> {
    limits.admit_text(file.len()).map_err(|limit| limit.in_file(name))?;
    let document = match Document::decode(name, file) {
        Ok(document) => document,
        Err(finding) => return Ok(Checked::refused(*finding)),
    };
    let mut parser = Parser::new(document.as_str(), limits, outlined);
    let top = parser.file();
    let Parser { mut faults, writer, marks, passed, errors, .. } = parser;
    if errors > 0 {
        // Braces that are never closed nest without end, so they are told before the limit is.
        faults = braces::explain(document.as_str(), faults, limits);
    }
    if let Some(limit) = passed.filter(|_| errors == 0) {
        return Err(limit.in_file(name).into());
    }
    let bin = match (errors == 0).then(|| writer.finish(top.version, &limits.container)) {
        Some(Err(mapwright_container::Error::Limit(limit))) => return Err(limit.in_file(name).into()),
        Some(Err(damage)) => {
            let message = format!("the bin of this text could not be read again: {damage}");
            let help =
                "give the keys and values of a map hashes of one width, and put no `none` in a list or map";
            faults.push(Fault::new(&codes::TEXT_VALUE, top.entries.clone(), message, help));
            None
        }
        written => written.and_then(Result::ok),
    };
    let findings = fault::into_findings(faults, &document);
    let value = bin.map(|bin| {
        let outline = marks.map(|marks| {
            let first =
                LazyBin::parse(&bin, &limits.container).ok().and_then(|bin| bin.entries().next()?.ok());
            let base = first.map_or(0, |object| object.offset());
            Outline { document: document.into_owned(), marks, base, entries: top.entries }
        });
        (bin, outline)
    });
    Ok(Checked { value, findings })
}
