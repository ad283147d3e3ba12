//! Ids that are made of names.

use std::collections::HashMap;

use mapwright_manifest::coilbox::default_id;

/// Characters of an id that is made of a name.
const LONGEST: usize = 60;

/// `Île Šárka` as `ile-sarka`, and `Москва` as `moskva`.
pub(crate) fn slug(text: &str) -> Option<String> {
    // An apostrophe, which also stands for a soft sign, does not part a word.
    let mut id = default_id(&deunicode::deunicode_with_tofu(text, " ").replace('\'', ""));
    id.truncate(LONGEST);
    Some(id.trim_end_matches('-').to_owned()).filter(|id| !id.is_empty())
}

/// Numbers repeated ids, and goes on where it left off so that many repeats do not cost their square.
#[derive(Default)]
pub(crate) struct Numbers(HashMap<String, usize>);

impl Numbers {
    /// The next of `stem-2`, `stem-3` and so on that is free.
    pub(crate) fn next(&mut self, stem: &str, mut is_free: impl FnMut(&str) -> bool) -> String {
        let number = self.0.entry(stem.to_owned()).or_insert(1);
        loop {
            *number += 1;
            let id = format!("{stem}-{number}");
            if is_free(&id) {
                return id;
            }
        }
    }
}
