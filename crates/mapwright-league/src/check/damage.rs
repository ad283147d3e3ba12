//! Files that cannot be read, or not to their end.

use mapwright_container::Error as Damage;
use mapwright_diagnostic::{Code, Edit, Finding, Fix, Place, count};

use crate::reading::Role;
use crate::text::is_text;
use crate::{Error, FileKind, codes};

/// The finding for a file that its reader refused, or the error if that is not the fault of the file.
pub(crate) fn unreadable(name: &str, role: Role, bytes: &[u8], damage: Damage) -> Result<Finding, Error> {
    let (offset, message, version) = match &damage {
        Damage::Invalid { offset, reading, problem, .. } => {
            (*offset, format!("cannot read {reading}: {problem}"), None)
        }
        Damage::Version { offset, version, .. } => (*offset, damage.to_string(), Some(*version)),
        _ => return Err(Error::file(name, damage)),
    };
    let place = Place::offset(name, offset);
    let Some(version) = version else {
        return Ok(Finding::new(code_for(role), place, message).with_help(help_for(role, bytes)));
    };
    let (code, help) = match role {
        Role::Geometry | Role::Lod => {
            (&codes::MAPGEO_VERSION, "export it as version 18, which the game ships")
        }
        _ => (code_for(role), "write it again with a tool made for the current game"),
    };
    Ok(Finding::new(code, place, message).with_help(help).with_data("version", version))
}

/// The finding for an archive entry that does not unpack, or the error if that is not the fault of the archive.
pub(crate) fn unpackable(role: Role, error: Error) -> Result<Finding, Error> {
    let Error::File { name, cause: Damage::Invalid { problem, .. } } = error else { return Err(error) };
    let finding =
        Finding::new(code_for(role), Place::file(name), format!("it cannot be unpacked: {problem}"));
    Ok(finding.with_help("the archive is damaged: download or pack it again"))
}

/// The finding for a file whose last `extra` bytes follow its content.
pub(crate) fn trailing(name: &str, bytes: &[u8], extra: usize) -> Option<Finding> {
    (extra > 0).then(|| {
        let (end, amount) = (bytes.len() - extra, count(extra, "byte"));
        let is_padding = bytes[end..].iter().all(|byte| *byte == 0 || byte.is_ascii_whitespace());
        let cut =
            || Fix::suggested(format!("remove the last {amount}"), [Edit::delete(name, end..bytes.len())]);
        let message = format!("the file goes on for {amount} after its content ends");
        Finding::new(&codes::TRAILING_BYTES, Place::offset(name, end as u64), message)
            .with_help("export it again; if those bytes are only padding, cut the file at this offset")
            .with_data("bytes", extra)
            .with_fixes(is_padding.then(cut))
    })
}

fn code_for(role: Role) -> &'static Code {
    match role {
        Role::Bin => &codes::BIN_INVALID,
        Role::Geometry | Role::Lod => &codes::MAPGEO_INVALID,
        Role::NavGrid | Role::Overlay => &codes::NAVGRID_INVALID,
    }
}

fn help_for(role: Role, bytes: &[u8]) -> &'static str {
    let unmarked = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    match (role, FileKind::of_content(bytes)) {
        _ if bytes.is_empty() => "the file is empty: export or copy it again",
        _ if mapwright_core::is_lfs_pointer(bytes) => "this is a Git LFS pointer: run `git lfs pull`",
        (Role::Bin, None) if unmarked.starts_with(b"{") => {
            "this is JSON, which the game does not read: edit what `mapwright dump FILE --format text` prints instead"
        }
        (Role::Bin, None) if is_text(bytes) => {
            "this is text, which the game does not read: rename it to end in `.py`, then compile it with \
             `mapwright convert FILE.py --to bin`; `check` and `pack` take the text as it is"
        }
        (Role::Bin, Some(FileKind::Geometry)) => "this file holds geometry: its name should end in `.mapgeo`",
        (Role::Geometry | Role::Lod, Some(FileKind::Bin)) => {
            "this file is a property bin: its name should end in `.materials.bin`"
        }
        _ => "the file is cut short or damaged: export or copy it again",
    }
}
