use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::ops::{ControlFlow, Range};

use mapwright_core::json::Raw;
use mapwright_diagnostic::{Checked, Code, Finding, Place, Suggester, Text};

use super::Node;
use super::advice::{Advice, Note};
use super::syntax::{self, Slip};
use crate::coilbox::{Error, Limits};

/// Unknown keys whose likeness to known ones is remembered.
const REMEMBERED: usize = 1024;
/// Bytes of an error's data that count as one more error.
const ERROR_BYTES: usize = 512;

/// One reading of one text: the findings so far, and how much of the limits is spent.
///
/// Once a limit is passed every list and object reads as empty, so the rules run out by themselves and
/// need not pass an error along. [`Input::finish`] then gives that error in place of the findings.
pub(crate) struct Input<'a> {
    text: &'a Text<'a>,
    limits: &'a Limits,
    /// The text was decoded from the file, so its lines and columns would mean nothing to the author.
    decoded: bool,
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
            decoded: false,
            values: Cell::new(0),
            error_weight: Cell::new(0),
            stopped: OnceCell::new(),
            errors: RefCell::default(),
            advice: RefCell::default(),
            suggester: RefCell::default(),
            likenesses: RefCell::default(),
        }
    }

    pub(crate) fn decoded(text: &'a Text<'a>, limits: &'a Limits) -> Self {
        Self { decoded: true, ..Self::new(text, limits) }
    }

    /// The one value that the whole text holds.
    pub(crate) fn root(&self) -> Result<Node<'_>, Slip> {
        self.value_in(self.text.as_str())
    }

    /// The one value in a part of the text.
    pub(crate) fn value_in<'s>(&'s self, part: &'s str) -> Result<Node<'s>, Slip> {
        match Raw::parse(part) {
            Ok(raw) => Ok(Node::new(raw, self)),
            Err(error) => Err(syntax::explain(part, &error).shifted(self.span_of(part).start)),
        }
    }

    /// Follows `keys` from the value at a span that [`Node::span`] gave for this same text. Gives the span
    /// of the last value reached, and whether every key was there.
    pub(crate) fn locate<'k>(
        &self,
        from: Range<usize>,
        keys: impl IntoIterator<Item = &'k str>,
    ) -> (Range<usize>, bool) {
        // A reading of its own, so that nothing is counted or warned of twice.
        let input = Self::new(self.text, self.limits);
        let mut node = Node::new(Raw::unchecked(&self.text.as_str()[from]), &input);
        for key in keys {
            match node.object().and_then(|object| object.get(key)) {
                Some(inner) => node = inner,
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
        if self.decoded { Place::file(self.text.file()) } else { self.text.place(span) }
    }

    pub(crate) fn error(&self, finding: Finding) {
        // Each error about a location repeats its whole name, however long that is.
        let bytes: usize = finding.data.iter().filter_map(|(_, value)| value.as_str()).map(str::len).sum();
        self.error_weight.set(self.error_weight.get() + 1 + bytes / ERROR_BYTES);
        if self.error_weight.get() <= self.limits.max_errors {
            self.errors.borrow_mut().push(finding);
        } else {
            self.stop_at("max_errors", self.limits.max_errors);
        }
    }

    pub(crate) fn error_count(&self) -> usize {
        self.errors.borrow().len()
    }

    pub(crate) fn warn(&self, code: &'static Code, note: impl FnOnce() -> Note) {
        self.advice.borrow_mut().add(code, note);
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
    pub(super) fn suggest_key<T>(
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
            self.stop_at("max_values", self.limits.max_values);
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
            self.stop_at("max_locations", self.limits.max_locations);
        }
    }

    /// Says whether a list or object may be opened at that depth.
    pub(super) fn admit_depth(&self, depth: usize) -> bool {
        if depth > self.limits.max_depth {
            self.stop_at("max_depth", self.limits.max_depth);
        }
        !self.is_stopped()
    }

    pub(super) fn stop_at_surrogate(&self, span: Range<usize>) {
        self.stopped.get_or_init(|| Error::LoneSurrogate(self.place(span)));
    }

    fn stop_at(&self, limit: &'static str, value: usize) {
        self.stopped.get_or_init(|| Error::Limit { file: self.text.file().to_owned(), limit, value });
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
        findings.extend(self.advice.take().into_findings(|span| self.place(span)));
        Ok(Checked { value, findings })
    }
}
