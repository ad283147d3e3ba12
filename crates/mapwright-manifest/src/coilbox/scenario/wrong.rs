//! A value of a scenario that is not what its table asks for.

use std::ops::Range;

use crate::coilbox::json::{Node, Note, Object, Patch, Path};
use crate::coilbox::{Json, codes};

/// Why a value is wrong. Whether that invalidates the scenario is for the keys around it to say.
pub(super) struct Wrong {
    pub(super) span: Range<usize>,
    pub(super) problem: String,
    pub(super) help: String,
    pub(super) patch: Option<Box<Patch>>,
    /// No default around it can make up for it.
    pub(super) is_fatal: bool,
}

impl Wrong {
    pub(super) fn new(node: Node<'_>, problem: String, help: impl Into<String>) -> Self {
        Self { span: node.span(), problem, help: help.into(), patch: None, is_fatal: false }
    }

    pub(super) fn with_patch(self, patch: Option<Patch>) -> Self {
        Self { patch: patch.map(Box::new), ..self }
    }

    pub(super) fn mismatch(node: Node<'_>, path: &Path<'_>, wanted: &str) -> Self {
        Self::new(
            node,
            format!("{path} must be {wanted}, but is {}", node.describe()),
            format!("make it {wanted}"),
        )
    }

    pub(super) fn missing(object: &Object<'_>, path: &Path<'_>, key: &'static str, wanted: &str) -> Self {
        let (help, patch) = object.typo_of(key).unzip();
        let help = help.unwrap_or_else(|| format!("add \"{key}\""));
        Self::new(object.node, format!("{} is missing, and must be {wanted}", path.key(key)), help)
            .with_patch(patch)
    }

    /// The text is none of the words that may stand there.
    pub(super) fn unknown_word<'w>(
        node: Node<'_>,
        path: &Path<'_>,
        words: impl Iterator<Item = &'w str>,
    ) -> Self {
        let words: Vec<_> = words.collect();
        let mut wrong = Self::mismatch(node, path, &format!("one of {}", words.join(", ")));
        if let Some(meant) = node.text().and_then(|typed| node.input.suggest(&typed, words)) {
            wrong.help = format!("did you mean \"{meant}\"?");
            wrong.patch = node.change_to(meant).map(Box::new);
        }
        wrong
    }
}

/// Warns that the value at `path` is dropped, or that `replacement` is used in its place.
pub(super) fn warn_replaced(
    node: Node<'_>,
    path: &Path<'_>,
    replacement: Option<&Json>,
    Wrong { span, problem, help, patch, .. }: Wrong,
) {
    node.input.warn(&codes::SCENARIO_VALUE_REPLACED, patch.map(|patch| *patch), || {
        let outcome = match replacement.and_then(|value| serde_json::to_string(value).ok()) {
            Some(json) => format!("{json:.120} is used instead"),
            None if span == node.span() => "it is dropped".into(),
            None => format!("{path} is dropped"),
        };
        Note { span, subject: path.to_string(), message: format!("{problem}, so {outcome}"), help }
    });
}
