//! Whether a model's buffers and images hold what it says, going by their lengths and first bytes.

use std::collections::HashMap;
use std::io::Read;

use mapwright_core::is_lfs_pointer;
use mapwright_diagnostic::{Finding, quote};
use mapwright_source::Source;

use super::model_file::{COPY_AGAIN, ModelFile, unreadable};
use super::uris::Resource;
use crate::{Error, codes};

/// Git LFS keeps its pointers below this many bytes.
const POINTER_BYTES: u64 = 1024;

/// The side files that have been looked at.
#[derive(Default)]
pub(super) struct SideFiles(HashMap<String, Stored>);

#[derive(Clone, Copy)]
struct Stored {
    len: u64,
    is_pointer: bool,
}

impl SideFiles {
    /// What is wrong with the `file` that a resource names.
    pub(super) fn check(
        &mut self,
        source: &dyn Source,
        model: &ModelFile,
        resource: &Resource,
        file: &str,
    ) -> Result<Option<Finding>, Error> {
        let Stored { len, is_pointer } = match self.0.get(file) {
            Some(&known) => known,
            None => *self.0.entry(file.to_owned()).or_insert(look_at(source, file)?),
        };
        let (fault, help) = match shortfall(resource, len) {
            _ if is_pointer => ("is a Git LFS pointer".to_owned(), "fetch the file with `git lfs pull`"),
            Some(fault) => (fault, COPY_AGAIN),
            None if len == 0 && resource.buffer.is_none() => ("is empty".to_owned(), COPY_AGAIN),
            None => return Ok(None),
        };
        let (place, cause) = (model.place(resource.uri), format!("{} {fault}", quote(file)));
        let finding = match resource.buffer {
            Some(_) => unreadable(model.name, place, &cause, help),
            None => {
                let message = format!("the model {} loses a texture: {cause}", quote(model.name));
                Finding::new(&codes::MODEL_UNREADABLE, place, message)
                    .with_help(help)
                    .with_data("file", model.name)
            }
        };
        Ok(Some(finding.with_data("sideFile", file)))
    }
}

fn look_at(source: &dyn Source, name: &str) -> Result<Stored, Error> {
    let file = source.open(name)?;
    let (len, mut bytes) = (file.len(), Vec::new());
    if len < POINTER_BYTES {
        file.take(len).read_to_end(&mut bytes).map_err(|cause| mapwright_source::Error::io(name, cause))?;
    }
    Ok(Stored { len, is_pointer: is_lfs_pointer(&bytes) })
}

/// What is wrong with a buffer whose data lies in the model's own file.
pub(super) fn check_embedded(model: &ModelFile, resource: &Resource) -> Option<Finding> {
    let index = resource.buffer?;
    let len = match resource.uri.as_str().strip_prefix("\"data:") {
        // Escapes only make it seem longer.
        Some(data) => data.split_once(";base64,")?.1.trim_end_matches(['"', '=']).len() as u64 * 3 / 4,
        // With an extension, a buffer may only stand in for compressed data.
        None if index == 0 && resource.uri.is_absent() && resource.extensions.is_absent() => {
            model.json.binary_len as u64
        }
        None => return None,
    };
    let cause = format!("buffer {index} {}", shortfall(resource, len)?);
    Some(unreadable(model.name, model.place(resource.entry), &cause, COPY_AGAIN))
}

fn shortfall(resource: &Resource, len: u64) -> Option<String> {
    let declared = resource.buffer.and(resource.byte_length.number())? as u64;
    (len < declared).then(|| format!("is cut short, with {len} of its {declared} bytes"))
}
