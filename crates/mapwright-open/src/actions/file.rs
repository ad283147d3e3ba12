//! Converts one League file by itself, rather than a map.

use std::path::{Path, PathBuf};

use mapwright_diagnostic::Checked;
use mapwright_league::{Dump, FileKind};
use mapwright_source::File;

use crate::{Error, Limits};

/// What to make of one League file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileTarget {
    /// The bin of a ritobin text.
    Bin,
    /// One level of a `.tex` or `.dds`, where 0 is the largest. The faces of a cube lie one below another.
    Png(u32),
}

impl FileTarget {
    /// The result, unless a finding is an error. Only a text gives findings.
    pub fn convert(self, name: &str, file: File<'_>, limits: &Limits) -> Result<Checked<Vec<u8>>, Error> {
        let bytes = Dump::read(name, file, &limits.league)?;
        Ok(match self {
            Self::Bin => mapwright_league::compile_text(name, &bytes, &limits.league)?,
            Self::Png(level) => {
                let image = mapwright_league::decode_texture(name, &bytes, level)?;
                Checked { value: Some(image.to_png()), findings: Vec::new() }
            }
        })
    }

    /// The usual name of the result, beside the `input`.
    pub fn beside(self, input: &Path) -> PathBuf {
        match (self, input.to_str().and_then(FileKind::without_text_ending)) {
            (Self::Bin, Some(stem)) => format!("{stem}.bin").into(),
            (Self::Bin, None) => input.with_extension("bin"),
            (Self::Png(_), _) => input.with_extension("png"),
        }
    }

    /// Fails if the output is named as another kind of file, which is most likely a mistake.
    pub fn ensure_fits(self, output: &Path) -> Result<(), Error> {
        let name = output.to_string_lossy().to_ascii_lowercase();
        let is_other = match FileKind::of_name(&name) {
            Some(FileKind::Materials | FileKind::Bin) => self != Self::Bin,
            Some(_) => true,
            None if name.ends_with(".png") => self == Self::Bin,
            None => {
                FileKind::without_text_ending(&name).is_some()
                    || [".jpg", ".jpeg", ".tga", ".glb", ".json"].iter().any(|other| name.ends_with(other))
            }
        };
        if is_other { Err(Error::WrongExtension(output.to_owned())) } else { Ok(()) }
    }
}
