#![doc = include_str!("../README.md")]

#[cfg(any(feature = "sevenz", feature = "zip"))]
mod archive;
mod error;
mod file;
mod folder;
mod memory;
mod overlay;
#[cfg(feature = "sevenz")]
mod sevenz;
mod source;
mod steps;
mod subfolder;
#[cfg(feature = "write")]
pub mod write;
#[cfg(feature = "zip")]
mod zip;

pub use error::Error;
pub use file::{File, same_content};
pub use folder::{Folder, FolderOptions, Unlisted};
pub use mapwright_core::{LimitError, Slashed};
pub use memory::Memory;
pub use overlay::Overlay;
#[cfg(feature = "sevenz")]
pub use sevenz::{SevenZ, SevenZOptions};
pub use source::Source;
pub use steps::{as_on_disk, exists_exactly, steps_to};
pub use subfolder::{Subfolder, Subfolders};
#[cfg(feature = "zip")]
pub use zip::{Zip, ZipEntry, ZipOptions};
