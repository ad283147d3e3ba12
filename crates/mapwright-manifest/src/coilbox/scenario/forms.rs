//! Finds the document in a scenario file: bare, in an export, or in a share code.

use mapwright_diagnostic::{Checked, Finding, Text};

use super::wrong::Wrong;
use super::{Scenario, rebuild};
use crate::coilbox::json::syntax::{self, Malformed};
use crate::coilbox::json::{Input, Node, Object, Path, encoding};
use crate::coilbox::{Error, Json, Limits, codes, share_code, trim};

const EXPORT_AGAIN: &str = "export the scenario from Coilbox's scenario builder again";

pub(super) fn read(file: &str, bytes: &[u8], limits: &Limits) -> Result<Checked<Scenario>, Error> {
    if let Some(finding) = encoding::utf16(&codes::SCENARIO_INVALID, file, bytes) {
        return Ok(Checked::refused(finding));
    }
    let text = Text::new(file, encoding::lossy(bytes));
    let input = Input::lossy(&text, bytes, limits);
    let trimmed = trim(text.as_str());
    let outcome = match input.root() {
        Ok(root) => bare_or_export(root),
        // Only an export is trimmed of what JSON does not count as white space.
        Err(malformed) => match input.value_in(trimmed).and_then(Node::object) {
            Some(root) if looks_like_export(&root) => export(&root),
            _ => return shared(trimmed, malformed, &input, &text, limits),
        },
    };
    conclude(&input, outcome)
}

fn shared(
    code: &str,
    malformed: Malformed,
    input: &Input<'_>,
    text: &Text<'_>,
    limits: &Limits,
) -> Result<Checked<Scenario>, Error> {
    let problem = match share_code::unpack(code) {
        Ok(json) => {
            let text = Text::new(text.file(), json);
            let input = Input::unpacked(&text, limits);
            if let Ok(root) = syntax::root_object(&input) {
                return conclude(&input, export(&root));
            }
            "holds no JSON object"
        }
        Err(problem) => problem,
    };
    // `eyJ` is how the base64 of a JSON object starts.
    let malformed = if code.starts_with(share_code::PREFIX) || code.starts_with("eyJ") {
        let help = "copy the whole code again, on one line, or export the scenario as a file";
        Malformed { span: 0..0, problem: format!("holds a share code that {problem}"), help, patch: None }
    } else {
        malformed
    };
    Ok(Checked::refused(malformed.finding(&codes::SCENARIO_INVALID, input)))
}

fn conclude(input: &Input<'_>, outcome: Result<Scenario, Wrong>) -> Result<Checked<Scenario>, Error> {
    let scenario = outcome.map_err(|Wrong { span, problem, help, patch, .. }| {
        let place = input.place(span);
        let message = format!("{} is not a playable scenario: {problem}", place.file);
        input.retract_advice();
        input.fixable_error(
            Finding::new(&codes::SCENARIO_INVALID, place, message).with_help(help),
            patch.map(|patch| *patch),
        );
    });
    input.finish(scenario.ok())
}

fn looks_like_export(root: &Object<'_>) -> bool {
    ["format", "payload"].iter().any(|key| root.get(key).is_some())
}

fn bare_or_export(root: Node<'_>) -> Result<Scenario, Wrong> {
    let open = || {
        root.object().ok_or_else(|| Wrong {
            help: EXPORT_AGAIN.into(),
            ..Wrong::mismatch(root, &Path::Root, "an object")
        })
    };
    let object = open()?;
    if looks_like_export(&object) && object.get("setup").is_none() {
        return export(&object);
    }
    match rebuild::document(&object, &Path::Root) {
        Ok(members) => playable(members, &object, None),
        Err(_) if looks_like_export(&object) => {
            root.input.retract_advice();
            export(&open()?)
        }
        Err(wrong) => Err(wrong),
    }
}

fn export(root: &Object<'_>) -> Result<Scenario, Wrong> {
    let word = |word| move |node: Node<'_>| node.text().filter(|text| text == word).map(drop);
    let version = |newest| move |node: Node<'_>| node.number().filter(|&version| version <= newest).map(drop);
    envelope(root, &Path::Root, "format", "\"coilbox\"", word("coilbox"))?;
    envelope(root, &Path::Root, "container", "a number up to 1, the newest that can be read", version(1.0))?;
    envelope(root, &Path::Root, "kind", "\"scenario\"", word("scenario"))?;
    envelope(
        root,
        &Path::Root,
        "kindVersion",
        "a number up to 2, the newest that can be read",
        version(2.0),
    )?;
    let payload = envelope(root, &Path::Root, "payload", "an object", Node::object)?;
    let path = Path::Root.key("payload");
    let document = envelope(&payload, &path, "scenario", "an object", Node::object)?;
    let shortname = payload.get("game").and_then(|game| game.object()?.get("shortname"));
    playable(rebuild::document(&document, &path.key("scenario"))?, &document, shortname)
}

/// One key of what an export wraps around its document.
fn envelope<'a, T>(
    object: &Object<'a>,
    path: &Path<'_>,
    key: &'static str,
    wanted: &str,
    read: impl FnOnce(Node<'a>) -> Option<T>,
) -> Result<T, Wrong> {
    let wrong = |wrong| Wrong { help: EXPORT_AGAIN.into(), ..wrong };
    let node = object.get(key).ok_or_else(|| wrong(Wrong::missing(object, path, key, wanted)))?;
    read(node).ok_or_else(|| wrong(Wrong::mismatch(node, &path.key(key), wanted)))
}

fn playable(
    mut members: rebuild::Members,
    document: &Object<'_>,
    shortname: Option<Node<'_>>,
) -> Result<Scenario, Wrong> {
    members.retain(|(key, _)| key != "id" && key != "name");
    let input = document.node.input;
    let span = |key| input.locate(document.at("setup").span(), [key]).0;
    let shortname = shortname.and_then(|node| Some((trim(&node.text()?).to_owned(), node.span())));
    let scenario = Scenario {
        name: document.at("name").text().unwrap_or_default().into(),
        shortname: shortname
            .filter(|(name, _)| !name.is_empty())
            .map(|(name, span)| (name, input.place(span))),
        game_place: input.place(span("gameName")),
        content: Json::Object(members),
    };
    for (key, noun, value) in
        [("gameName", "game", scenario.game_name()), ("mapName", "map", scenario.map_name())]
    {
        if value.is_empty() {
            let problem = format!("it has no {noun} yet, as setup.{key} is empty");
            let help = "choose a game and a map in Coilbox's scenario builder, and export it again";
            return Err(Wrong { span: span(key), ..Wrong::new(document.node, problem, help) });
        }
    }
    Ok(scenario)
}
