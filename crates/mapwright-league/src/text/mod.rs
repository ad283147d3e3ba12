//! A bin as ritobin text. The checks run on the compiled bytes, and their findings are then moved to the text.

mod edits;
mod fixes;
mod materials;
mod relocate;
mod retype;
mod spelling;

use mapwright_bintext::{Outline, Printed};
use mapwright_container::Names;
use mapwright_container::prop::{Bin, Kind};
use mapwright_diagnostic::{Checked, Finding};

use self::edits::unquoted;
use crate::dump::names_for;
use crate::{Error, Limits};

/// A text that compiles.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    outline: Outline,
}

/// The text with its bin unless a finding is an error, and the findings.
type Compiled = (Option<(Text, Vec<u8>)>, Vec<Finding>);

impl Text {
    pub(crate) fn compile(name: &str, file: &[u8], limits: &Limits) -> Result<Compiled, Error> {
        let Checked { value, mut findings } =
            mapwright_bintext::compile_with_outline(name, file, &limits.of_text())
                .map_err(|cause| Error::text(name, cause))?;
        findings.extend(value.iter().flat_map(|(_, outline)| spelling::check(outline)));
        Ok((value.map(|(bin, outline)| (Self { outline }, bin)), findings))
    }

    /// Adds the names and paths that the text spells out, and that its bin has only as hashes.
    pub(crate) fn add_names(&self, names: &mut Names) {
        let text = self.outline.document().as_str();
        for node in self.outline.nodes() {
            let ids = node.class_range().into_iter().chain([node.name_range()]).map(|range| &text[range]);
            ids.filter(|id| !id.starts_with('0')).for_each(|id| names.add_name(unquoted(id).unwrap_or(id)));
            match (node.ty().kind, unquoted(node.text())) {
                (Kind::Hash | Kind::Link, Some(name)) => names.add_name(name),
                (Kind::File, Some(path)) => names.add_path(path),
                _ => {}
            }
        }
    }
}

/// Whether a file starts as ritobin text does, in any encoding that the compiler reads.
pub(crate) fn is_text(file: &[u8]) -> bool {
    let start = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file).trim_ascii_start();
    ["#PROP", "#PTCH", "type:"].iter().any(|word| start.starts_with(word.as_bytes()))
        || mapwright_core::is_utf16(file)
}

/// Compiles the ritobin text of the file `name`, and warns of misspelt names. There is a bin unless a finding is an
/// error. The map's own rules are not checked.
///
/// ```
/// use mapwright_league::{Limits, Names, compile_text, print_text};
///
/// let text = "#PROP_text\ntype: string = \"PROP\"\nversion: u32 = 1\nentries: map[hash,embed] = {}\n";
/// let bin = compile_text("empty.py", text.as_bytes(), &Limits::default())?.value.unwrap();
/// assert_eq!(print_text("empty.bin", &bin, Names::new(), &Limits::default())?, text);
/// # Ok::<(), mapwright_league::Error>(())
/// ```
pub fn compile_text(name: &str, file: &[u8], limits: &Limits) -> Result<Checked<Vec<u8>>, Error> {
    let (compiled, findings) = Text::compile(name, file, limits)?;
    Ok(Checked { value: compiled.map(|(_, bin)| bin), findings })
}

/// Prints the bin `name` as ritobin text. A hash is shown by its name where `names` has that, where it is a
/// [known name](crate::known_name), or where the bin spells it out.
///
/// The text compiles to the same bytes, unless a comment at its top says how they differ.
pub fn print_text(name: &str, bin: &[u8], names: Names, limits: &Limits) -> Result<String, Error> {
    print(name, bin, names, limits).map(|printed| printed.text)
}

pub(crate) fn print(name: &str, bin: &[u8], names: Names, limits: &Limits) -> Result<Printed, Error> {
    let parsed = Bin::parse(bin, &limits.container).map_err(|cause| Error::file(name, cause))?;
    mapwright_bintext::print(bin, &names_for(&parsed, names), &limits.of_text())
        .map_err(|cause| Error::text(name, cause))
}
