#![doc = include_str!("../README.md")]

mod error;
mod file;
mod folder;
mod memory;
mod source;
mod subfolder;

pub use error::Error;
pub use file::File;
pub use folder::{Folder, FolderOptions};
pub use memory::Memory;
pub use source::Source;
pub use subfolder::Subfolder;
