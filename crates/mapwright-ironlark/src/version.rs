//! The fixes that give `mod.toml` its version, which can take both manifests.

use mapwright_diagnostic::{Edit, Finding, Fix, Text, Value, quote};
use mapwright_manifest::ironlark::codes::MANIFEST_UNKNOWN_KEY;
use mapwright_manifest::ironlark::{Editor, ModManifest, decode};

use crate::Error;
use crate::files::Files;

const KEY: &str = "mod.version";

/// Makes the fix of each stray `version` of `map.toml` certain, where no version is lost by it.
pub(crate) fn move_to_mod(files: &mut Files, map: &Text, findings: &mut [Finding]) -> Result<(), Error> {
    let is_stray =
        |finding: &&mut Finding| finding.get("fix").and_then(Value::as_str) == Some("move-version");
    let mut strays: Vec<_> = findings.iter_mut().filter(is_stray).collect();
    if strays.is_empty() {
        return Ok(());
    }
    let found = files.needed.iter().find(|name| name.eq_ignore_ascii_case(ModManifest::FILE)).cloned();
    let (file, bytes) = match &found {
        Some(file) => (file.as_str(), files.read_manifest(file)?),
        None if can_create(files) => (ModManifest::FILE, Default::default()),
        None => return Ok(()),
    };
    let Some(text) = decode(file, &bytes).value else { return Ok(()) };
    let editor = Editor::new(&text);
    if editor.contains(KEY) {
        // A longer value may hold more than the author means to lose.
        let is_one_line = |edit: &Edit| !map.as_str()[edit.bytes.clone()].trim().contains('\n');
        for removal in strays.into_iter().flat_map(|finding| &mut finding.fixes) {
            removal.certain = removal.edits.iter().all(is_one_line);
        }
        return Ok(());
    }
    // A stray key of mod.toml may be its own version, or its fix may add the same header.
    if files.report.findings.iter().any(|other| other.is(&MANIFEST_UNKNOWN_KEY) && other.place.file == file) {
        return Ok(());
    }
    // Of two versions, only the author knows which is right.
    if strays.iter().any(|finding| finding.get("version") != strays[0].get("version")) {
        return Ok(());
    }
    strays.iter_mut().find_map(|finding| {
        let version = finding.get("version")?.as_str()?;
        let (title, added) =
            (format!("move the version {} to {file}", quote(version)), editor.set_text(KEY, version)?);
        let removal = finding.fixes.pop()?;
        finding.fixes.push(Fix::certain(title, removal.edits.into_iter().chain(added)));
        Some(())
    });
    Ok(())
}

/// The fix for a mod without a `mod.toml`.
pub(crate) fn first_manifest(files: &Files) -> Option<Fix> {
    let text = Text::new(ModManifest::FILE, "");
    let edits: Vec<Edit> = Editor::new(&text).set_text(KEY, "1.0.0")?;
    (can_create(files) && !files.source.contains("addon.toml"))
        .then(|| Fix::suggested("add mod.toml with the version \"1.0.0\"", edits))
}

/// A new file would replace a link, or hide that the real one is only misnamed.
fn can_create(files: &Files) -> bool {
    let is_misnamed = |ending| files.source.contains(&format!("{}.{ending}", ModManifest::FILE));
    !files.source.is_link(ModManifest::FILE) && !["txt", "toml"].into_iter().any(is_misnamed)
}
