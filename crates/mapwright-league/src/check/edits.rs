//! Byte edits that change a string in a binary file.

use mapwright_diagnostic::Edit;

/// A string that is stored behind its length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StoredText {
    /// Where its length is.
    offset: usize,
    /// The bytes that its length takes.
    width: usize,
    len: usize,
    /// The offset and the value of a size that counts it.
    enclosing: Option<(usize, u32)>,
}

impl StoredText {
    /// The material of the submesh at `offset`.
    pub(crate) fn of_submesh(offset: u64, len: usize) -> Self {
        Self { offset: offset as usize + 4, width: 4, len, enclosing: None }
    }

    /// The value at `offset`, which is a field of the object at `object` and not of a structure within it.
    pub(crate) fn of_field(bin: &[u8], object: u64, offset: u64, len: usize) -> Option<Self> {
        let size = u32::from_le_bytes(*bin.get(object as usize..)?.first_chunk()?);
        Some(Self { offset: offset as usize, width: 2, len, enclosing: Some((object as usize, size)) })
    }

    /// The edits that make it `text`. `None` if a new length or size has bytes that an [`Edit`] cannot hold.
    pub(crate) fn change_to(self, file: &str, text: &str) -> Option<Vec<Edit>> {
        let [old, new] = [self.len, text.len()].map(u32::try_from).map(Result::ok);
        let (old, new) = (old?, new.filter(|new| u64::from(*new) >> (8 * self.width) == 0)?);
        let mut edits = Vec::new();
        if let Some((offset, size)) = self.enclosing {
            change_number(file, offset, [size, size.checked_sub(old)?.checked_add(new)?], &mut edits)?;
        }
        change_number(file, self.offset, [old, new], &mut edits)?;
        let start = self.offset + self.width;
        edits.push(Edit::replace(file, start..start + self.len, text));
        Some(edits)
    }
}

/// An edit's text is UTF-8, so only the bytes that differ are written, and each must be ASCII.
fn change_number(file: &str, offset: usize, values: [u32; 2], edits: &mut Vec<Edit>) -> Option<()> {
    let [old, new] = values.map(u32::to_le_bytes);
    for (at, (_, byte)) in (offset..).zip(old.into_iter().zip(new)).filter(|(_, (old, new))| old != new) {
        edits.push(Edit::replace(file, at..at + 1, byte.is_ascii().then_some(char::from(byte))?));
    }
    Some(())
}
