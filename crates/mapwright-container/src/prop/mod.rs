//! Property bins (`.bin`): flat lists of objects whose classes, fields and names are stored as hashes.
//!
//! [`Bin::parse`] verifies a whole file, after which nothing can fail. [`LazyBin::parse`] reads only the
//! header, and verifies just the objects that are asked for. Both give [`Object`]s, whose [`Struct`]s and
//! [`Value`]s are small `Copy` views of the caller's bytes. Every value carries its type, so classes and
//! fields that nobody has named read like any other.
//!
//! [`Writer`] writes one.

mod bin;
mod collection;
mod encode;
mod kind;
mod layout;
mod lazy;
mod patch;
mod structure;
mod ty;
mod value;
mod verify;
mod widths;
mod writer;

pub use bin::{Bin, Object};
pub use collection::{List, Map};
pub use kind::{Kind, Numbering};
pub use lazy::{Entry, LazyBin};
pub use patch::{Patch, Record};
pub use structure::{Field, Struct};
pub use ty::Type;
pub use value::{Data, Value};
pub use writer::Writer;
