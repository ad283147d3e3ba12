//! What every mod must get right, map or not: its place, `mod.toml` and the files that it declares.

use std::collections::BTreeSet;

use mapwright_diagnostic::{Finding, Place, Severity};
use mapwright_manifest::ironlark::codes::MANIFEST_TOML;
use mapwright_manifest::ironlark::{Draft, Look, ModManifest, decode, file_in_mod};

use crate::codes::PACK_WITH_MAP;
use crate::files::{Files, read_manifest};
use crate::layout::Layout;
use crate::{Error, ModId, sound};

/// Checks all that, and gives the manifest if the game takes it.
pub(crate) fn check(files: &mut Files, layout: &Layout, is_map: bool) -> Result<Option<ModManifest>, Error> {
    files.report.id.clone_from(&layout.name);
    files.report.findings.extend(layout.finding.clone());
    let help = match files.source.contains("addon.toml") {
        true => "addon.toml is retired: rename it to mod.toml, and put its `version` below a `[mod]` header",
        false => "add mod.toml with the two lines `[mod]` and `version = \"1.0.0\"`: only that makes a mod",
    };
    match files.require(ModManifest::FILE, Place::file(ModManifest::FILE), help) {
        Some(file) => check_manifest(files, &file, layout.id.as_ref(), is_map),
        None => Ok(None),
    }
}

fn check_manifest(
    files: &mut Files,
    file: &str,
    id: Option<&ModId>,
    is_map: bool,
) -> Result<Option<ModManifest>, Error> {
    let bytes = read_manifest(files.source, file, files.limits)?;
    let Some(text) = decode(file, &bytes).drain_into(&mut files.report.findings) else { return Ok(None) };
    let checked = ModManifest::draft(&text, id);
    let (is_ok, is_guess) = (checked.is_ok(), checked.findings.iter().any(|found| found.is(&MANIFEST_TOML)));
    let Some(draft) = checked.drain_into(&mut files.report.findings).filter(|_| !is_guess) else {
        return Ok(None);
    };
    if draft.manifest.is_pack && is_map {
        let message = "this map is a pack, and a host does not tell joiners a pack's version";
        let finding = Finding::new(&PACK_WITH_MAP, draft.place("mod.kind"), message);
        files.report.findings.push(finding.with_help("remove `kind`, or give the map a mod of its own"));
    }
    check_sounds(files, &draft)?;
    check_scenes(files, &draft)?;
    let is_code =
        |name: &&String| !name.contains('/') && (name.ends_with(".wasm") || *name == "protocol.proto");
    files.needed.extend(files.source.names().iter().filter(is_code).cloned());
    Ok(is_ok.then_some(draft.manifest))
}

fn check_sounds(files: &mut Files, draft: &Draft<ModManifest>) -> Result<(), Error> {
    let mut seen = BTreeSet::new();
    for (index, name) in
        draft.manifest.declares.sounds.iter().enumerate().filter(|(_, name)| seen.insert(*name))
    {
        let place = draft.place(&format!("declares.sounds[{index}]"));
        let help =
            "put the sound beside mod.toml as a .wav or .ogg file of that name, or take it off the list";
        let found = files.find(&format!("{name}.ogg"), &place);
        if let Some(file) = found.or_else(|| files.require(&format!("{name}.wav"), place, help)) {
            sound::check(files.source, &file, &mut files.report)?;
        }
    }
    Ok(())
}

fn check_scenes(files: &mut Files, draft: &Draft<ModManifest>) -> Result<(), Error> {
    let mut seen = BTreeSet::new();
    for (index, archetype) in draft.manifest.declares.archetypes.iter().enumerate() {
        let Look::Scene(path) = &archetype.look else { continue };
        let Some(name) = file_in_mod(path).filter(|name| seen.insert(name.to_lowercase())) else { continue };
        let place = draft.place(&format!("declares.archetype[{index}].scene"));
        if let Some(file) = files.require(&name, place, "put the archetype's glTF file beside mod.toml") {
            let (_, mut report) = files.read_gltf(&file)?;
            // Nothing says that a damaged archetype costs the mod its map.
            report.findings.iter_mut().for_each(|finding| finding.severity = Severity::Warning);
            files.absorb(report);
        }
    }
    Ok(())
}
