//! The one warning that every format gives: on names that do not survive on a Windows disk.

use std::collections::{HashMap, HashSet};

use mapwright_core::WindowsFault;

use crate::{Code, Finding, Group, Place, quote};

/// A file or a folder cannot have its name on Windows.
pub const WINDOWS_NAME: Code = Code::warning("windows-name")
    .what(
        "A file or a folder that players get, or an id that names a folder, is a device such as `con`, `aux`, `nul` \
         or `com1` with any extension, has one of `<>:\"\\|?*` or a control character, ends in a dot or a space, or \
         differs from another only in letter case.",
    )
    .why("Windows cannot create it under that name, so players there cannot install the map.")
    .example("aux.png\nheight?.png", "extra.png\nheight.png");

/// The warning on the `/`-separated `names` that Windows cannot unpack as they are. A folder is one case, however
/// many files it holds.
pub fn windows_names(names: impl IntoIterator<Item: AsRef<str>>) -> Option<Finding> {
    let (mut group, mut told, mut spellings) = (Group::default(), HashSet::new(), Spellings::default());
    for name in names {
        let name = name.as_ref();
        let (path, why) = match WindowsFault::in_path(name) {
            Some((path, fault)) => (path, fault.to_string()),
            None => {
                let Some((path, other)) = spellings.clash(name) else { continue };
                (path, format!("it differs from {} only in letter case", quote(other)))
            }
        };
        if told.insert(path.to_owned()) {
            let what = if path == name { "file" } else { "folder" };
            group.add(|| {
                let message = format!("the {what} {} cannot be installed on Windows: {why}", quote(path));
                Finding::new(&WINDOWS_NAME, Place::file(name), message)
                    .with_help("rename it, and correct the name wherever the map uses it")
                    .with_data("name", path)
            });
        }
    }
    group.finish("name")
}

/// The number and the first spelling of each step, by its folder's number and its name in lower case.
#[derive(Default)]
struct Spellings(HashMap<(usize, String), (usize, String)>);

impl Spellings {
    /// Notes a name. If one of its steps was spelt otherwise before, gives the name up to there and that spelling.
    fn clash<'a>(&mut self, name: &'a str) -> Option<(&'a str, &str)> {
        let (mut folder, mut start) = (0, 0);
        for step in name.split('/') {
            let (key, next, end) = ((folder, step.to_lowercase()), self.0.len() + 1, start + step.len());
            let (number, first) = self.0.entry(key.clone()).or_insert_with(|| (next, step.to_owned()));
            if first != step {
                return Some((&name[..end], &self.0[&key].1));
            }
            (folder, start) = (*number, end + 1);
        }
        None
    }
}

#[test]
fn each_bad_file_or_folder_is_one_case() {
    let names =
        ["Art/a.png", "art/b.png", "art/c.png", "nul/a.png", "nul/b.png", "x/É.png", "x/é.png", "y/é.png"];
    let finding = windows_names(names).unwrap();
    assert_eq!(
        Vec::from_iter(finding.cases()),
        [
            r#"the folder "art" cannot be installed on Windows: it differs from "Art" only in letter case"#,
            r#"the folder "nul" cannot be installed on Windows: that name is kept for a device"#,
            r#"the file "x/é.png" cannot be installed on Windows: it differs from "É.png" only in letter case"#,
        ]
    );
    assert_eq!(finding.place, Place::file("art/b.png"));
    assert_eq!(windows_names(["art/a.png", "art/a.png", "art/b.png", "A.png"]), None);
}
