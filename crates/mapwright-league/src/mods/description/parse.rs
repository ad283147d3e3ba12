//! Reads a description as mod managers do, and says where they would stop.

use std::collections::HashSet;
use std::ops::Range;

use mapwright_container::ModName;
use mapwright_diagnostic::{Checked, Edit, Finding, Fix, Group, Place, Severity, Text, closest, quote};
use mapwright_source::Source;
use serde::de::DeserializeOwned;

use super::config::Config;
use super::info::Info;
use super::{CONFIG_KEYS, Description, INFO_KEYS};
use crate::kind::strip_suffix;
use crate::{Error, ModForm, codes};

/// serde's errors repeat a misplaced string at several times its size, so a description is kept small.
const MAX_BYTES: u64 = 1 << 20;
const MARK: &str = "\u{feff}";

/// What is wrong, and where in the text.
type Fault = (String, Range<usize>);

impl Description {
    pub(in crate::mods) fn read(
        source: &dyn Source,
        name: &str,
        form: ModForm,
    ) -> Result<Checked<Self>, Error> {
        Ok(Self::parse(name, &source.read(name, MAX_BYTES)?, form))
    }

    /// Reads the description of a mod of that form. It is TOML if `name` ends in `.toml`.
    pub fn parse(name: &str, file: &[u8], form: ModForm) -> Checked<Self> {
        let refused = |place, message: &str, help: &str| {
            Checked::refused(Finding::new(&codes::MOD_DESCRIPTION, place, message).with_help(help))
        };
        if mapwright_core::is_utf16(file) {
            return refused(Place::file(name), "the description is saved as UTF-16", "save it as UTF-8");
        }
        let whole = match str::from_utf8(file) {
            Ok(whole) => whole,
            Err(error) => {
                let (text, at) = (Text::new(name, String::from_utf8_lossy(file)), error.valid_up_to());
                return refused(
                    text.place(at..at + 1),
                    "the description is not saved as UTF-8",
                    "save it as UTF-8",
                );
            }
        };
        let (text, body) = (Text::new(name, whole), whole.trim_start_matches(MARK));
        let (mark, is_toml) = (whole.len() - body.len(), strip_suffix(name, ".toml").is_some());
        let parsed = match form {
            ModForm::Fantome => json::<Info>(body).map(Config::from),
            ModForm::Project if is_toml => toml::from_str(body)
                .map_err(|error| (error.message().trim_end().to_owned(), error.span().unwrap_or_default())),
            ModForm::Project => json(body),
        };
        let mut config = match parsed {
            Ok(config) => config,
            Err((reason, bytes)) => {
                let place = text.place(mark + bytes.start..mark + bytes.end);
                let keys = if form == ModForm::Fantome { INFO_KEYS } else { CONFIG_KEYS };
                let (reason, help) = explain(&reason, body, bytes.start, keys);
                return refused(place, &format!("mod managers refuse the description: {reason}"), &help);
            }
        };
        config.sort_extra();
        let mut findings = Vec::new();
        if form == ModForm::Project {
            findings.extend((mark > 0 && !is_toml).then(|| byte_order_mark(&text, mark)));
            findings.extend(layer_faults(&config, &text));
        }
        Checked { value: Some(Self { file: name.to_owned(), config }), findings }
    }
}

fn json<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    serde_json::from_str(text).map_err(|error| {
        let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let at = (lines.map(str::len).sum::<usize>() + error.column()).saturating_sub(1);
        let reason = error.to_string();
        (reason.rsplit_once(" at line ").map_or(&*reason, |(reason, _)| reason).to_owned(), at..at + 1)
    })
}

/// The parser's reason in a modder's words, and the help.
fn explain(reason: &str, body: &str, at: usize, keys: &str) -> (String, String) {
    let rest = body.get(body.floor_char_boundary(at)..).unwrap_or_default();
    if body.trim().is_empty() {
        return ("it is empty".to_owned(), format!("give it {keys}"));
    }
    if let Some(key) = reason.strip_prefix("missing field ").map(|key| key.trim_matches('`')) {
        let words = || body.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| *word != key);
        let help = match words()
            .find(|word| word.eq_ignore_ascii_case(key))
            .or_else(|| closest(key, words().take(1000)))
        {
            Some(like) => format!("add it, or correct {}; keys are case-sensitive", quote(like)),
            None => "add it".to_owned(),
        };
        return (format!("the key {} is missing", quote(key)), help);
    }
    let help = match reason {
        "trailing comma" => "remove the comma before this bracket".to_owned(),
        "invalid escape" => r"write a backslash as \\".to_owned(),
        _ if reason.starts_with("control character") => {
            r"close the string, or write a line break as \n and a tab as \t".to_owned()
        }
        _ if rest.starts_with(['“', '”', '„', '‘', '’', '\'']) => {
            "use plain double quotes".to_owned()
        }
        _ if rest.starts_with("//") || rest.starts_with("/*") => "remove the comment".to_owned(),
        _ if rest.starts_with("```") || body.starts_with("```") => "remove the lines with ```".to_owned(),
        _ if rest.starts_with('\u{a0}') => "replace the no-break space with a plain one".to_owned(),
        _ if reason.ends_with("expected i32") => "write digits only, without quotes or a point".to_owned(),
        _ if reason.ends_with("expected a string") => {
            "write text in double quotes; it may be empty".to_owned()
        }
        _ if reason.ends_with("expected a sequence") => "put the values between [ and ]".to_owned(),
        _ if reason.starts_with("expected `,`") => "add a comma or a closing bracket before this".to_owned(),
        _ if reason == "expected value" => "write a number, or text in double quotes".to_owned(),
        _ => "correct the file at this place".to_owned(),
    };
    let reason = reason.replace("expected i32", "expected a whole number").replace("a sequence", "a list");
    let reason = reason
        .replace("EOF while parsing", "it ends inside")
        .replace("duplicate field", "it repeats the key");
    (reason[..reason.floor_char_boundary(200)].to_owned(), help)
}

fn byte_order_mark(text: &Text<'_>, len: usize) -> Finding {
    let message = "the description starts with a byte order mark, which LeagueToolkit's tools refuse";
    Finding::new(&codes::MOD_DESCRIPTION, text.place(0..len), message)
        .with_severity(Severity::Warning)
        .with_help("save it as UTF-8 without one")
        .with_fix(Fix::certain("remove the byte order mark", [Edit::delete(text.file(), 0..len)]))
}

/// The layers over which a project cannot be packed.
fn layer_faults(config: &Config, text: &Text<'_>) -> Option<Finding> {
    /// Each place takes a search of the text.
    const MAX_CASES: usize = 100;
    let mut seen = HashSet::new();
    let faults = config.layers.iter().filter_map(|layer| {
        let (problem, help) = if !seen.insert(layer.name.to_ascii_lowercase()) {
            ("is declared twice", "remove one, or rename it")
        } else if !ModName::is_layer(&layer.name) {
            (
                "has a name that no package can hold",
                "use only ASCII letters, digits, - and _, here and for its folder",
            )
        } else if layer.name.eq_ignore_ascii_case(ModName::BASE) && layer.priority != 0 {
            ("must have the priority 0", "set it to 0, and give the other layers higher ones")
        } else {
            return None;
        };
        Some((&layer.name, problem, help))
    });
    let tell = |(name, problem, help): (&String, &str, &str)| {
        let spelled = format!("\"{name}\"");
        let at = text.as_str().rfind(&spelled);
        let place = at.map_or_else(|| Place::file(text.file()), |at| text.place(at..at + spelled.len()));
        Finding::new(&codes::MOD_DESCRIPTION, place, format!("the layer {} {problem}", quote(name)))
            .with_help(help)
    };
    Group::of(faults.take(MAX_CASES), tell).finish("layer")
}
