//! Gives loose files their place among the [`Files`].

use std::sync::Arc;

use mapwright_source::Source;

use super::files::Files;
use super::layout::{archive_folder_len, is_hidden, may_matter, normal, tree_folder_len};
use super::skipped::{Reason, Skipped};
use super::stored::{Root, Stored};
use crate::FileKind;
use crate::kind::{base_name, strip_suffix};
use crate::store::start_of;

impl<'a> Files<'a> {
    /// Adds the files that are `wanted` and may be a map's, by what their folders show. `named` is the file that
    /// the user asked for.
    pub(super) fn add_loose(
        &mut self,
        source: &Arc<dyn Source + 'a>,
        wanted: impl Fn(&str) -> bool,
        named: Option<&str>,
    ) {
        let mut names: Vec<&String> =
            source.names().iter().filter(|name| wanted(name) && !is_hidden(name)).collect();
        names.sort_unstable();
        self.note_misnamed(source, names.iter().copied());
        let (mut files, mut textures) = (Vec::new(), Vec::new());
        for name in names {
            let lower = normal(name);
            let archive = archive_folder_len(&lower);
            let tree = archive.or_else(|| tree_folder_len(&lower));
            if archive.is_none() && FileKind::of_name(name) == Some(FileKind::Texture) {
                textures.push((name, lower));
            } else if may_matter(&lower, tree.is_some()) || named == Some(name) {
                let (root, path) = lower.split_at(tree.unwrap_or(lower.len() - base_name(&lower).len()));
                let root = self.root(root);
                files.push(self.placed(
                    Stored::loose(source, name, path, tree.is_some()),
                    root,
                    archive.is_some(),
                ));
            }
        }
        // A texture's path has no landmark, so it counts from the nearest folder that a map's files count from.
        for (name, lower) in textures {
            let folders = lower.rmatch_indices('/').map(|(slash, _)| slash + 1).chain([0]);
            let mut roots = folders.filter_map(|len| Some((self.known_root(&lower[..len])?, &lower[len..])));
            if let Some((root, path)) = roots.next() {
                files.push(self.placed(Stored::loose(source, name, path, path.contains('/')), root, false));
            }
        }
        self.add_all(files, named);
    }

    fn placed(&self, file: Stored<'a>, root: Root, in_archive: bool) -> Stored<'a> {
        let scope = if self.is_one_mod { Root::default() } else { root };
        Stored { root, scope, in_mod: self.is_one_mod || in_archive, ..file }
    }

    /// A text stands for its bin where that is absent, or where the user has `named` it.
    pub(super) fn add_all(&mut self, mut files: Vec<Stored<'a>>, named: Option<&str>) {
        files.sort_by_key(|file| (named != Some(&file.name), file.is_text));
        for file in files {
            match self.at_place_of(&file).filter(|first| file.is_text || self[*first].is_text) {
                Some(first) => self.twins.entry(first).or_default().push(file),
                None => _ = self.add(file),
            }
        }
    }

    /// Notes each League file that has something added to its name, and is not just a backup of the file without it.
    pub(super) fn note_misnamed<'n>(&mut self, source: &dyn Source, names: impl Iterator<Item = &'n String>) {
        let misnamed = names.filter(|name| {
            // Notepad's "Save as" makes that, and then it is the one with the edits.
            strip_suffix(name, ".txt").is_some_and(|text| FileKind::compiled_name(text).is_some())
                || FileKind::without_stray_ending(name).is_some_and(|meant| !source.contains(meant))
                    && start_of(source, name, 4).is_ok_and(|start| FileKind::of_content(&start).is_some())
        });
        self.skipped.extend(misnamed.map(|name| Skipped { reason: Reason::Misnamed, name: name.clone() }));
    }
}
