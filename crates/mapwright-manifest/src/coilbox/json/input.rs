use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::ops::{ControlFlow, Range};

use mapwright_core::json::Raw;
use mapwright_diagnostic::{Checked, Code, Edit, Finding, Fix, Place, Suggester, Text};

use super::advice::{Advice, Note};
use super::encoding::Offsets;
use super::syntax::{self, Malformed};
use super::{Node, Patch};
use crate::LimitError;
use crate::coilbox::{Error, Limits};

/// Unknown keys whose likeness to known ones is remembered.
const REMEMBERED: usize = 1024;
/// Bytes of an error's data that count as one more error.
const ERROR_BYTES: usize = 512;

/// What a text is to its file.
enum Origin<'a> {
    Exact,
    /// The [`lossy`](super::encoding::lossy) text of these bytes.
    Lossy(&'a [u8], OnceCell<Offsets>),
    /// Unpacked from a share code, so its offsets, lines and columns would mean nothing to the author.
    Unpacked,
}

/// One reading of one text: the findings so far, and how much of the limits is spent.
///
/// Once a limit is passed every list and object reads as empty, so the rules run out by themselves and
/// need not pass an error along. [`Input::finish`] then gives that error in place of the findings.
pub(crate) struct Input<'a> {
    text: &'a Text<'a>,
    limits: &'a Limits,
    origin: Origin<'a>,
    values: Cell<usize>,
    error_weight: Cell<usize>,
    stopped: OnceCell<Error>,
    errors: RefCell<Vec<Finding>>,
    advice: RefCell<Advice>,
    suggester: RefCell<Suggester>,
    likenesses: RefCell<HashMap<(usize, String), Option<&'static str>>>,
}

impl<'a> Input<'a> {
    pub(crate) fn new(text: &'a Text<'a>, limits: &'a Limits) -> Self {
        Self {
            text,
            limits,
            origin: Origin::Exact,
            values: Cell::new(0),
            error_weight: Cell::new(0),
            stopped: OnceCell::new(),
            errors: RefCell::default(),
            advice: RefCell::default(),
            suggester: RefCell::default(),
            likenesses: RefCell::default(),
        }
    }

    pub(crate) fn lossy(text: &'a Text<'a>, bytes: &'a [u8], limits: &'a Limits) -> Self {
        Self { origin: Origin::Lossy(bytes, OnceCell::new()), ..Self::new(text, limits) }
    }

    pub(crate) fn unpacked(text: &'a Text<'a>, limits: &'a Limits) -> Self {
        Self { origin: Origin::Unpacked, ..Self::new(text, limits) }
    }

    pub(crate) fn text(&self) -> &'a str {
        self.text.as_str()
    }

    /// The one value that the whole text holds.
    pub(crate) fn root(&self) -> Result<Node<'_>, Malformed> {
        let raw = Raw::parse(self.text()).map_err(|error| syntax::explain(self.text(), &error))?;
        Ok(Node::new(raw, self))
    }

    /// The one value in a part of the text.
    pub(crate) fn value_in<'s>(&'s self, part: &'s str) -> Option<Node<'s>> {
        Raw::parse(part).ok().map(|raw| Node::new(raw, self))
    }

    /// The value at a span of this text, whose syntax is not checked until it is opened.
    pub(crate) fn node_at(&self, span: Range<usize>) -> Node<'_> {
        Node::new(Raw::unchecked(&self.text()[span]), self)
    }

    /// Follows `keys` from the value at a span that [`Node::span`] gave for this same text. Gives the span
    /// of the last value reached, and whether every key was there.
    pub(crate) fn locate<'k>(
        &self,
        from: Range<usize>,
        keys: impl IntoIterator<Item = &'k str>,
    ) -> (Range<usize>, bool) {
        let mut node = self.node_at(from);
        for key in keys {
            match node.member(key) {
                Some(member) => node = member.value,
                None => return (node.span(), false),
            }
        }
        (node.span(), true)
    }

    /// The bytes that a slice of the text takes up in it.
    pub(crate) fn span_of(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_str().as_ptr().addr();
        start..start + part.len()
    }

    pub(crate) fn place(&self, span: Range<usize>) -> Place {
        match self.origin {
            Origin::Unpacked => Place::file(self.text.file()),
            _ => self.text.place(span),
        }
    }

    /// The patch as edits of the file as it is stored.
    pub(crate) fn fix(&self, Patch { title, is_certain, splices, .. }: Patch) -> Option<Fix> {
        let offsets = match &self.origin {
            Origin::Exact => None,
            // Text that is copied would have lost its bytes that are not UTF-8.
            Origin::Lossy(..)
                if splices.iter().any(|(_, text)| text.contains(char::REPLACEMENT_CHARACTER)) =>
            {
                return None;
            }
            Origin::Lossy(bytes, offsets) => Some(offsets.get_or_init(|| Offsets::new(bytes))),
            Origin::Unpacked => return None,
        };
        let stored = |offset| offsets.map_or(offset, |offsets| offsets.in_file(offset));
        let edits = splices.into_iter().map(|(bytes, text)| {
            Edit::replace(self.text.file(), stored(bytes.start)..stored(bytes.end), text)
        });
        Some(if is_certain { Fix::certain(title, edits) } else { Fix::suggested(title, edits) })
    }

    /// Raises an error that each of the patches would resolve.
    pub(crate) fn fixable_error(&self, finding: Finding, patches: impl IntoIterator<Item = Patch>) {
        self.error(finding.with_fixes(patches.into_iter().filter_map(|patch| self.fix(patch))));
    }

    pub(crate) fn error(&self, finding: Finding) {
        // Each error about a location repeats its whole name, however long that is.
        let bytes: usize = finding.data.iter().filter_map(|(_, value)| value.as_str()).map(str::len).sum();
        self.error_weight.set(self.error_weight.get() + 1 + bytes / ERROR_BYTES);
        if self.error_weight.get() <= self.limits.max_errors {
            self.errors.borrow_mut().push(finding);
        } else {
            self.stop_at("max_errors", self.limits.max_errors, "errors");
        }
    }

    pub(crate) fn error_count(&self) -> usize {
        self.errors.borrow().len()
    }

    /// The patches of one code become one suggested fix.
    pub(crate) fn warn(&self, code: &'static Code, patch: Option<Patch>, note: impl FnOnce() -> Note) {
        self.advice.borrow_mut().add(code, patch, self.limits.max_errors, note);
    }

    /// Forgets the warnings so far.
    pub(crate) fn retract_advice(&self) {
        self.advice.take();
    }

    /// The candidate that `typed` most likely stands for.
    pub(crate) fn suggest<'c>(
        &self,
        typed: &str,
        among: impl IntoIterator<Item = &'c str>,
    ) -> Option<&'c str> {
        self.suggester.borrow_mut().closest(typed, among)
    }

    /// As [`Input::suggest`], among the keys of a table. An author's own key on each of many entries is
    /// compared once, so it does not use up the work that suggestions may cost.
    pub(crate) fn suggest_key<T>(
        &self,
        typed: &str,
        table: &'static [T],
        key: impl Fn(&T) -> &'static str,
    ) -> Option<&'static str> {
        let mut likenesses = self.likenesses.borrow_mut();
        let question = (table.as_ptr().addr(), typed.to_owned());
        if let Some(&answer) = likenesses.get(&question) {
            return answer;
        }
        let answer = self.suggest(typed, table.iter().map(key));
        if likenesses.len() < REMEMBERED {
            likenesses.insert(question, answer);
        }
        answer
    }

    /// Counts one more value, and says whether reading may go on.
    pub(crate) fn admit_value(&self) -> bool {
        self.values.set(self.values.get() + 1);
        if self.values.get() > self.limits.max_values {
            self.stop_at("max_values", self.limits.max_values, "values");
        }
        !self.is_stopped()
    }

    /// [`Input::admit_value`], for a walk over a list or an object.
    pub(super) fn step(&self) -> ControlFlow<()> {
        if self.admit_value() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Stops the reading if a manifest has too many locations.
    pub(crate) fn admit_locations(&self, count: usize) {
        if count > self.limits.max_locations {
            self.stop_at("max_locations", self.limits.max_locations, "locations");
        }
    }

    /// Says whether a list or object may be opened at that depth.
    pub(super) fn admit_depth(&self, depth: usize) -> bool {
        if depth > self.limits.max_depth {
            self.stop_at("max_depth", self.limits.max_depth, "levels of nesting");
        }
        !self.is_stopped()
    }

    pub(super) fn stop_at_surrogate(&self, span: Range<usize>) {
        self.stopped.get_or_init(|| Error::LoneSurrogate(self.place(span)));
    }

    fn stop_at(&self, name: &'static str, value: usize, unit: &'static str) {
        self.stopped
            .get_or_init(|| LimitError::new(value as u64, unit).named(name).in_file(self.text.file()).into());
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stopped.get().is_some()
    }

    /// The value with the errors in the order raised, then the warnings.
    pub(crate) fn finish<T>(&self, value: Option<T>) -> Result<Checked<T>, Error> {
        if let Some(error) = self.stopped.get() {
            return Err(error.clone());
        }
        let mut findings = self.errors.take();
        findings.extend(self.advice.take().into_findings(self));
        Ok(Checked { value, findings })
    }
}
