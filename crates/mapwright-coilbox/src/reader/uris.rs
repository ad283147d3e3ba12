//! The `uri`s of a glTF document, read as `JSON.parse` would read them, and the files that they stand for.

use std::borrow::Cow;
use std::ops::ControlFlow;

use mapwright_core::json::Raw;
use mapwright_manifest::coilbox::opens_like_url;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// What a uri escapes. Nothing that is left needs an escape in JSON.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');

/// An entry of `buffers` or `images`.
pub(super) struct Resource<'a> {
    pub(super) entry: Raw<'a>,
    /// Not yet unescaped, since it may be of any length.
    pub(super) uri: Raw<'a>,
    /// Its place in `buffers`, unless it is an image.
    pub(super) buffer: Option<usize>,
    pub(super) byte_length: Raw<'a>,
    pub(super) extensions: Raw<'a>,
}

impl<'a> Resource<'a> {
    /// Whether the uri is a string that does not plainly open like a URL, as embedded data does.
    pub(super) fn may_name_file(&self) -> bool {
        self.uri.as_str().strip_prefix('"').is_some_and(|written| !opens_like_url(written))
    }

    /// The uri's text, unless it opens like a URL, plainly or behind escapes.
    pub(super) fn path(&self) -> Option<Cow<'a, str>> {
        self.may_name_file().then(|| self.uri.text_lossy())?.filter(|uri| !opens_like_url(uri))
    }
}

/// Visits each entry of `buffers` and then of `images`, up to the first failure.
pub(super) fn each_resource<'a, E>(
    [buffers, images]: [Raw<'a>; 2],
    mut visit: impl FnMut(Resource<'a>) -> Result<(), E>,
) -> Result<(), E> {
    for (list, mut buffer) in [(buffers, Some(0)), (images, None)] {
        let mut outcome = Ok(());
        list.each_item(|entry| {
            let [uri, byte_length, extensions] = entry.pick(["uri", "byteLength", "extensions"]);
            outcome = visit(Resource { entry, uri, buffer, byte_length, extensions });
            buffer = buffer.map(|index| index + 1);
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome?;
    }
    Ok(())
}

/// As `decodeURIComponent`, with the uri left as written where that would throw.
pub(super) fn decode(uri: &str) -> Cow<'_, str> {
    let is_escape =
        |rest: &str| rest.as_bytes().get(..2).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit));
    let well_formed = uri.split('%').skip(1).all(is_escape);
    percent_decode_str(uri).decode_utf8().ok().filter(|_| well_formed).unwrap_or(Cow::Borrowed(uri))
}

/// The path from the map's folder, unless the uri climbs out of it at any step.
pub(super) fn resolve(model: &str, uri: &str) -> Option<String> {
    let mut path = model.rsplit_once('/').map_or("", |(folder, _)| folder).to_owned();
    for step in uri.split('/') {
        match step {
            "" | "." => {}
            ".." if path.is_empty() => return None,
            ".." => path.truncate(path.rfind('/').unwrap_or(0)),
            step => path.extend([if path.is_empty() { "" } else { "/" }, step]),
        }
    }
    Some(path)
}

/// The uri by which `model` names `file`: the inverse of [`decode`] and [`resolve`].
pub(super) fn uri_of(file: &str, model: &str) -> String {
    let mut folders = model.split_inclusive('/').filter(|step| step.ends_with('/')).peekable();
    let mut rest = file;
    while let Some(shared) = folders.next_if(|folder| rest.starts_with(folder)) {
        rest = &rest[shared.len()..];
    }
    folders.map(|_| "../").chain(utf8_percent_encode(rest, ESCAPED)).collect()
}
