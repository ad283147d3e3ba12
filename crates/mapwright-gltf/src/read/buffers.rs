//! The bytes of buffers and buffer views.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;

use super::document::{Document, Meshopt};
use super::files::{Files, Target};
use super::log::{Item, Kind, Log};
use super::{Memo, Reader, Step, Stop, skipped};
use crate::{Error, SideFileKind};

pub(super) struct Buffers<'a> {
    contents: Vec<Content<'a>>,
    /// For each view that meshopt compresses, its bytes once they were asked for.
    unpacked: Vec<OnceCell<Option<Box<[u8]>>>>,
}

enum Content<'a> {
    Bytes(Rc<Cow<'a, [u8]>>),
    /// The buffer names no data, as is right for one that only stands in for compressed views.
    Placeholder,
    Reported,
}

impl<'a> Buffers<'a> {
    pub(super) fn load(
        document: &Document,
        binary: Option<&'a [u8]>,
        files: &mut Files<'a>,
        log: &Log,
    ) -> Result<Self, Error> {
        let opened = Memo::default();
        let mut content = |index: u32, buffer: &super::document::Buffer| {
            let item = Kind::Buffer.at(index);
            let bytes = match (&buffer.uri, binary) {
                (None, Some(binary)) if index == 0 => Rc::new(Cow::Borrowed(binary)),
                (None, _) => return Ok(Content::Placeholder),
                (Some(uri), _) => {
                    let target = files.locate(item, &uri.0, SideFileKind::Buffer, log)?;
                    let load = || files.load(item, &target, log).map(Rc::new);
                    if let Target::File(name) = &target { opened.get(name.clone(), load)? } else { load()? }
                }
            };
            if bytes.len() < buffer.byte_length && mapwright_core::is_lfs_pointer(&bytes) {
                return Err(log.invalid_with(
                    item,
                    "is a Git LFS pointer",
                    "fetch its file with `git lfs pull`",
                ));
            } else if bytes.len() < buffer.byte_length {
                let fault =
                    format!("should hold {} bytes, but its data has {}", buffer.byte_length, bytes.len());
                let help =
                    "export again, and copy the glTF file together with the .bin file of the same export";
                return Err(log.invalid_with(item, fault, help));
            }
            Ok(Content::Bytes(bytes))
        };
        let contents = (0..).zip(&document.buffers).map(|(index, buffer)| skipped(content(index, buffer)));
        Ok(Self {
            contents: contents
                .map(|content| Ok(content?.unwrap_or(Content::Reported)))
                .collect::<Result<_, Error>>()?,
            unpacked: vec![OnceCell::new(); document.buffer_views.len()],
        })
    }

    /// The data of each buffer that has any.
    pub(super) fn all(&self) -> impl Iterator<Item = Option<&[u8]>> {
        self.contents.iter().map(|content| match content {
            Content::Bytes(bytes) => Some(&bytes[..]),
            Content::Placeholder | Content::Reported => None,
        })
    }
}

impl Reader<'_> {
    /// The bytes of the view that `user` refers to: exactly as many as the view declares.
    pub(super) fn view(&self, user: Item, index: u32) -> Step<&[u8]> {
        let view = self.log.follow(user, "buffer view", &self.document.buffer_views, index)?;
        let item = Kind::View.at(index);
        let has_plain_copy =
            matches!(self.buffers.contents.get(view.buffer as usize), Some(Content::Bytes(_)));
        let Some(meshopt) = view.extensions.meshopt.as_deref().filter(|_| !has_plain_copy) else {
            return self.slice(item, view.buffer, view.byte_offset, view.byte_length);
        };
        let cell = &self.buffers.unpacked[index as usize];
        if cell.get().is_none() {
            let unpacked = skipped(self.unpack(item, meshopt, view.byte_length))?;
            cell.get_or_init(|| unpacked.map(Vec::into_boxed_slice));
        }
        cell.get().and_then(Option::as_deref).ok_or(Stop::Skip)
    }

    /// Checks that a view lies inside its buffer, without unpacking it.
    pub(super) fn check_view(&self, index: u32) -> Step<()> {
        let view = &self.document.buffer_views[index as usize];
        let (buffer, offset, length) = match &view.extensions.meshopt {
            Some(packed) => (packed.buffer, packed.byte_offset, packed.byte_length),
            None => (view.buffer, view.byte_offset, view.byte_length),
        };
        self.slice(Kind::View.at(index), buffer, offset, length).map(drop)
    }

    fn slice(&self, view: Item, index: u32, offset: usize, length: usize) -> Step<&[u8]> {
        let declared = self.log.follow(view, "buffer", &self.document.buffers, index)?.byte_length;
        let Some(end) = offset.checked_add(length).filter(|&end| end <= declared) else {
            return Err(self
                .log
                .invalid(view, format_args!("runs past the {declared} bytes of buffer {index}")));
        };
        match &self.buffers.contents[index as usize] {
            Content::Bytes(bytes) => Ok(&bytes[offset..end]),
            Content::Placeholder => {
                Err(self.log.invalid(Kind::Buffer.at(index), "has neither a URI nor a GLB binary chunk"))
            }
            Content::Reported => Err(Stop::Skip),
        }
    }

    #[cfg(feature = "meshopt")]
    fn unpack(&self, view: Item, packed: &Meshopt, length: usize) -> Step<Vec<u8>> {
        let stream = self.slice(view, packed.buffer, packed.byte_offset, packed.byte_length)?;
        if packed.count.checked_mul(packed.byte_stride) != Some(length) {
            return Err(self.log.invalid(view, "is not as long as its meshopt data says"));
        }
        // A filter works on a second copy.
        self.budget.decoded_bytes.spend_each(length, 2)?;
        super::meshopt::decode(stream, packed)
            .ok_or_else(|| self.log.invalid(view, "has damaged meshopt data"))
    }

    #[cfg(not(feature = "meshopt"))]
    fn unpack(&self, _: Item, _: &Meshopt, _: usize) -> Step<Vec<u8>> {
        Err(self.log.unchecked(
            "geometry compressed with meshopt was not examined, because this build lacks the `meshopt` feature",
        ))
    }
}
