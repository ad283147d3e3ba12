//! The rules for one entry's name.

use std::fmt;

use mapwright_diagnostic::{Code, Finding, Place, quote};

use crate::{Error, codes};

const KEPT_EXTENSIONS: [&str; 8] = ["json", "png", "jpg", "jpeg", "webp", "gltf", "glb", "bin"];
pub(crate) const REPACK: &str = "make the zip with `mapwright pack`";

/// A file that is not installed, or not packed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct LeftOut {
    /// Its path: from the map's folder if it lies in that, else from the top of the zip.
    pub name: String,
    /// Why it is left out.
    pub reason: Reason,
}

/// Why a file is left out. It displays as a clause about the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Reason {
    /// A step of its path starts with a dot.
    Hidden,
    /// It lies in a `__MACOSX` folder.
    MacMetadata,
    /// Its extension is not one that Coilbox keeps.
    FileType,
    /// It was not among the files to pack.
    Unused,
}

impl Reason {
    /// Why Coilbox's import leaves out the file at that `/`-separated path, if it does.
    pub fn of(path: &str) -> Option<Self> {
        let is_kept =
            |extension: &str| KEPT_EXTENSIONS.iter().any(|kept| kept.eq_ignore_ascii_case(extension));
        if path.split('/').any(|step| step == "__MACOSX") {
            Some(Self::MacMetadata)
        } else if path.split('/').any(|step| step.starts_with('.')) {
            Some(Self::Hidden)
        } else if !path.rsplit_once('.').is_some_and(|(_, extension)| is_kept(extension)) {
            Some(Self::FileType)
        } else {
            None
        }
    }

    /// What gets such a file into an installed map.
    pub fn help(self) -> &'static str {
        match self {
            Self::Hidden => "rename it so that neither its name nor a folder's starts with a dot",
            Self::MacMetadata => "move it out of the __MACOSX folder",
            Self::FileType => "save it as .json, .png, .jpg, .jpeg, .webp, .gltf, .glb or .bin",
            Self::Unused => "name it in the map's manifest",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Hidden => "its name or a folder's starts with a dot",
            Self::MacMetadata => "it is in a __MACOSX folder",
            Self::FileType => "its type is not one that Coilbox keeps",
            Self::Unused => "the map does not use it",
        })
    }
}

/// The path that an entry of that name unpacks to, or why Coilbox refuses the name.
pub(crate) fn path_of(name: &str) -> Result<String, Box<Finding>> {
    let refuse = |code: &Code, fault: &str, help: String| {
        let finding = Finding::new(code, Place::file(name), format!("the name {} {fault}", quote(name)));
        Err(Box::new(finding.with_help(help).with_data("entry", name)))
    };
    if name.starts_with(['/', '\\']) {
        let help = format!("zip the map's folder from the folder above it, or {REPACK}");
        return refuse(&codes::ZIP_ABSOLUTE_PATH, "is an absolute path", help);
    }
    if let Some(bad) = name.chars().find(|&letter| matches!(letter, '\\' | ':') || letter.is_control()) {
        let (fault, help) = bad_character(name, bad);
        return refuse(&codes::ZIP_BAD_NAME, &fault, help);
    }
    let steps: Vec<&str> = name.split('/').filter(|step| !matches!(*step, "" | ".")).collect();
    if steps.contains(&"..") {
        let help = format!("move the file into the map's folder and zip that, or {REPACK}");
        return refuse(
            &codes::ZIP_OUTSIDE_FOLDER,
            "has a \"..\" step, which could lead out of the map",
            help,
        );
    }
    if steps.is_empty() {
        let help = format!(
            "bsdtar, the `tar` of macOS and Windows, writes this entry when it archives \".\"; give it the \
             folder's name instead, or {REPACK}"
        );
        return refuse(
            &codes::ZIP_OUTSIDE_FOLDER,
            "is an empty path, which Coilbox counts as outside the map",
            help,
        );
    }
    Ok(steps.join("/"))
}

fn bad_character(name: &str, bad: char) -> (String, String) {
    match (bad, name.as_bytes()) {
        ('\\', _) => (
            "has a backslash, and Coilbox takes only \"/\" between folders".into(),
            format!("Windows PowerShell's Compress-Archive writes such names; {REPACK}, or rename the file"),
        ),
        (':', [drive, b':', b'/' | b'\\', ..]) if drive.is_ascii_alphabetic() => (
            "starts with a drive letter".into(),
            format!("zip the map's folder from the folder above it, or {REPACK}"),
        ),
        (':', _) => ("has a colon, which Windows does not allow".into(), "rename or remove the file".into()),
        ('\r', _) if name.ends_with("Icon\r") => (
            "ends in a carriage return".into(),
            format!("macOS keeps a folder's custom icon in this file; remove the icon, or {REPACK}"),
        ),
        _ => (
            format!("has the control character U+{:04X}", u32::from(bad)),
            "rename or remove the file".into(),
        ),
    }
}

/// Passes a name that is already the path that it unpacks to.
pub(crate) fn ensure_portable(name: &str) -> Result<(), Error> {
    match path_of(name) {
        Ok(path) if path == name => Ok(()),
        _ => Err(Error::BadName { name: name.to_owned() }),
    }
}
