//! One file of a package, and where the game would see it.

use std::sync::Arc;

use mapwright_container::{ModName, PathHash};
use mapwright_source::Source;

use crate::kind::base_name;
use crate::limits::Budget;
use crate::store::Data;
use crate::text::Text;
use crate::{AssetPath, Error, FileKind, Limits};

/// A folder or an archive that stands for the top of the game's tree, or a folder of files outside any tree.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Root(pub(super) usize);

/// Whose file it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Origin {
    /// It is among the files that are being checked.
    Own,
    /// It is of the base under the layer that is being checked.
    Base,
    Game,
}

#[derive(Clone)]
pub(super) struct Stored<'a> {
    /// What findings call it.
    pub(super) name: String,
    pub(super) root: Root,
    /// What the game would load together with it: the roots of one mod, or else its own root. Files of another
    /// scope are only neighbours, and have no say in a verdict.
    pub(super) scope: Root,
    /// Its path below the root in lower case. Empty while only its hash is known.
    pub(super) path: String,
    /// The hash of its game path, where its place shows that.
    pub(super) hash: Option<PathHash>,
    /// Whether it is part of a mod, which may leave other files to the game.
    pub(super) in_mod: bool,
    pub(super) origin: Origin,
    /// Whether it is the text of the bin at `path`.
    pub(super) is_text: bool,
    pub(super) data: Data<'a>,
}

impl<'a> Stored<'a> {
    /// An entry of the archive whose name, with a slash, is `prefix`.
    pub(super) fn packed(prefix: &str, hash: PathHash, data: Data<'a>) -> Self {
        Self {
            name: format!("{prefix}{hash}"),
            root: Root::default(),
            scope: Root::default(),
            path: String::new(),
            hash: Some(hash),
            in_mod: true,
            origin: Origin::Own,
            is_text: false,
            data,
        }
    }

    /// The file `name`, whose `path` in lower case is a game path if it lies `in_tree`.
    pub(super) fn loose(source: &Arc<dyn Source + 'a>, name: &str, path: &str, in_tree: bool) -> Self {
        let compiled = FileKind::compiled_name(path);
        let path = compiled.as_deref().unwrap_or(path);
        let (path, hash) = match PathHash::from_file_name(path) {
            Some(hash) => ("", Some(hash)),
            None => (path, in_tree.then(|| ModName::hash(path))),
        };
        Self {
            name: name.to_owned(),
            root: Root::default(),
            scope: Root::default(),
            path: path.to_owned(),
            hash,
            in_mod: false,
            origin: Origin::Own,
            is_text: compiled.is_some(),
            data: Data::Loose(source.clone(), name.to_owned()),
        }
    }

    /// What the game would get. That is nothing for a text that does not compile.
    pub(super) fn read(&self, budget: &mut Budget, limits: &Limits) -> Result<Vec<u8>, Error> {
        let bytes = self.data.read(&self.name, budget)?;
        if !self.is_text {
            return Ok(bytes);
        }
        Ok(Text::compile(&self.name, &bytes, limits)?.0.map(|(_, bin)| bin).unwrap_or_default())
    }

    /// The first `len` bytes as they are stored, or all of a shorter file.
    pub(super) fn start(&self, len: usize) -> Result<Vec<u8>, Error> {
        self.data.start(&self.name, len)
    }

    pub(super) fn starts_like_a_bin(&self) -> bool {
        self.start(4).is_ok_and(|start| FileKind::of_content(&start) == Some(FileKind::Bin))
    }

    pub(super) fn key(&self) -> String {
        if self.path.is_empty() {
            base_name(&self.name).to_ascii_lowercase()
        } else {
            base_name(&self.path).to_owned()
        }
    }

    /// Gives a file that was known only by its hash the game path that has that hash.
    pub(super) fn reveal(&mut self, game_path: &str) {
        self.path = game_path.to_ascii_lowercase();
        if self.data.extent().is_some() {
            self.name.truncate(self.name.len() - base_name(&self.name).len());
            self.name += &self.path;
        }
    }

    /// The file under the path by which it was found, unless it has one.
    pub(super) fn revealed(mut self, path: &AssetPath) -> Self {
        if let (AssetPath::Text(path), "") = (path, &*self.path) {
            self.reveal(path);
        }
        self
    }

    /// Pays for unpacking up to `len` bytes. A loose file is free, and so is one of the game.
    pub(super) fn pay(&self, len: u64, unpacking: &mut Budget) -> Result<(), Error> {
        let extent = self.data.extent().filter(|_| self.origin != Origin::Game);
        unpacking.spend(&self.name, extent.map_or(0, |extent| extent.len.min(len) + extent.effort))
    }
}
