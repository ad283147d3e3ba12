//! The records of a PTCH file.

use std::borrow::Cow;

use mapwright_container::NameHash;
use mapwright_container::prop::Kind;

use super::fault::Fault;
use super::parser::{Parser, Step};
use super::values::ENTRY_FORM;
use crate::codes::TEXT_HEADER;

const RECORD_FORM: &str = "a record is written `object = patch { path: string = \"…\", value: type = … }`";
const PATCH: NameHash = NameHash::of("patch");
const PATH: NameHash = NameHash::of("path");
const VALUE: NameHash = NameHash::of("value");

impl<'t> Parser<'t> {
    /// Reads one entry of `patches`.
    pub(super) fn record(&mut self) -> Step {
        let object = self.name_hash("an object's path")?;
        self.mark(b'=', ENTRY_FORM)?;
        let (start, errors) = (self.at, self.errors);
        let class = self.id("`patch`", RECORD_FORM)?;
        let class_at = start..self.at;
        if class != PATCH {
            return Err(self.fail(Fault::new(
                &TEXT_HEADER,
                class_at,
                "the class of a record is `patch`",
                RECORD_FORM,
            )));
        }
        // The bin has the path before the value, and the text may not, so the value is read afterwards.
        let (mut path, mut value) = (None, None);
        self.blanks();
        self.block(RECORD_FORM, |parser| {
            let start = parser.at;
            let name = parser.id("`path` or `value`", RECORD_FORM)?;
            let name_at = start..parser.at;
            match (name, parser.declaration()?.0) {
                (PATH, ty) if path.is_none() && ty.kind == Kind::String => {
                    path = Some(parser.stored_string()?)
                }
                (VALUE, ty) if value.is_none() => {
                    let start = parser.at;
                    parser.skip_item(true);
                    value = Some((ty, parser.hashers, start..parser.at));
                }
                _ => {
                    let message = "a record holds only one `path`, which is a string, and one `value`";
                    return Err(parser.fail(Fault::new(&TEXT_HEADER, name_at, message, RECORD_FORM)));
                }
            }
            Ok(())
        })?;
        if (path.is_none() || value.is_none()) && errors == self.errors {
            self.tell(Fault::new(
                &TEXT_HEADER,
                class_at,
                "this record lacks its `path` or its `value`",
                RECORD_FORM,
            ));
        }
        let Some((ty, hashers, written)) = value else { return Ok(()) };
        self.hashers = hashers;
        let (end, marks) = (std::mem::replace(&mut self.at, written.start), self.marks.take());
        self.writer.begin_record(object, path.unwrap_or(Cow::Borrowed("")).as_ref().into(), ty);
        if self.value(ty, true).is_ok() {
            self.blanks();
            if self.at < written.end && self.peek() != Some(b'#') {
                self.expected("a comma or a new line", RECORD_FORM);
            }
        }
        self.writer.end();
        (self.at, self.marks) = (end, marks);
        Ok(())
    }
}
