//! The other files that a glTF file names.

/// A file that a glTF file names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SideFile {
    /// The name in the package that the URI stands for.
    pub name: String,
    /// What it holds.
    pub kind: SideFileKind,
    /// The package's file: `name`, or a name that differs only in letter case. `None` when it is missing.
    pub found: Option<String>,
}

/// What a side file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SideFileKind {
    /// Geometry or other binary data.
    Buffer,
    /// A texture's image.
    Image,
}

/// Whether a file of that name could belong to a glTF file that is too damaged to say: it is a `.bin`, PNG, JPEG or
/// WebP, and is not hidden.
pub fn may_be_side_file(name: &str) -> bool {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    ["bin", "png", "jpg", "jpeg", "webp"].iter().any(|known| known.eq_ignore_ascii_case(extension))
        && !name.split('/').any(|step| step.starts_with('.') || step == "__MACOSX")
}

/// Whether the bytes start as the stand-in does that Git leaves for a file that LFS has not fetched.
pub fn is_lfs_pointer(bytes: &[u8]) -> bool {
    bytes.starts_with(b"version https://git-lfs")
}
