use std::collections::HashMap;
use std::fmt;
use std::ops::Range;

use crate::{Error, NameHash, PathHash};

/// The text behind hashes, as far as it is known. When two texts have one hash, the first is kept.
///
/// ```
/// use mapwright_container::{NameHash, Names};
///
/// let mut names = Names::new();
/// names.add_name("MapContainer");
/// names.add_list("cc5e808a mapPath\n")?;
/// assert_eq!(names.name(NameHash::of("mappath")), Some("mapPath"));
/// # Ok::<(), mapwright_container::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Names {
    // The community's lists have millions of lines, so their texts share one allocation.
    text: String,
    names: HashMap<u32, Range<usize>>,
    paths: HashMap<u64, Range<usize>>,
}

impl Names {
    /// A table that knows no name.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the name of a class, a field or an object.
    pub fn add_name(&mut self, name: &str) {
        self.names.entry(NameHash::of(name).0).or_insert_with(|| append(&mut self.text, name));
    }

    /// Adds the path of a game file.
    pub fn add_path(&mut self, path: &str) {
        self.paths.entry(PathHash::of(path).0).or_insert_with(|| append(&mut self.text, path));
    }

    /// Adds a list such as CommunityDragon's: on each line a hexadecimal hash, white space, and its text.
    /// Up to 8 digits make a [`NameHash`], and more a [`PathHash`]. Blank lines and `#` comments are skipped.
    ///
    /// Any other line is an error, and the lines before it stay added.
    pub fn add_list(&mut self, list: &str) -> Result<(), Error> {
        let mut offset = 0;
        for (index, line) in list.split_inclusive('\n').enumerate() {
            self.add_line(line.trim_start_matches('\u{feff}').trim()).ok_or_else(|| Error::Invalid {
                offset,
                reading: "a list of names",
                problem: if line.contains('\0') {
                    "it is saved as UTF-16, and must be UTF-8".to_owned()
                } else {
                    format!("line {} is not a hexadecimal hash followed by a name", index + 1)
                },
            })?;
            offset += line.len() as u64;
        }
        Ok(())
    }

    fn add_line(&mut self, line: &str) -> Option<()> {
        if line.is_empty() || line.starts_with('#') {
            return Some(());
        }
        // The lists do hold the hash of the empty name.
        let (digits, text) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let digits = digits.strip_prefix("0x").unwrap_or(digits);
        let hash = u64::from_str_radix(digits, 16).ok()?;
        if text.is_empty() && hash != u64::from(NameHash::of("").0) && hash != PathHash::of("").0 {
            return None;
        }
        let add = || append(&mut self.text, text.trim_start());
        match digits.len() {
            ..=8 => self.names.entry(hash as u32).or_insert_with(add),
            _ => self.paths.entry(hash).or_insert_with(add),
        };
        Some(())
    }

    /// The name with that hash.
    pub fn name(&self, hash: NameHash) -> Option<&str> {
        self.text.get(self.names.get(&hash.0)?.clone())
    }

    /// Every name, in no fixed order.
    #[cfg(feature = "serde")]
    pub(crate) fn all(&self) -> impl Iterator<Item = &str> {
        self.names.values().filter_map(|range| self.text.get(range.clone()))
    }

    /// The path with that hash.
    pub fn path(&self, hash: PathHash) -> Option<&str> {
        self.text.get(self.paths.get(&hash.0)?.clone())
    }
}

fn append(all: &mut String, text: &str) -> Range<usize> {
    all.push_str(text);
    all.len() - text.len()..all.len()
}

impl fmt::Debug for Names {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Names").field("names", &self.names.len()).field("paths", &self.paths.len()).finish()
    }
}
