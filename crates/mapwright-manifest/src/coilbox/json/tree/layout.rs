//! How the author would have written something new, judged by what is around it.

use mapwright_core::json::string;

use super::{JsonNode, JsonTree};
use crate::coilbox::Json;
use crate::coilbox::json::edit::last_line;
use crate::coilbox::json::inline;

impl JsonTree<'_> {
    /// What stands between the entries of a list or object that has some.
    pub(super) fn separator(&mut self, parent: JsonNode) -> String {
        let last = self.open(parent).last;
        let gap = last.map_or("", |last| &self.slots[last.0].gap);
        match last_line(gap) {
            Some(line) if line.contains(',') => line.to_owned(),
            Some(line) => format!(",{line}"),
            None if gap.ends_with(',') || self.is_minified() => ",".to_owned(),
            None => ", ".to_owned(),
        }
    }

    /// What follows a new key. Spaces that line up values are not copied.
    pub(super) fn colon(&self, model: Option<JsonNode>) -> &'static str {
        match model.map(|model| &*self.slots[model.0].colon) {
            Some(":") => ":",
            Some(" : ") => " : ",
            None if self.is_minified() => ":",
            _ => ": ",
        }
    }

    /// What stands before and after the first entry of an empty list or object.
    pub(super) fn padding(&self, parent: JsonNode, entry: &Json) -> [String; 2] {
        let is_table = self.is_list(parent)
            && self.parent(parent) == Some(self.root())
            && matches!(entry, Json::List(_) | Json::Object(_));
        match self.top_key().and_then(|key| last_line(&self.slots[key.0].gap)).filter(|_| is_table) {
            Some(line) => [format!("{line}{}", line.trim_start_matches(['\r', '\n'])), line.to_owned()],
            None if self.is_object(parent) && !self.is_minified() => [" ", " "].map(String::from),
            None => Default::default(),
        }
    }

    pub(super) fn inline(&self, value: &Json) -> String {
        let minified = self.is_minified().then(|| serde_json::to_string(value).ok()).flatten();
        minified.unwrap_or_else(|| inline(value))
    }

    /// A new entry of a list, with the lines, spaces and order of keys of the entry `model`.
    pub(super) fn written_like(&mut self, model: JsonNode, value: &Json) -> String {
        let entries = self.entries(model);
        let (Some(&first), last) = (entries.first(), entries.last().copied()) else {
            return self.inline(value);
        };
        let (brackets, parts): (_, Vec<String>) = match value {
            Json::List(items) if self.is_list(model) && !items.is_empty() => {
                (['[', ']'], items.iter().map(|item| self.inline(item)).collect())
            }
            Json::Object(members) if self.is_object(model) && !members.is_empty() => {
                let mut members: Vec<_> = members.iter().collect();
                members.sort_by_cached_key(|(key, _)| {
                    entries.iter().position(|&entry| self.has_key(entry, key)).unwrap_or(usize::MAX)
                });
                let written = |(key, value): &(String, Json)| {
                    format!("{}{}{}", string(key), self.colon(last), self.inline(value))
                };
                (['{', '}'], members.into_iter().map(written).collect())
            }
            _ => return self.inline(value),
        };
        let pad = |gap: &str| last_line(gap).unwrap_or(if gap.is_empty() { "" } else { " " }).to_owned();
        let (lead, tail) = (pad(&self.slots[first.0].gap), pad(&self.open(model).tail));
        format!("{}{lead}{}{tail}{}", brackets[0], parts.join(&self.separator(model)), brackets[1])
    }

    fn top_key(&self) -> Option<JsonNode> {
        self.slots[0].entries.as_ref()?.first
    }

    fn is_minified(&self) -> bool {
        self.top_key().map(|key| &self.slots[key.0]).is_some_and(|key| key.gap.is_empty() && key.colon == ":")
    }
}
