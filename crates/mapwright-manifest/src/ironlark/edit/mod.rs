//! Changes to a TOML file as byte edits.
//!
//! A change is made on a `toml_edit` document, and the lines that then differ become the edits. Printing the
//! document would not do: that drops a byte order mark, rewrites line endings and regroups dotted keys.

mod lines;
mod tables;
mod tree;

use std::cell::{Cell, OnceCell};
use std::collections::HashMap;

use mapwright_diagnostic::{Edit, Place, Text, apply_edits};
use toml_edit::{DocumentMut, Item, Value};

use self::lines::{Lines, Splice};
pub(super) use self::tree::Address;

/// Each change costs a pass over the file, so a long one gets fewer.
const MOST_CHANGES: usize = 16;

/// Works out the byte edits that change one thing in a TOML file. Comments, line endings and layout stay.
///
/// Each change stands alone, and counts its bytes in the text as given. A `path` is like `map.spawn_points[1].yaw`.
/// There are no edits if the text is not TOML or is over 1 MiB, if the path leads nowhere, or after 16 changes
/// (fewer in a file over 64 KiB).
///
/// ```
/// use mapwright_diagnostic::{Text, apply_edits};
/// use mapwright_manifest::ironlark::Editor;
///
/// let text = Text::new("mod.toml", "[mod]\r\nversion = '1.0.0' # raise me\r\n");
/// let edits = Editor::new(&text).set_text("mod.version", "1.1.0").unwrap();
/// let edited = apply_edits(text.as_str().as_bytes(), &edits).unwrap();
/// assert_eq!(edited, b"[mod]\r\nversion = \"1.1.0\" # raise me\r\n");
/// ```
#[derive(Debug)]
pub struct Editor<'t> {
    text: &'t Text<'t>,
    parsed: OnceCell<Option<(DocumentMut, Lines<'t>)>>,
    changes_left: Cell<usize>,
}

impl<'t> Editor<'t> {
    /// Bytes of the longest file that it changes.
    pub const LONGEST_FILE: usize = 1 << 20;

    /// An editor of that text, which is parsed on first use.
    pub fn new(text: &'t Text<'t>) -> Self {
        let changes = (Self::LONGEST_FILE / text.as_str().len().max(1)).min(MOST_CHANGES);
        Self { text, parsed: OnceCell::new(), changes_left: Cell::new(changes) }
    }

    /// Writes a string over the value at `place`, such as [`Draft::place`](super::Draft::place) gives. This takes no
    /// editor, and has none of its limits.
    pub fn overwrite(place: &Place, text: &str) -> Option<Edit> {
        Some(Edit::replace(&place.file, place.span()?.bytes.clone(), Value::from(text).to_string()))
    }

    /// Whether there is a value at `path`.
    pub fn contains(&self, path: &str) -> bool {
        self.parsed().is_some_and(|(document, _)| tree::get(document.as_item(), path).is_some())
    }

    /// Gives `path` that string. A missing key is added, with its table if that is one at the top.
    pub fn set_text(&self, path: &str, text: &str) -> Option<Vec<Edit>> {
        self.set(&[path], &text.into())
    }

    /// Likewise for a number. The list of edits is empty if it is there already, however it is spelt.
    pub fn set_number(&self, path: &str, number: f64) -> Option<Vec<Edit>> {
        self.update(path, &number.into())
    }

    /// Likewise for `true` or `false`.
    pub fn set_flag(&self, path: &str, flag: bool) -> Option<Vec<Edit>> {
        self.update(path, &flag.into())
    }

    /// Likewise for three numbers.
    pub fn set_vector(&self, path: &str, vector: [f64; 3]) -> Option<Vec<Edit>> {
        self.update(path, &Value::from_iter(vector))
    }

    /// Gives several paths three numbers each, as one change.
    pub fn set_vectors(&self, vectors: &[(impl AsRef<str>, [f64; 3])]) -> Option<Vec<Edit>> {
        self.change(&[], |document| {
            vectors
                .iter()
                .try_for_each(|(path, vector)| tree::set(document, path.as_ref(), &Value::from_iter(*vector)))
        })
    }

    /// Adds a string to the end of the list at `path`.
    pub fn push_text(&self, path: &str, text: &str) -> Option<Vec<Edit>> {
        self.change(&[], |document| tree::push(document, path, text.into()))
    }

    /// Removes a key or a member of a list. Comments above and beside it stay.
    pub fn remove(&self, path: &str) -> Option<Vec<Edit>> {
        self.remove_at(&Address::of(path))
    }

    pub(super) fn remove_at(&self, address: &Address) -> Option<Vec<Edit>> {
        self.change(&[address], |_| Some(()))
    }

    pub(super) fn set(&self, paths: &[impl AsRef<str>], value: &Value) -> Option<Vec<Edit>> {
        self.change(&[], |document| {
            paths.iter().try_for_each(|path| tree::set(document, path.as_ref(), value))
        })
    }

    fn update(&self, path: &str, value: &Value) -> Option<Vec<Edit>> {
        let old = tree::get(self.parsed()?.0.as_item(), path).and_then(Item::as_value);
        if old.is_some_and(|old| tree::is_same(old, value)) {
            Some(Vec::new())
        } else {
            self.set(&[path], value)
        }
    }

    pub(super) fn rename(&self, address: &Address, to: &str) -> Option<Vec<Edit>> {
        self.change(&[], |document| tree::rename(document, address, to))
    }

    /// Gives each value the path beside it.
    pub(super) fn relocate(&self, moves: &[(&Address, &str)]) -> Option<Vec<Edit>> {
        let sources: Vec<&Address> = moves.iter().map(|(from, _)| *from).collect();
        self.change(&sources, |document| {
            moves.iter().try_for_each(|(from, to)| tree::copy(document, from, to))
        })
    }

    fn parsed(&self) -> Option<&(DocumentMut, Lines<'t>)> {
        let parse = || {
            let text = Some(self.text.as_str()).filter(|text| text.len() <= Self::LONGEST_FILE)?;
            let document: DocumentMut = normalised(text).parse().ok()?;
            let lines = Lines::new(text, document.to_string());
            Some((document, lines))
        };
        self.parsed.get_or_init(parse).as_ref()
    }

    /// The edits of `alter`, and of removing what it leaves at `removed`.
    ///
    /// The two are compared with the file apart, or a moved key could come out as a header that moves past it.
    fn change(
        &self,
        removed: &[&Address],
        alter: impl FnOnce(&mut DocumentMut) -> Option<()>,
    ) -> Option<Vec<Edit>> {
        self.changes_left.set(self.changes_left.get().checked_sub(1)?);
        let (original, lines) = self.parsed()?;
        let mut expected = original.clone();
        alter(&mut expected)?;
        let mut splices = lines.splices(&expected.to_string(), |_| None);
        let removed: Vec<_> =
            removed.iter().filter(|address| tree::remove(&mut expected, address).is_some()).collect();
        if !removed.is_empty() {
            let mut reduced = original.clone();
            let items: Vec<Item> = removed.iter().filter_map(|at| tree::remove(&mut reduced, at)).collect();
            let left = comments_left(&items, &splices);
            splices.extend(lines.splices(&reduced.to_string(), left));
        }
        self.verified(lines.edits(self.text.file(), splices), &expected)
    }

    /// The edits, if they give the file the `expected` data.
    fn verified(&self, edits: Vec<Edit>, expected: &DocumentMut) -> Option<Vec<Edit>> {
        let edited = String::from_utf8(apply_edits(self.text.as_str().as_bytes(), &edits)?).ok()?;
        let data = |text: &str| normalised(text).parse::<toml::Table>().ok();
        (!edits.is_empty() && data(&edited)? == data(&expected.to_string())?).then_some(edits)
    }
}

fn normalised(text: &str) -> String {
    text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n")
}

/// Tells what stays of a line that goes with one of the `removed` items: the comments that were not moved with it.
fn comments_left(removed: &[Item], added: &[Splice]) -> impl FnMut(&str) -> Option<&str> + use<> {
    let beside = removed.iter().filter_map(|item| Some(tree::suffix(item.as_value()?.decor()).trim()));
    let beside: Vec<String> = beside.filter(|comment| comment.starts_with('#')).map(String::from).collect();
    let mut moved: HashMap<String, usize> = HashMap::new();
    for comment in
        added.iter().flat_map(|splice| splice.text.lines()).filter_map(|line| comment(line, &beside))
    {
        *moved.entry(comment.trim().to_owned()).or_default() += 1;
    }
    move |line| {
        let comment = comment(line, &beside)?;
        match moved.get_mut(comment.trim()) {
            Some(count @ 1..) if !comment.trim().is_empty() => *count -= 1,
            _ => return Some(comment),
        }
        None
    }
}

/// The line if it holds no data, or else its end if that is one of the comments `beside` values.
fn comment<'l>(line: &'l str, beside: &[String]) -> Option<&'l str> {
    let bare = line.trim();
    let own =
        beside.iter().find(|comment| bare.ends_with(*comment)).map(|own| &bare[bare.len() - own.len()..]);
    if lines::has_data(line) { own } else { Some(line) }
}
