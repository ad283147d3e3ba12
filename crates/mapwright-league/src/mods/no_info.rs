//! Why a `.fantome` has no description at its top.

use mapwright_diagnostic::{Finding, Place, quote};
use mapwright_source::Source;

use super::find::Found;
use super::{ModForm, description};
use crate::codes;

pub(super) fn finding(source: &dyn Source, found: &Found<'_>) -> Finding {
    let is_like = |name: &&String| crate::kind::base_name(name).to_ascii_lowercase().starts_with("info.json");
    let (place, cause, help) = if found.form == ModForm::Project {
        let place = found.description.unwrap_or("META/info.json");
        (
            place,
            ": this is a zipped project".to_owned(),
            "unzip it, and run `mapwright pack` on the folder".to_owned(),
        )
    } else if !found.top.is_empty() {
        let folder = quote(&found.top);
        let help = format!("open {folder}, select the folders META and WAD in it, and zip those");
        (
            found.description.unwrap_or("META/info.json"),
            format!(": the whole mod lies in the folder {folder}"),
            help,
        )
    } else if let Some(like) = source.names().iter().find(is_like) {
        (like.as_str(), String::new(), format!("rename {} to \"META/info.json\"", quote(like)))
    } else {
        ("META/info.json", String::new(), format!("add that file, with {}", description::INFO_KEYS))
    };
    let message = format!("there is no META/info.json at the top, so mod managers refuse the mod{cause}");
    Finding::new(&codes::MOD_INFO_MISSING, Place::file(place), message).with_help(help)
}
