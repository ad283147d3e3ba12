//! A bin as text, laid out as ritobin does it.

mod leaves;
mod line;
mod names;
mod values;

use mapwright_container::Names;
use mapwright_container::prop::{Bin, Numbering, Patch};
use mapwright_diagnostic::count;

use self::values::Printer;
use crate::{Error, Limits};

pub(crate) use leaves::QUIET_NAN;
pub use line::print_line;

/// The text of a bin.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Printed {
    /// The text. Besides line feeds it has no control character, so a terminal shows it safely.
    pub text: String,
    /// Each way in which compiling the text gives other bytes than the bin has, though the same values. They are
    /// comments at the top of the text too. Without a note, the bytes are the same.
    pub notes: Vec<String>,
}

/// Prints a PROP or PTCH file. A hash is shown by its name where `names` has one that hashes back to it.
pub fn print(bin: &[u8], names: &Names, limits: &Limits) -> Result<Printed, Error> {
    let parsed = Bin::parse(bin, &limits.container)?;
    let mut printer = Printer::new(bin, names, limits);
    printer.out.reserve(bin.len().saturating_mul(4).min(limits.max_text_bytes));
    let has_records = parsed.patch().is_some_and(|patch| !patch.records().is_empty());
    let version = if has_records { 3 } else { parsed.version() };
    let file_type = if parsed.patch().is_some() { "PTCH" } else { "PROP" };
    printer.out += &format!("{FIRST_LINE}type: string = \"{file_type}\"\nversion: u32 = {version}\n");
    if parsed.version() >= 2 {
        printer.out += "linked: list[string] = ";
        printer.block(parsed.linked(), Printer::string)?;
        printer.out.push('\n');
    }
    printer.out += "entries: map[hash,embed] = ";
    printer.block(parsed.objects(), |printer, object| {
        printer.name_hash(object.path);
        printer.out += " = ";
        printer.structure(object.body)
    })?;
    printer.out.push('\n');
    if let Some(patch) = parsed.patch() {
        print_patch(&mut printer, patch)?;
    }
    let notes = notes(&parsed, printer.odd_bytes);
    let mut text = printer.out;
    text.insert_str(
        FIRST_LINE.len(),
        &notes.iter().map(|note| format!("# Note: {note}.\n")).collect::<String>(),
    );
    limits.admit_text(text.len())?;
    Ok(Printed { text, notes })
}

const FIRST_LINE: &str = "#PROP_text\n";

fn print_patch(printer: &mut Printer<'_>, patch: &Patch<'_>) -> Result<(), Error> {
    printer.out += "patches: map[hash,embed] = ";
    printer.block(patch.records().iter(), |printer, record| {
        printer.name_hash(record.object);
        printer.out += " = patch ";
        printer.block([None, Some(record.value)].into_iter(), |printer, value| {
            printer.out += if value.is_some() { "value" } else { "path: string = " };
            match value {
                Some(value) => printer.typed(value),
                None => printer.string(record.path),
            }
        })
    })?;
    if patch.deleted().len() > 0 {
        printer.out += "\ndeleted: list[hash] = ";
        printer.block(patch.deleted(), |printer, path| {
            printer.name_hash(path);
            Ok(())
        })?;
    }
    printer.out.push('\n');
    Ok(())
}

fn notes(bin: &Bin<'_>, odd_bytes: usize) -> Vec<String> {
    let early_table = bin.patch().filter(|patch| patch.has_record_table() && bin.version() < 3);
    let notes = [
        (bin.numbering() != Numbering::Current).then(|| {
            "the bin has the type numbers from before patch 10.8, and this text compiles to today's"
                .to_owned()
        }),
        (bin.trailing_bytes() > 0).then(|| {
            format!(
                "the bin has {} after its content, which this text leaves out",
                count(bin.trailing_bytes(), "byte")
            )
        }),
        (odd_bytes > 0).then(|| {
            format!(
                "the bin stores true as a byte other than 1 in {}, and this text compiles to 1",
                count(odd_bytes, "place")
            )
        }),
        early_table.map(|patch| {
            let outcome =
                if patch.records().is_empty() { "leaves the empty table out" } else { "has version 3" };
            format!("the bin has a table of records in version {}, and this text {outcome}", bin.version())
        }),
    ];
    notes.into_iter().flatten().collect()
}

/// A string as text has it: in quotes, and with escapes.
pub fn string_literal(text: &str) -> String {
    let mut literal = String::new();
    leaves::string(&mut literal, text);
    literal
}
