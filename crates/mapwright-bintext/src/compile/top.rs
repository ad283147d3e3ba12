//! The top fields of a text.

use std::ops::Range;

use mapwright_container::prop::{Kind, Type};
use mapwright_diagnostic::closest;

use super::fault::{Fault, Trust, shown};
use super::parser::{Parser, Step};
use super::types::FIELD_FORM;
use crate::codes::TEXT_HEADER;

const OBJECTS: Type = Type::map(Kind::Hash, Kind::Embed);
const FIELDS: [(&str, Type); 6] = [
    ("type", Type::holding(Kind::String, Kind::None)),
    ("version", Type::holding(Kind::U32, Kind::None)),
    ("linked", Type::holding(Kind::List, Kind::String)),
    ("entries", OBJECTS),
    ("patches", OBJECTS),
    ("deleted", Type::holding(Kind::List, Kind::Hash)),
];

/// What the rest of compiling needs of the top fields.
pub(super) struct Top {
    pub(super) version: u32,
    /// The word `entries`, or else the first field's name.
    pub(super) entries: Range<usize>,
}

#[derive(Default)]
struct Seen {
    /// Each field's name and its place.
    names: Vec<(&'static str, Range<usize>)>,
    /// The fields that have an item.
    filled: Vec<&'static str>,
    is_patch: Option<(bool, Range<usize>)>,
    version: Option<(u32, Range<usize>)>,
}

impl Seen {
    fn place(&self, name: &str) -> Option<Range<usize>> {
        self.names.iter().find(|(own, _)| *own == name).map(|(_, at)| at.clone())
    }
}

impl Parser<'_> {
    /// Reads the whole text.
    pub(super) fn file(&mut self) -> Top {
        let mut seen = Seen::default();
        self.line_ends();
        let start = self.at;
        if self.peek() == Some(b'{') {
            let help = "if it is JSON, it cannot be compiled: print the bin with `mapwright dump FILE --format text`";
            self.expected("`type: string = \"PROP\"`", help);
            self.is_halted = true;
        }
        while !self.is_halted && self.peek().is_some() {
            let read = self.top_field(&mut seen);
            self.after_item(read);
        }
        self.check_top(&seen, start);
        let first = seen.names.first().map_or(0..0, |(_, at)| at.clone());
        Top {
            version: seen.version.as_ref().map_or(3, |(version, _)| *version),
            entries: seen.place("entries").unwrap_or(first),
        }
    }

    fn top_field(&mut self, seen: &mut Seen) -> Step {
        let word = self.word();
        if word.is_empty() {
            let failed = self.expected(
                "a top field, such as `entries`,",
                "objects belong between the braces of `entries`",
            );
            self.eat(b'}');
            return Err(failed);
        }
        let at = self.behind(word);
        let (name, wanted) = self.top_name(word, seen)?;
        if let Some(first) = seen.place(name) {
            let fault = Fault::new(
                &TEXT_HEADER,
                at.clone(),
                format!("`{name}` is given twice"),
                "a bin has one: join the two, or remove one",
            );
            self.tell(fault.related(first, "the first"));
        } else {
            seen.names.push((name, at));
        }
        let (ty, type_at) = self.declaration()?;
        if ty != wanted {
            let message = format!("`{name}` has the type `{wanted}`, not `{ty}`");
            let fault = Fault::new(&TEXT_HEADER, type_at, message, format!("write `{name}: {wanted}`"));
            self.tell(fault.meant(Trust::Certain, &wanted.to_string()));
        }
        match name {
            "type" => self.file_type(seen),
            "version" => self.version(seen),
            _ => self.top_items(name, seen),
        }
    }

    fn top_name(&mut self, word: &str, seen: &Seen) -> Step<(&'static str, Type)> {
        let field = |name: &str| FIELDS.into_iter().find(|(own, _)| *own == name);
        if let Some(field) = field(word) {
            return Ok(field);
        }
        let at = self.behind(word);
        if !self.rest().trim_start_matches([' ', '\t']).starts_with([':', '=']) || word.starts_with("0x") {
            self.at = at.start;
            return Err(self.expected("a top field, such as `entries`,", FIELD_FORM));
        }
        let fault = |help| Fault::new(&TEXT_HEADER, at, format!("{} is not a top field", shown(word)), help);
        let unseen = FIELDS.map(|(name, _)| name).into_iter().filter(|name| seen.place(name).is_none());
        let Some((name, ty)) = closest(word, unseen).and_then(field) else {
            let help = "those are `type`, `version`, `linked`, `entries`, `patches` and `deleted`; other fields belong in an object";
            return Err(self.fail(fault(help.to_owned())));
        };
        let trust = if name.eq_ignore_ascii_case(word) { Trust::Certain } else { Trust::Guess };
        self.tell(fault(format!("did you mean `{name}`?")).meant(trust, name));
        Ok((name, ty))
    }

    fn file_type(&mut self, seen: &mut Seen) -> Step {
        let start = self.at;
        let text = self.string()?;
        let meant = closest(&text, ["PROP", "PTCH"]);
        if meant != Some(&text) {
            let message = format!("{} is no type of bin", shown(&text));
            let fault =
                Fault::new(&TEXT_HEADER, start..self.at, message, "write \"PROP\", or \"PTCH\" for a patch");
            self.tell(
                meant
                    .into_iter()
                    .fold(fault, |fault, meant| fault.meant(Trust::Certain, &format!("\"{meant}\""))),
            );
        }
        seen.is_patch = meant.map(|meant| (meant == "PTCH", start..self.at));
        Ok(())
    }

    fn version(&mut self, seen: &mut Seen) -> Step {
        let (start, errors) = (self.at, self.errors);
        match self.integer(Kind::U32, true)? {
            version @ 1..=3 => seen.version = Some((version as u32, start..self.at)),
            version if errors == self.errors => {
                let help = "the versions are 1 to 3, and today's is 3";
                let fault =
                    Fault::new(&TEXT_HEADER, start..self.at, format!("there is no version {version}"), help);
                self.tell(fault.meant(Trust::Guess, "3"));
            }
            _ => {}
        }
        Ok(())
    }

    fn top_items(&mut self, name: &'static str, seen: &mut Seen) -> Step {
        let mut is_filled = false;
        let read = self.block("its items stand between braces", |parser| {
            is_filled = true;
            match name {
                "entries" => parser.object(),
                "patches" => parser.record(),
                "linked" => parser.stored_string().map(|path| parser.writer.link(path.as_ref().into())),
                _ => parser.name_hash("an object's path").map(|path| parser.writer.delete(path)),
            }
        });
        self.close_names(0);
        seen.filled.extend((is_filled && !seen.filled.contains(&name)).then_some(name));
        read
    }

    /// Tells of fields that are missing, or that the file's type or version has no room for.
    fn check_top(&mut self, seen: &Seen, start: usize) {
        if seen.names.is_empty() && self.errors == 0 {
            if self.text.contains('\r') && !self.text.contains('\n') && !self.text.trim().is_empty() {
                let message = "the lines end in CR alone, so the first comment runs to the end of the text";
                return self.tell(Fault::new(
                    &TEXT_HEADER,
                    0..0,
                    message,
                    "save it with LF or CRLF line ends",
                ));
            }
            let help = "a bin's text starts with `type: string = \"PROP\"` and `version: u32 = 3`";
            return self.tell(Fault::new(&TEXT_HEADER, 0..0, "the text is empty", help));
        }
        let needs_patch = ["patches", "deleted"].into_iter().find(|name| seen.filled.contains(name));
        let file_type =
            if needs_patch.is_some() { "type: string = \"PTCH\"" } else { "type: string = \"PROP\"" };
        for (name, line) in [("type", file_type), ("version", "version: u32 = 3")] {
            if seen.place(name).is_none() {
                let at = seen.names.first().map_or(start..start, |(_, at)| at.clone());
                let added = [line, super::braces::line_end(self.text)].concat();
                let fault = Fault::new(
                    &TEXT_HEADER,
                    at.clone(),
                    format!("the text has no `{name}`"),
                    format!("add `{line}`"),
                );
                self.tell(fault.fix(Trust::Guess, format!("add `{line}`"), [(at.start..at.start, added)]));
            }
        }
        let mut no_room = |name: &str, at: &Range<usize>, needed: &str, meant: &str| {
            let help = format!("change this to {meant}, or remove what `{name}` holds");
            let fault = Fault::new(&TEXT_HEADER, at.clone(), format!("`{name}` needs {needed}"), help);
            self.tell(
                fault.related(seen.place(name).unwrap_or_default(), "it is here").meant(Trust::Guess, meant),
            );
        };
        if let (Some(name), Some((false, at))) = (needs_patch, &seen.is_patch) {
            no_room(name, at, "the type \"PTCH\"", "\"PTCH\"");
        }
        let needs = [("patches", 3, "version 3"), ("linked", 2, "version 2 or 3")];
        if let Some((version, at)) = &seen.version
            && let Some((name, _, needed)) =
                needs.iter().find(|(name, least, _)| version < least && seen.filled.contains(name))
        {
            no_room(name, at, needed, "3");
        }
        if matches!(seen.is_patch, Some((true, _))) {
            self.writer.make_patch();
        }
    }
}
