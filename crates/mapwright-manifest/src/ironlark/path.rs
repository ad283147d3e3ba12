use mapwright_diagnostic::quote;

use super::codes::GLTF_SUBFOLDER;
use super::reader::{Node, Reader};

/// The `/`-separated name of the file that a manifest's path stands for, without `.` and `..` steps.
///
/// `None` for a path that is absolute, leaves the mod's folder or names no file. Never open such a one.
pub fn file_in_mod(path: &str) -> Option<String> {
    let has_drive = matches!(path.as_bytes(), [drive, b':', ..] if drive.is_ascii_alphabetic());
    if has_drive || path.contains(":/") || path.starts_with(['/', '\\']) || path.ends_with(['/', '\\']) {
        return None;
    }
    let mut steps = Vec::new();
    for step in path.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." => _ = steps.pop()?,
            _ => steps.push(step),
        }
    }
    (!steps.is_empty()).then(|| steps.join("/"))
}

/// The path of a glTF file, as written, if it stays inside the mod.
pub(super) fn read_gltf_path(reader: &mut Reader, node: &Node) -> Option<String> {
    let path = reader.string(node)?;
    let Some(name) = file_in_mod(path) else {
        let problem = format!("is {}, which is not a file inside the mod's folder", quote(path));
        let help = "put the file beside the manifest and give its bare name: joiners have only that folder";
        return reader.refuse(node, problem, help);
    };
    if let Some((_, file)) = name.rsplit_once('/') {
        let backslash = if path.contains('\\') { ", and its backslash works only on Windows" } else { "" };
        let message = format!("{} is in a subfolder, where the game may not look{backslash}", quote(path));
        let finding = reader.about(&GLTF_SUBFOLDER, node, message);
        reader
            .push(finding.with_help(format!("move the file beside the manifest and write {}", quote(file))));
    }
    Some(path.to_owned())
}
