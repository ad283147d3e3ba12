//! Warnings, gathered into one finding for each code.

use std::ops::Range;

use mapwright_diagnostic::{Code, Finding, Value};

use super::{Input, Patch};

/// Different subjects that one finding shows. The rest are only counted.
const SHOWN: usize = 10;
/// Occurrences among which those are sought.
const SEARCHED: usize = 10_000;

/// One occurrence of a warning.
pub(crate) struct Note {
    pub(crate) span: Range<usize>,
    /// What it is about. Of the notes with one subject, only the first is shown.
    pub(crate) subject: String,
    pub(crate) message: String,
    pub(crate) help: String,
}

struct Group {
    code: &'static Code,
    shown: Vec<Note>,
    count: usize,
    /// Of every occurrence, shown or not.
    patches: Vec<Patch>,
}

#[derive(Default)]
pub(super) struct Advice(Vec<Group>);

impl Advice {
    pub(super) fn add(
        &mut self,
        code: &'static Code,
        patch: Option<Patch>,
        max_patches: usize,
        note: impl FnOnce() -> Note,
    ) {
        let Some(group) = self.0.iter_mut().find(|group| group.code.name == code.name) else {
            return self.0.push(Group {
                code,
                shown: vec![note()],
                count: 1,
                patches: Vec::from_iter(patch),
            });
        };
        group.count += 1;
        group.patches.extend(patch.filter(|_| group.patches.len() < max_patches));
        if group.shown.len() < SHOWN && group.count <= SEARCHED {
            let note = note();
            if group.shown.iter().all(|shown| shown.subject != note.subject) {
                group.shown.push(note);
            }
        }
    }

    pub(super) fn into_findings(self, input: &Input<'_>) -> impl Iterator<Item = Finding> {
        self.0.into_iter().filter_map(move |Group { code, mut shown, count, patches }| {
            shown.sort_by_key(|note| note.span.start);
            let subjects: Value = shown.iter().map(|note| &note.subject).collect();
            let mut shown = shown.into_iter();
            let Note { span, mut message, help, .. } = shown.next()?;
            if count > 1 {
                message = format!("{message} (and {} more like it)", count - 1);
            }
            let finding = Finding::new(code, input.place(span), message)
                .with_help(help.as_str())
                .with_data("subjects", subjects)
                .with_data("count", count)
                .with_fixes(Patch::combine(patches).and_then(|patch| input.fix(patch)));
            Some(shown.fold(finding, |finding, note| {
                let label =
                    if note.help == help { note.message } else { format!("{}; {}", note.message, note.help) };
                finding.with_related(input.place(note.span), label)
            }))
        })
    }
}
