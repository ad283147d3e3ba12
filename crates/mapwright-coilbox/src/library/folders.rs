use std::path::{Path, PathBuf};
use std::{env, fs};

use mapwright_core::Slashed;
use serde::{Serialize, Serializer};

use super::Error;

const IDENTIFIER: &str = "com.tomjn.coilbox";
const BUNDLE: &str = ".coilbox";

/// Where one install of Coilbox keeps its maps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Folders {
    /// The data folder, which holds the imported maps. It need not exist yet.
    #[serde(serialize_with = "lossy")]
    pub data_dir: PathBuf,
    /// Whether the app folder has `.coilbox/profile.json`. Only such an install has bundled maps.
    pub portable: bool,
    /// `.coilbox` in the app folder.
    #[serde(skip)]
    pub(super) bundle: Option<PathBuf>,
}

impl Folders {
    /// Whether the folder looks like a data folder that Coilbox has used.
    pub fn is_data_dir(path: &Path) -> bool {
        path.join("conquest").is_dir()
    }

    /// Whether the folder looks like that of a portable install.
    pub fn is_app_dir(path: &Path) -> bool {
        path.join(BUNDLE).is_dir()
    }

    /// The install whose executable, or `Coilbox.app`, is in `app_dir`.
    ///
    /// Without `data_dir`, the data folder is Coilbox's own: `.coilbox/data` in a portable install, and
    /// otherwise the user's for this platform.
    pub fn locate(data_dir: Option<&Path>, app_dir: Option<&Path>) -> Result<Self, Error> {
        if let Some(app_dir) = app_dir {
            fs::read_dir(app_dir).map_err(|cause| mapwright_source::Error::io(app_dir.slashed(), cause))?;
        }
        let bundle = app_dir.map(|app_dir| app_dir.join(BUNDLE));
        let portable = bundle.as_ref().filter(|bundle| bundle.join("profile.json").exists());
        let data_dir = match (data_dir, portable) {
            (Some(data_dir), _) => data_dir.to_owned(),
            (None, Some(bundle)) => bundle.join("data"),
            (None, None) => {
                let variable = |name: &str| env::var_os(name).map(PathBuf::from);
                user_data(env::consts::OS, variable, env::home_dir())?.join(IDENTIFIER)
            }
        };
        Ok(Self { data_dir, portable: portable.is_some(), bundle })
    }
}

fn user_data(
    os: &str,
    variable: impl Fn(&str) -> Option<PathBuf>,
    home: Option<PathBuf>,
) -> Result<PathBuf, Error> {
    let rooted = |name| variable(name).filter(|path| path.has_root());
    let in_home = |path| home.map(|home| home.join(path)).ok_or(Error::NoDataFolder("HOME"));
    match os {
        "windows" => rooted("APPDATA").ok_or(Error::NoDataFolder("APPDATA")),
        "macos" => in_home("Library/Application Support"),
        _ => rooted("XDG_DATA_HOME").map_or_else(|| in_home(".local/share"), Ok),
    }
}

/// Serde's own way fails on a path that is not Unicode.
pub(super) fn lossy<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.slashed())
}

#[test]
fn each_platform_has_its_data_folder() {
    let on =
        |os, set: &str| user_data(os, |name| Some(set.replace('$', name).into()), Some("/ada".into())).ok();
    assert_eq!(on("linux", "/$"), Some("/XDG_DATA_HOME".into()));
    assert_eq!(on("linux", ""), Some("/ada/.local/share".into()));
    assert_eq!(on("linux", "relative"), Some("/ada/.local/share".into()));
    assert_eq!(on("macos", "/$"), Some("/ada/Library/Application Support".into()));
    assert_eq!(on("windows", "/$"), Some("/APPDATA".into()));
    assert_eq!(on("windows", ""), None);
}
