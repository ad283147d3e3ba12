use mapwright_source::{Error, File, Folder, Source};

/// Some files of a folder.
pub(super) struct Only<'a> {
    pub(super) folder: &'a Folder,
    /// Sorted.
    pub(super) names: Vec<String>,
}

impl Source for Only<'_> {
    fn names(&self) -> &[String] {
        &self.names
    }

    fn contains(&self, name: &str) -> bool {
        self.names.binary_search_by(|own| own.as_str().cmp(name)).is_ok()
    }

    fn open(&self, name: &str) -> Result<File<'_>, Error> {
        self.folder.open(name)
    }

    fn open_owned(&self, name: &str, limit: u64) -> Result<File<'static>, Error> {
        self.folder.open_owned(name, limit)
    }
}
