//! A game's `coilbox/maps/index.json` and a distribution's `profile.json`.

use mapwright_diagnostic::{Checked, Finding, Text};
use serde::Serialize;

use super::extra::WithExtra;
use super::json::{Input, Path, encoding, syntax, tidy};
use super::{Error, Extra, Limits, codes};

const SWITCH: &str = "onlyOwnMaps";

/// What a game's `coilbox/maps/index.json` or a distribution's `profile.json` says about maps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Settings {
    /// Whether generated maps are to be hidden where there is a hand-made one to play.
    pub only_own_maps: bool,
    /// What else the file holds. Written by [`Settings::to_json`] alone.
    #[serde(skip)]
    pub extra: Extra,
}

impl Settings {
    /// Reads either file. There is always a value: what cannot be used reads as off, and gives one
    /// [`SETTINGS_IGNORED`](codes::SETTINGS_IGNORED) as the first finding.
    pub fn parse(file: &str, bytes: &[u8], limits: &Limits) -> Result<Checked<Self>, Error> {
        limits.admit(file, bytes)?;
        let text = Text::new(file, encoding::lossy(bytes));
        let input = Input::lossy(&text, bytes, limits);
        let mut extra = Extra::default();
        let only_own_maps = match encoding::utf16(&codes::SETTINGS_IGNORED, file, bytes) {
            Some(finding) => ignore(&input, finding),
            None => switch(&input, &mut extra),
        };
        input.finish(Some(Self { only_own_maps, extra }))
    }

    /// The text of a file with these settings.
    pub fn to_json(&self) -> String {
        tidy(&WithExtra(self, &self.extra))
    }
}

fn switch(input: &Input<'_>, extra: &mut Extra) -> bool {
    let root = match syntax::root_object(input) {
        Ok(root) => root,
        Err(malformed) => return ignore(input, malformed.finding(&codes::SETTINGS_IGNORED, input)),
    };
    root.warn_of_mistyped_keys(&Path::Root, &[SWITCH], |key| key, |_, _| None);
    root.unknown(&[SWITCH]).for_each(|(key, value)| extra.keep("", key, value.as_json()));
    let Some(node) = root.get(SWITCH) else { return false };
    node.boolean().unwrap_or_else(|| {
        let message = format!("the switch must be true or false, but is {}", node.describe());
        let help = "write \"onlyOwnMaps\": true, with no quotes around true";
        let unquoted = node.unquote().filter(|(inside, _)| inside.boolean().is_some());
        let fix = unquoted.and_then(|(_, patch)| input.fix(patch.certain()));
        ignore(
            input,
            Finding::new(&codes::SETTINGS_IGNORED, node.place(), message).with_help(help).with_fixes(fix),
        )
    })
}

/// Reports why the switch is off.
fn ignore(input: &Input<'_>, mut finding: Finding) -> bool {
    finding.message.push_str(", so onlyOwnMaps is off");
    input.error(finding);
    false
}
