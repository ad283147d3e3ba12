//! Gives a project's files their names, and hands them on.

use std::collections::{HashMap, HashSet};
use std::io::Read;

use mapwright_container::prop::LazyBin;
use mapwright_container::{NameHash, Names, PathHash};
use mapwright_core::{base_name, strip_suffix, with_causes};
use mapwright_diagnostic::{count, list, quote};
use mapwright_league::{Limits, compile_text, print_text};

use super::{Extracted, Sink};
use crate::project::Error;
use crate::project::names::{Taken, ending_of, is_portable};

/// Where the files go that have no other place. They are not packed.
const EXTRAS: &str = "extras";

pub(super) struct Writer<'a> {
    sink: Sink<'a>,
    names: &'a Names,
    /// Its `max_text_bytes` is what is left for all further texts together.
    limits: Limits,
    /// By the folder of each archive in lower case.
    parts: HashMap<String, PartNames>,
    /// The names outside those folders.
    others: Taken,
    renamed: Vec<String>,
    extras: usize,
    pub(super) done: Extracted,
}

#[derive(Default)]
struct PartNames {
    /// As it was first spelled.
    folder: String,
    taken: Taken,
    entries: HashSet<PathHash>,
}

fn part<'p>(
    parts: &'p mut HashMap<String, PartNames>,
    others: &mut Taken,
    folder: &str,
) -> &'p mut PartNames {
    parts.entry(folder.to_ascii_lowercase()).or_insert_with(|| {
        // No other file may take the name of this folder, or of one above it.
        others.take(&format!("{folder}/-"));
        PartNames { folder: folder.to_owned(), ..PartNames::default() }
    })
}

impl<'a> Writer<'a> {
    pub(super) fn new(sink: Sink<'a>, names: &'a Names, limits: &Limits) -> Self {
        let (parts, others, renamed, done) = Default::default();
        Self { sink, names, limits: limits.clone(), parts, others, renamed, extras: 0, done }
    }

    /// A file of the game, in the folder of an archive. A map's bin is written as text.
    pub(super) fn game_file(
        &mut self,
        folder: &str,
        hash: PathHash,
        path: Option<&str>,
        bytes: &[u8],
    ) -> Result<(), Error> {
        let PartNames { folder, taken, entries } = part(&mut self.parts, &mut self.others, folder);
        // One spelling, so that the folders come out the same on every system.
        let (folder, path) = (folder.clone(), path.map(str::to_ascii_lowercase));
        let path = path.as_deref();
        if !entries.insert(hash) {
            return self.extra(&format!("{hash}.{}", ending_of(bytes)), &mut &*bytes);
        }
        let name = taken.game_file(hash, path, ending_of(bytes));
        let is_nameless = PathHash::from_file_name(&name).is_some();
        self.renamed.extend(path.filter(|path| is_nameless && PathHash::of(path) == hash).map(quote));
        let has_container = || {
            let bin = LazyBin::parse(bytes, &self.limits.container);
            bin.is_ok_and(|bin| bin.classes().any(|class| class == NameHash::of("MapContainer")))
        };
        let stem = match is_nameless {
            true => has_container().then(|| hash.to_string()),
            false => strip_suffix(&name, ".materials.bin").map(str::to_owned),
        };
        if let Some(text_name) =
            stem.map(|stem| format!("{stem}.materials.py")).filter(|name| taken.take(name))
        {
            match as_text(&name, bytes, self.names, &mut self.limits) {
                Ok(text) => {
                    self.done.texts.push(format!("{folder}/{text_name}"));
                    return self.write(format!("{folder}/{text_name}"), &mut text.as_bytes());
                }
                Err(why) => self.done.notes.push(format!(
                    "{} stays a bin, and is not written as text: {why}",
                    quote(base_name(&name))
                )),
            }
        }
        self.write(format!("{folder}/{name}"), &mut &*bytes)
    }

    /// A file that lies among the game's files without being one, or that is text already.
    pub(super) fn beside(&mut self, folder: &str, path: &str, content: &mut dyn Read) -> Result<(), Error> {
        let PartNames { folder, taken, .. } = part(&mut self.parts, &mut self.others, folder);
        let path = &path.to_ascii_lowercase();
        let (name, is_free) = (format!("{folder}/{path}"), taken.take(path));
        if is_free { self.write(name, content) } else { self.extra(path, content) }
    }

    /// A file outside the folders of archives.
    pub(super) fn other(&mut self, name: &str, content: &mut dyn Read) -> Result<(), Error> {
        let is_free = !name.eq_ignore_ascii_case(EXTRAS) && self.others.take(name);
        if is_free { self.write(name.to_owned(), content) } else { self.extra(name, content) }
    }

    /// A file that has no place in a project.
    pub(super) fn extra(&mut self, name: &str, content: &mut dyn Read) -> Result<(), Error> {
        self.extras += 1;
        // With its folders, it could pass for a part of another mod.
        let own = Some(base_name(name))
            .filter(|own| is_portable(&format!("{EXTRAS}/0000000-{own}")))
            .unwrap_or("file");
        let mut names = (self.extras..).map(|number| format!("{EXTRAS}/{number}-{own}"));
        let name = names.find(|name| self.others.take(name)).unwrap_or_default();
        self.write(name, content)
    }

    fn write(&mut self, name: String, content: &mut dyn Read) -> Result<(), Error> {
        (self.sink)(&name, content)?;
        self.done.files.push(name);
        Ok(())
    }

    pub(super) fn finish(mut self) -> Extracted {
        if !self.renamed.is_empty() {
            let paths = list(&self.renamed);
            let note =
                "a file whose path is not safe as a name is named by its hash, which packs to the same entry";
            self.done.notes.push(format!("{note}: {paths}"));
        }
        if self.extras > 0 {
            let files = count(self.extras, "file");
            self.done.notes.push(format!(
                "the folder {EXTRAS}, which is not packed, holds {files} for which a project has no place"
            ));
        }
        self.done.files.sort();
        self.done
    }
}

/// The text of a bin, if it compiles to the same bytes, or else why there is none.
fn as_text(name: &str, bin: &[u8], names: &Names, limits: &mut Limits) -> Result<String, String> {
    let text = print_text(base_name(name), bin, names.clone(), limits).map_err(|error| {
        if matches!(error, mapwright_league::Error::Limit(_)) {
            limits.max_text_bytes = 0;
        }
        with_causes(&error)
    })?;
    let again = compile_text(name, text.as_bytes(), limits).map_err(|error| with_causes(&error))?;
    limits.max_text_bytes = limits.max_text_bytes.saturating_sub(text.len());
    match again.value {
        Some(again) if again == bin => Ok(text),
        _ => Err("its text would not compile to the same bytes".to_owned()),
    }
}
