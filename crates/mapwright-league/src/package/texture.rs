//! Tells whether a file is a whole texture, without decoding a pixel.

use std::io;

use mapwright_source::Error as SourceError;
use mapwright_texture::Header;

use super::skipped::cause_of;
use super::stored::{Origin, Stored};
pub(super) use crate::check::textures::Verdict;
use crate::limits::Budget;
use crate::{Error, Limits};

/// A mod's `compressed` file is unpacked to its end. Of any other, the header and the length say all.
pub(super) fn inspect(
    file: &Stored<'_>,
    is_compressed: bool,
    limits: &Limits,
    unpacking: &mut Budget,
) -> Result<Verdict, Error> {
    let is_whole = is_compressed && file.origin == Origin::Own;
    let len = if is_whole { limits.container.max_entry_bytes } else { Header::MAX_LEN as u64 };
    file.pay(len, unpacking)?;
    let read = match is_whole {
        true => file.read(&mut Budget::for_map(limits), limits).map(|bytes| (bytes.len() as u64, bytes)),
        false => file.start(Header::MAX_LEN).and_then(|start| Ok((file.data.len()?, start))),
    };
    let (len, start) = match read {
        Err(error) if is_damage(&error) => return Ok(Verdict::Unpackable(cause_of(&error))),
        read => read?,
    };
    let header = Header::parse(&start).and_then(|header| header.verify_len(len).map(|()| header));
    Ok(header.map_or_else(Verdict::Refused, Verdict::Valid))
}

fn is_damage(error: &Error) -> bool {
    error.is_damage()
        || matches!(error, Error::Source(SourceError::Io { cause, .. }) if cause.kind() == io::ErrorKind::InvalidData)
}
