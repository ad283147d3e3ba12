//! The names of a new map's images, in a folder that may hold its inputs already.

use mapwright_source::{Memory, Source};

use super::artwork::Artwork;

pub(super) struct Folder<'a> {
    present: &'a Memory,
    pub(super) files: Memory,
}

impl<'a> Folder<'a> {
    pub(super) fn new(present: &'a Memory) -> Self {
        Self { present, files: Memory::new() }
    }

    /// Adds a file under the first of its names that is free or has these very bytes, and gives that name.
    pub(super) fn add(&mut self, stem: &str, extension: &str, bytes: Vec<u8>) -> String {
        // Windows and macOS take `Picture.png` for `picture.png`.
        let is_taken = |name: &str| self.present.names().iter().any(|held| held.eq_ignore_ascii_case(name));
        let (mut name, mut number) = (format!("{stem}.{extension}"), 1);
        while is_taken(&name) && self.present.get(&name) != Some(&bytes) {
            number += 1;
            name = format!("{stem}-{number}.{extension}");
        }
        self.files.insert(name.clone(), bytes);
        name
    }

    /// Art that lies in the folder is used where it is, so that there is one copy to edit.
    pub(super) fn add_artwork(&mut self, stem: &str, Artwork { bytes, extension, .. }: Artwork) -> String {
        let fits = |name: &str| {
            let is_plain = name.chars().all(|c| c.is_alphanumeric() || " -_.()".contains(c));
            let ending = name.rsplit_once('.').map(|(_, ending)| ending.to_ascii_lowercase());
            let is_typed = ending.is_some_and(|ending| ending.replace("jpeg", "jpg") == extension);
            is_plain && is_typed && !name.starts_with(['.', ' '])
        };
        match self.present.iter().find(|&(name, held)| held == bytes && fits(name)) {
            Some((name, _)) => {
                self.files.insert(name, bytes);
                name.to_owned()
            }
            None => self.add(stem, extension, bytes),
        }
    }
}
