use mapwright_diagnostic::{Finding, quote};
use mapwright_ironlark::{Error, Limits};
use mapwright_manifest::ironlark::{MapManifest, ModManifest};
use mapwright_source::Source;

use super::Mended;
use super::toml_text::{self, Key};

const MAP: &str = MapManifest::FILE;
const MOD: &str = ModManifest::FILE;

/// Mends `map.toml`: renames `spawns`, removes a stray `id` or `version`, and gives the geometry's name the
/// letter case of its file. A version is moved to `mod.toml` where that has none.
pub fn ironlark(source: &dyn Source, limits: &Limits) -> Result<Mended, Error> {
    let read = |name: &str| -> Result<Option<String>, Error> {
        Ok(String::from_utf8(source.read(name, limits.max_manifest_bytes)?.into_owned()).ok())
    };
    let mut mended = Mended::default();
    let Some(mut map) = (if source.contains(MAP) { read(MAP)? } else { None }) else { return Ok(mended) };
    // A link in its place would be lost if a file were written there.
    let mut about = if source.contains(MOD) { read(MOD)? } else { (!source.is_link(MOD)).then(String::new) };

    for finding in MapManifest::parse(MAP, map.as_bytes()).findings {
        map = cure(&map, &finding, &mut about, &mut mended).unwrap_or(map);
    }
    map = respell_geometry(&map, source, &mut mended).unwrap_or(map);
    if !mended.fixes.is_empty() {
        mended.files.insert(MAP, map);
    }
    Ok(mended)
}

/// `map.toml` without the finding, where that is certain.
fn cure(map: &str, finding: &Finding, about: &mut Option<String>, mended: &mut Mended) -> Option<String> {
    let data = |name: &str| finding.get(name)?.as_str();
    let path = data("key")?;
    let key = Key::of(path);
    let removal = || Some((toml_text::remove(map, key)?, format!("removed `{path} = {}`", key.value(map)?)));
    let (edited, change) = match (data("fix")?, key.name) {
        ("move", "spawns") => {
            (toml_text::rename(map, key, "spawn_points")?, "renamed `spawns` to `spawn_points`".to_owned())
        }
        ("remove", "id" | "version") => removal()?,
        ("move-version", _) => {
            let removal = removal()?;
            let (text, home) = (about.as_mut()?, Key::of("mod.version"));
            if home.value(text).is_none() {
                let version = data("version")?;
                *text = toml_text::set(text, home, version)?;
                mended.files.insert(MOD, text.as_str());
                mended.record(MOD, format!("set the version to {}, from {MAP}", quote(version)));
            }
            removal
        }
        _ => return None,
    };
    mended.record(MAP, change);
    Some(edited)
}

fn respell_geometry(map: &str, source: &dyn Source, mended: &mut Mended) -> Option<String> {
    let key = Key::of("map.gltf");
    let value = key.value(map)?;
    let typed = value.as_str()?;
    let bare = typed.trim_start_matches("./");
    let wanted = bare.to_lowercase();
    let alike: Vec<&String> = source.names().iter().filter(|name| name.to_lowercase() == wanted).collect();
    let found = match alike[..] {
        _ if source.contains(bare) => bare,
        [only] => only,
        _ => return None,
    };
    let edited = toml_text::set(map, key, found).filter(|_| found != typed)?;
    mended.record(MAP, format!("changed {} to {}", quote(typed), quote(found)));
    Some(edited)
}
