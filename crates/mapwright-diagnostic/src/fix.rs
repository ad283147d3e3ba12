use std::ops::Range;

/// A change to a map's files that resolves a [`Finding`](crate::Finding).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// What it does, as an order that starts with a regular verb: `change "wset" to "west"`.
    pub title: String,
    /// Whether it is surely what the author wants, so that `check --fix` applies it. Otherwise it is a guess.
    pub certain: bool,
    /// The edits, which are applied all together or not at all. They do not overlap.
    pub edits: Vec<Edit>,
}

impl Fix {
    /// A fix that can be applied without asking.
    pub fn certain(title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { title: title.into(), certain: true, edits: edits.into_iter().collect() }
    }

    /// A fix that a person should confirm.
    pub fn suggested(title: impl Into<String>, edits: impl IntoIterator<Item = Edit>) -> Self {
        Self { certain: false, ..Self::certain(title, edits) }
    }
}

/// Replaces some bytes of one file. An insertion at byte 0 of a file that does not exist makes that file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The file, named as in a [`Place`](crate::Place).
    pub file: String,
    /// The bytes that go, counted in the file as it was checked, byte order mark included.
    pub bytes: Range<usize>,
    /// What takes their place.
    pub text: String,
}

impl Edit {
    /// Puts `text` in the place of `bytes`.
    pub fn replace(file: impl Into<String>, bytes: Range<usize>, text: impl Into<String>) -> Self {
        Self { file: file.into(), bytes, text: text.into() }
    }

    /// Puts `text` before the byte at `offset`.
    pub fn insert(file: impl Into<String>, offset: usize, text: impl Into<String>) -> Self {
        Self::replace(file, offset..offset, text)
    }

    /// Deletes `bytes`.
    pub fn delete(file: impl Into<String>, bytes: Range<usize>) -> Self {
        Self::replace(file, bytes, "")
    }
}

/// The bytes of one file after its `edits`, which may come in any order. Their `file` is not looked at.
///
/// `None` if an edit lies outside the file or two overlap. Insertions at one offset keep their order.
pub fn apply_edits<'a>(file: &[u8], edits: impl IntoIterator<Item = &'a Edit>) -> Option<Vec<u8>> {
    let mut edits: Vec<&Edit> = edits.into_iter().collect();
    edits.sort_by_key(|edit| (edit.bytes.start, edit.bytes.end));
    let (mut edited, mut copied) = (Vec::with_capacity(file.len()), 0);
    for edit in edits {
        file.get(edit.bytes.clone())?;
        edited.extend_from_slice(file.get(copied..edit.bytes.start)?);
        edited.extend_from_slice(edit.text.as_bytes());
        copied = edit.bytes.end;
    }
    edited.extend_from_slice(&file[copied..]);
    Some(edited)
}
