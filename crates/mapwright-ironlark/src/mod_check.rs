//! What every mod must get right, map or not: its place, `mod.toml` and the files that it declares.

use std::collections::BTreeSet;

use mapwright_diagnostic::{Finding, Fix, Place, Severity, quote};
use mapwright_manifest::ironlark::codes::MANIFEST_TOML;
use mapwright_manifest::ironlark::{Draft, Look, ModManifest, decode, file_in_mod};

use crate::codes::{MOD_CODE_MISSING, PACK_WITH_MAP};
use crate::files::{Files, Named};
use crate::layout::Layout;
use crate::{Detail, Error, ModId, advice, sound, version};

/// The messages that a mod sends and answers.
const PROTOCOL: &str = "protocol.proto";

/// Checks all that, and gives the manifest if the game takes it.
pub(crate) fn check(files: &mut Files, layout: &Layout, is_map: bool) -> Result<Option<ModManifest>, Error> {
    files.report.id.clone_from(&layout.name);
    files.report.findings.extend(layout.finding.clone());
    let help = match files.source.contains("addon.toml") {
        true => "addon.toml is retired: rename it to mod.toml, and put its `version` below a `[mod]` header",
        false => "add mod.toml with the two lines `[mod]` and `version = \"1.0.0\"`: only that makes a mod",
    };
    match files.require(ModManifest::FILE, Place::file(ModManifest::FILE), Named::Fixed, help) {
        Some(file) => check_manifest(files, &file, layout.id.as_ref(), is_map),
        None => {
            let fix = version::first_manifest(files);
            files
                .report
                .findings
                .last_mut()
                .into_iter()
                .zip(fix)
                .for_each(|(missing, fix)| missing.fixes.push(fix));
            Ok(None)
        }
    }
}

fn check_manifest(
    files: &mut Files,
    file: &str,
    id: Option<&ModId>,
    is_map: bool,
) -> Result<Option<ModManifest>, Error> {
    let bytes = files.read_manifest(file)?;
    let Some(text) = decode(file, &bytes).drain_into(&mut files.report.findings) else { return Ok(None) };
    let checked = ModManifest::draft(&text, id);
    files.count_fixes(&bytes, &checked.findings);
    let (is_ok, is_guess) = (checked.is_ok(), checked.findings.iter().any(|found| found.is(&MANIFEST_TOML)));
    let Some(draft) = checked.drain_into(&mut files.report.findings).filter(|_| !is_guess) else {
        return Ok(None);
    };
    if draft.manifest.is_pack && is_map {
        let message = "this map is a pack, and a host does not tell joiners a pack's version";
        let finding = Finding::new(&PACK_WITH_MAP, draft.place("mod.kind"), message).with_fixes(
            draft.editor().remove("mod.kind").map(|edits| Fix::suggested("remove `mod.kind`", edits)),
        );
        files.report.findings.push(finding.with_help("remove `kind`, or give the map a mod of its own"));
    }
    check_sounds(files, &draft)?;
    check_scenes(files, &draft)?;
    check_code(files, &draft, id);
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
        // With both there, nothing says which the game takes.
        let found =
            ["ogg", "wav"].map(|extension| files.find(&format!("{name}.{extension}"), &place, Named::Sound));
        if found == [None, None] {
            files.require(&format!("{name}.wav"), place, Named::Sound, help);
        }
        for file in found.into_iter().flatten() {
            sound::check(files, &file)?;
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
        if let Some(file) =
            files.require(&name, place, Named::Path, "put the archetype's glTF file beside mod.toml")
        {
            let (scene, mut report) = files.read_gltf(&file, Detail::Shape)?;
            // Nothing says that a damaged archetype costs the mod its map.
            report.findings.iter_mut().for_each(|finding| finding.severity = Severity::Warning);
            if let Some(scene) = &scene {
                advice::on_export(&file, scene, &mut report.findings);
            }
            files.absorb(report);
        }
    }
    Ok(())
}

/// Notes the code that the game loads as needed, and warns of a declared half that has none.
fn check_code(files: &mut Files, draft: &Draft<ModManifest>, id: Option<&ModId>) {
    let declares = &draft.manifest.declares;
    for (half, declared) in [("server", &declares.server), ("client", &declares.client)] {
        if declared.is_none() {
            continue;
        }
        let file = format!("{}_{half}.wasm", id.map_or("<mod>", ModId::name));
        let built = built_files(files.source.names(), &file, half);
        if built.is_empty() {
            let message = format!("the mod declares a {half} half, but has no file like {}", quote(&file));
            let finding = Finding::new(&MOD_CODE_MISSING, draft.place(&format!("declares.{half}")), message);
            let help =
                "copy the built file, not a link to it, beside mod.toml; a plain map needs no such table";
            files.report.findings.push(finding.with_help(help));
        }
        files.needed.extend(built);
    }
    let protocol = files.source.names().iter().filter(|name| name.eq_ignore_ascii_case(PROTOCOL));
    files.needed.extend(protocol.cloned());
}

/// The files that hold one half's code: `expected`, or without it any that may be it under another mod's name.
fn built_files(names: &[String], expected: &str, half: &str) -> Vec<String> {
    // Cargo writes a hyphen in a crate's name as an underscore.
    let plain = |name: &str| name.to_ascii_lowercase().replace('-', "_");
    let (expected, ending) = (plain(expected), format!("{half}.wasm"));
    let beside = names.iter().filter(|name| !name.contains('/') && !name.starts_with('.'));
    let (exact, alike): (Vec<_>, _) = beside
        .filter(|name| plain(name).ends_with(&ending))
        .cloned()
        .partition(|name| plain(name) == expected);
    if exact.is_empty() { alike } else { exact }
}
