//! The serialised form of findings, which scripts depend on.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{Edit, Finding, Fix, Place, Position, Related, Report, Severity, Value};

struct Fields<'a>(&'a [(&'static str, Value)]);

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bool(flag) => flag.serialize(serializer),
            Self::Whole(whole) => whole.serialize(serializer),
            Self::Number(number) => number.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::List(members) => members.serialize(serializer),
            Self::Object(fields) => Fields(fields).serialize(serializer),
        }
    }
}

impl Serialize for Severity {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl Serialize for Place {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("file", &self.file)?;
        match &self.position {
            Position::File => {}
            Position::Text(span) => {
                map.serialize_entry("line", &span.line)?;
                map.serialize_entry("column", &span.column)?;
            }
            Position::Pixel { x, y } => map.serialize_entry("pixel", &[x, y])?,
            Position::Offset(offset) => map.serialize_entry("offset", offset)?,
        }
        map.end()
    }
}

impl Serialize for Related {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("place", &self.place)?;
        map.serialize_entry("label", &self.label)?;
        if self.is_repeat {
            map.serialize_entry("repeat", &true)?;
        }
        if !self.data.is_empty() {
            map.serialize_entry("data", &Fields(&self.data))?;
        }
        map.end()
    }
}

impl Serialize for Edit {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("file", &self.file)?;
        map.serialize_entry("start", &self.bytes.start)?;
        map.serialize_entry("end", &self.bytes.end)?;
        map.serialize_entry("text", &self.text)?;
        map.end()
    }
}

impl Serialize for Fix {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("title", &self.title)?;
        map.serialize_entry("certain", &self.certain)?;
        map.serialize_entry("edits", &self.edits)?;
        map.end()
    }
}

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("severity", &self.severity)?;
        map.serialize_entry("code", self.code)?;
        map.serialize_entry("message", &self.message)?;
        map.serialize_entry("help", &self.help)?;
        map.serialize_entry("place", &self.place)?;
        map.serialize_entry("related", &self.related)?;
        if self.omitted > 0 {
            map.serialize_entry("omitted", &self.omitted)?;
        }
        map.serialize_entry("data", &Fields(&self.data))?;
        map.serialize_entry("fixes", &self.fixes)?;
        map.end()
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("id", &self.id)?;
        map.serialize_entry("ok", &self.is_ok())?;
        map.serialize_entry("diagnostics", &self.findings)?;
        map.serialize_entry("unchecked", &self.unchecked)?;
        map.end()
    }
}
