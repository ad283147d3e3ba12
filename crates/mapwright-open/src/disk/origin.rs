//! Opening one map again and again.

use std::path::PathBuf;

use crate::{Error, Opened, Options};

/// Where a map lies. Once it has given a map in a folder, it gives no other, such as a copy in a subfolder that a
/// search would find while the manifest is away.
#[derive(Clone, Debug)]
pub struct Origin {
    path: PathBuf,
    name: Option<String>,
    manifest: Option<PathBuf>,
}

impl Origin {
    /// Takes what [`open`](crate::open) does.
    pub fn new(path: impl Into<PathBuf>, name: Option<String>) -> Self {
        Self { path: path.into(), name, manifest: None }
    }

    /// Reads the map as it is now.
    pub fn open(&mut self, options: &Options) -> Result<Opened, Error> {
        let Some(manifest) = &self.manifest else {
            let map = crate::open(&self.path, self.name.as_deref(), options)?;
            let manifest = map.manifest_name().map(|name| map.root().join(name));
            self.manifest = manifest.filter(|manifest| map.is_on_disk() && manifest.is_file());
            return Ok(map);
        };
        if manifest.symlink_metadata().is_err() {
            return Err(Error::Gone(manifest.clone()));
        }
        crate::open(manifest, None, options)
    }
}
