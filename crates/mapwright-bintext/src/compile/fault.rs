//! Findings while their places are still ranges of the text.

use std::collections::HashMap;
use std::ops::Range;

use mapwright_diagnostic::{Code, Finding, Severity, quote};

use crate::Document;

#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub(super) code: &'static Code,
    pub(super) at: Range<usize>,
    pub(super) message: String,
    pub(super) help: String,
    pub(super) related: Option<(Range<usize>, &'static str)>,
    pub(super) fix: Option<Change>,
    /// Further faults that were only counted.
    pub(super) omitted: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Change {
    title: String,
    certain: bool,
    pub(super) edits: Vec<(Range<usize>, String)>,
}

/// Whether `check --fix` may apply a fix.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trust {
    Certain,
    Guess,
}

impl Fault {
    pub(super) fn new(
        code: &'static Code,
        at: Range<usize>,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Self {
        Self { code, at, message: message.into(), help: help.into(), related: None, fix: None, omitted: 0 }
    }

    pub(super) fn is_error(&self) -> bool {
        self.code.severity == Severity::Error
    }

    pub(super) fn related(self, at: Range<usize>, label: &'static str) -> Self {
        Self { related: Some((at, label)), ..self }
    }

    pub(super) fn fix<T: Into<String>>(
        self,
        trust: Trust,
        title: impl Into<String>,
        edits: impl IntoIterator<Item = (Range<usize>, T)>,
    ) -> Self {
        let edits = edits.into_iter().map(|(range, text)| (range, text.into())).collect();
        Self { fix: Some(Change { title: title.into(), certain: trust == Trust::Certain, edits }), ..self }
    }

    /// Adds the fix that writes `meant` in its place.
    pub(super) fn meant(self, trust: Trust, meant: &str) -> Self {
        let at = self.at.clone();
        self.fix(trust, format!("change it to {}", shown(meant)), [(at, meant)])
    }
}

/// A piece of the text for a message.
pub(super) fn shown(piece: &str) -> String {
    let quoted = quote(piece);
    format!("`{}`", &quoted[1..quoted.len() - 1])
}

/// The findings in the order of the text. People are shown those with one message as one.
pub(super) fn into_findings(mut faults: Vec<Fault>, document: &Document<'_>) -> Vec<Finding> {
    faults.sort_by_key(|fault| fault.at.start);
    let mut uses: HashMap<String, usize> = HashMap::new();
    faults.iter().for_each(|fault| *uses.entry(fault.message.clone()).or_default() += 1);
    let finding = |Fault { code, at, message, help, related, fix, omitted }| {
        let fix = fix.and_then(|Change { title, certain, edits }| document.fix(title, certain, edits));
        let mut finding = Finding::new(code, document.place(at), message).with_help(help).with_fixes(fix);
        finding.cause = (uses[&finding.message] > 1).then(|| finding.message.clone());
        finding.omitted = omitted;
        related
            .into_iter()
            .fold(finding, |finding, (at, label)| finding.with_related(document.place(at), label))
    };
    faults.into_iter().map(finding).collect()
}
