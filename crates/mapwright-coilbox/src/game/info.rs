//! What `modinfo.lua` says of a game.

use std::cmp::Ordering;
use std::ops::Range;

use mapwright_core::{LimitError, is_utf16};
use mapwright_diagnostic::{Edit, Finding, Fix, Place, Report, Text, quote};
use mapwright_manifest::coilbox::{self as manifest, same_game_family, trim};
use serde::Serialize;

use super::lua::{self, Fault, Kind, Table, Value};
use super::{Error, Limits, codes};
use crate::BYTE_ORDER_MARK;

const PLAYABLE: i32 = 1;
const SAVE_AS_UTF8: &str = "save it as UTF-8 without a byte order mark";

/// The keys of `modinfo.lua` that concern maps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ModInfo {
    /// The full name, which has the version in it. `pinnedName` and `depend` hold such names.
    pub name: String,
    /// What a map's `game.shortname` is compared with. The full name stands in for a missing one.
    pub shortname: String,
    /// Free text, and empty when there is none.
    pub version: String,
    /// 1 for a playable game, the only kind that is searched for maps.
    pub modtype: i32,
    /// The full names of the archives that it builds on, as written.
    pub depend: Vec<String>,
}

impl ModInfo {
    /// Whether Coilbox offers it as a game.
    pub fn is_playable(&self) -> bool {
        self.modtype == PLAYABLE
    }

    /// Whether a map whose manifest names `game` is offered for this game.
    pub fn plays(&self, game: &manifest::Game) -> bool {
        let is_pinned = |pinned: &String| same_game_family(pinned, &self.name);
        self.is_playable()
            && self.is_called(&game.shortname)
            && game.pinned_name.as_ref().is_none_or(is_pinned)
    }

    pub(super) fn is_called(&self, shortname: &str) -> bool {
        trim(shortname).to_lowercase() == trim(&self.shortname).to_lowercase()
    }

    /// Reads the file of that name. Without a value, `report` has an error.
    pub(super) fn parse(
        file: &str,
        bytes: &[u8],
        shortname: Option<&str>,
        limits: &Limits,
        report: &mut Report,
    ) -> Result<Option<Self>, Error> {
        // Lua takes no zero byte, and a sign before the first one would read as the start of code.
        if is_utf16(bytes) || bytes.iter().take(2).any(|&byte| byte == 0) {
            let message = "the file is saved as UTF-16, which Lua cannot read";
            let finding = Finding::new(&codes::MODINFO_SYNTAX, Place::file(file), message);
            report.findings.push(finding.with_help(SAVE_AS_UTF8));
            return Ok(None);
        }
        let mut reader = Reader { file, bytes, report, computed: Vec::new() };
        let start = reader.start();
        let info = match lua::returned_table(bytes, start, limits.max_depth) {
            Ok(table) => reader.info(&table, shortname)?,
            Err(Fault::Syntax(span, what)) => reader.not_lua(span, what, None),
            Err(Fault::Missing(span, what, offset, text)) => {
                let title = format!("add {}", quote(text.trim_end()));
                reader.not_lua(span, what, Some(Fix::suggested(title, [Edit::insert(file, offset, text)])))
            }
            Err(Fault::Computed(span)) => {
                let name = shortname.ok_or_else(|| Error::Computed(reader.place(span)))?.to_owned();
                reader.computed = vec!["name", "version", "modtype", "depend"];
                let (version, depend) = Default::default();
                Some(Self { shortname: name.clone(), name, version, modtype: PLAYABLE, depend })
            }
            Err(Fault::TooDeep) => {
                let limit = LimitError::new(limits.max_depth as u64, "nested tables").named("max_depth");
                return Err(limit.in_file(file).into());
            }
        };
        if !reader.computed.is_empty() {
            let keys = mapwright_diagnostic::list(&reader.computed);
            report.unchecked.push(format!("{file} is never run, so what it computes is unknown: {keys}"));
        }
        Ok(info)
    }
}

struct Reader<'a> {
    file: &'a str,
    bytes: &'a [u8],
    report: &'a mut Report,
    /// The keys that only running the file would give.
    computed: Vec<&'static str>,
}

impl Reader<'_> {
    fn place(&self, span: Range<usize>) -> Place {
        let in_text = |offset: usize| String::from_utf8_lossy(&self.bytes[..offset]).len();
        Text::new(self.file, String::from_utf8_lossy(self.bytes))
            .place(in_text(span.start)..in_text(span.end))
    }

    /// Where the program starts.
    fn start(&mut self) -> usize {
        if !self.bytes.starts_with(BYTE_ORDER_MARK) {
            return 0;
        }
        let message = "the file starts with a byte order mark, which Lua 5.1 does not expect";
        let finding = Finding::new(&codes::MODINFO_BYTE_ORDER_MARK, Place::offset(self.file, 0), message);
        let fix =
            Fix::certain("remove the byte order mark", [Edit::delete(self.file, 0..BYTE_ORDER_MARK.len())]);
        self.report.findings.push(finding.with_help(SAVE_AS_UTF8).with_fix(fix));
        BYTE_ORDER_MARK.len()
    }

    fn not_lua(&mut self, span: Range<usize>, what: &str, fix: Option<Fix>) -> Option<ModInfo> {
        let finding = Finding::new(&codes::MODINFO_SYNTAX, self.place(span), what);
        let help = "write it as return { name = \"My Game\", shortname = \"MG\", modtype = 1 }";
        self.report.findings.push(finding.with_help(help).with_fixes(fix));
        None
    }

    fn info(&mut self, table: &Table, given: Option<&str>) -> Result<Option<ModInfo>, Error> {
        let [name, version, written, modtype] =
            ["name", "version", "shortname", "modtype"].map(|key| table.get(key));
        let has_name = is_computed(&name) || name.and_then(text).is_some_and(|name| !name.is_empty());
        let number = modtype.and_then(text).and_then(|text| text.trim().parse::<f64>().ok());
        let has_modtype = is_computed(&modtype) || number.is_some();
        if !has_name {
            self.report.findings.push(self.unusable("name", name, "\"My Game\""));
        }
        if !has_modtype {
            let fix = self.make_playable(table);
            self.report.findings.push(self.unusable("modtype", modtype, "1").with_fix(fix));
        }
        if !(has_name && has_modtype) {
            return Ok(None);
        }

        let behind_shortname = if written.is_some() { vec![written] } else { vec![name, version] };
        let shortname = match behind_shortname.into_iter().find(is_computed).flatten() {
            Some(value) => {
                Some(given.ok_or_else(|| Error::Computed(self.place(value.span.clone())))?.to_owned())
            }
            None => written.and_then(text),
        };
        let keys = [("name", name), ("version", version), ("modtype", modtype)];
        self.computed.extend(keys.iter().filter(|(_, value)| is_computed(value)).map(|(key, _)| *key));

        let version = version.and_then(text).unwrap_or_default();
        let name = full_name(name.and_then(text).or(shortname.clone()).unwrap_or_default(), &version);
        let shortname = trim(shortname.as_ref().unwrap_or(&name)).to_owned();
        let modtype = number.map_or(PLAYABLE, |number| number as i32);
        Ok(Some(ModInfo { name, shortname, version, modtype, depend: self.depend(table) }))
    }

    fn unusable(&self, key: &'static str, value: Option<&Value>, example: &str) -> Finding {
        let (place, message) = match value {
            Some(value) => (self.place(value.span.clone()), format!("the engine cannot use this as a {key}")),
            None => (
                Place::file(self.file),
                format!("the table has no {key}, so the engine does not list the game"),
            ),
        };
        let finding = Finding::new(&codes::MODINFO_FIELD, place, message).with_data("key", key);
        finding.with_help(format!("write {key} = {example}"))
    }

    /// Only a guess, since the archive may be a dependency.
    fn make_playable(&self, table: &Table) -> Fix {
        match table.written("modtype") {
            Some(value) => {
                Fix::suggested("change the modtype to 1", [Edit::replace(self.file, value.span.clone(), "1")])
            }
            None => {
                // What parts the brace from the first field parts the new field from it too.
                let gap = self.bytes[table.start..].iter().take_while(|byte| byte.is_ascii_whitespace());
                let gap: String = gap.copied().map(char::from).collect();
                let edit = Edit::insert(self.file, table.start, format!("{gap}modtype = 1,"));
                Fix::suggested("add modtype = 1", [edit])
            }
        }
    }

    fn depend(&mut self, table: &Table) -> Vec<String> {
        let entries: Vec<Option<&Value>> = match table.get("depend") {
            Some(Value { kind: Kind::Table(list), .. }) => list.sequence().map(Some).collect(),
            other => other.filter(|value| is_computed(&Some(value))).into_iter().map(Some).collect(),
        };
        if entries.iter().any(is_computed) {
            self.computed.push("depend");
        }
        entries.into_iter().flatten().filter_map(text).collect()
    }
}

fn is_computed(value: &Option<&Value>) -> bool {
    matches!(value, Some(Value { kind: Kind::Computed, .. }))
}

/// Lua takes a number wherever it wants text.
fn text(value: &Value) -> Option<String> {
    match &value.kind {
        Kind::Text(text) => Some(text.clone()),
        Kind::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

fn full_name(name: String, version: &str) -> String {
    if name.contains(version) { name } else { format!("{name} {version}") }
}

/// Compares two `version` texts as Coilbox does. The newer is the greater.
///
/// This is not a total order, so do not sort by it: `1.02.5` ties with both `1.2.1` and `1.2.9`.
///
/// ```
/// use mapwright_coilbox::game::compare_versions;
///
/// assert!(compare_versions("v1.10", "v1.9").is_gt());
/// assert!(compare_versions("1.0-rc1", "1.0").is_gt());
/// ```
pub fn compare_versions(mut a: &str, mut b: &str) -> Ordering {
    while !(a.is_empty() && b.is_empty()) {
        let (left, right) = (take_run(&mut a), take_run(&mut b));
        match (magnitude(left), magnitude(right)) {
            _ if left == right => {}
            (Some(left), Some(right)) => return left.cmp(&right),
            _ => return left.encode_utf16().cmp(right.encode_utf16()),
        }
    }
    Ordering::Equal
}

/// Cuts the first run of digits, or of other characters, off `text`.
fn take_run<'a>(text: &mut &'a str) -> &'a str {
    let of_digits = text.starts_with(|first: char| first.is_ascii_digit());
    let end = text.find(|letter: char| letter.is_ascii_digit() != of_digits).unwrap_or(text.len());
    let run;
    (run, *text) = text.split_at(end);
    run
}

/// What a run of digits of any length sorts by.
fn magnitude(run: &str) -> Option<(usize, &str)> {
    let digits = run.trim_start_matches('0');
    run.starts_with(|first: char| first.is_ascii_digit()).then_some((digits.len(), digits))
}
