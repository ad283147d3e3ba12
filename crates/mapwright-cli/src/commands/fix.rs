//! The first half of `check --fix`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use mapwright::author::fix::{self, Mended};
use mapwright::source::Folder;
use mapwright::{Format, Limits, Package};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Applied {
    pub(super) path: String,
    pub(super) change: String,
}

/// Mends each map that lies in a folder of its own. Whatever cannot be read is left for the check to report.
pub(super) fn apply(paths: &[PathBuf]) -> Result<Vec<Applied>> {
    let mut applied = Vec::new();
    for package in paths.iter().flat_map(mapwright::find).flat_map(|search| search.packages) {
        let (Some(mended), folder) = (mend(&package), package.path()) else { continue };
        mended.write(folder).with_context(|| format!("cannot fix {}", folder.display()))?;
        let fixes = mended.fixes.into_iter();
        applied.extend(
            fixes
                .map(|fix| Applied { path: folder.join(fix.file).display().to_string(), change: fix.change }),
        );
    }
    Ok(applied)
}

fn mend(package: &Package) -> Option<Mended> {
    let (format, limits) = (package.folder_format()?, Limits::default());
    let folder = Folder::new(package.path()).ok()?;
    match format {
        Format::Coilbox => fix::coilbox(&folder, &limits.coilbox).ok(),
        Format::Ironlark => fix::ironlark(&folder, &limits.ironlark).ok(),
        _ => None,
    }
}
