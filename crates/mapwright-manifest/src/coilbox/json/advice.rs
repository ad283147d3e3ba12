//! Warnings, gathered into one finding for each code.

use std::collections::HashSet;
use std::ops::Range;

use mapwright_diagnostic::{Code, Finding, Group, Value};

use super::{Input, Patch};

/// One occurrence of a warning.
pub(crate) struct Note {
    pub(crate) span: Range<usize>,
    /// What it is about. The first note of each subject comes before any second one, so that it is not buried.
    pub(crate) subject: String,
    pub(crate) message: String,
    pub(crate) help: String,
}

/// The occurrences of one code.
struct Notes {
    code: &'static Code,
    kept: Vec<Note>,
    omitted: usize,
    patches: Vec<Patch>,
}

#[derive(Default)]
pub(super) struct Advice(Vec<Notes>);

impl Advice {
    /// Past the `most` of one code, occurrences are only counted.
    pub(super) fn add(
        &mut self,
        code: &'static Code,
        patch: Option<Patch>,
        most: usize,
        note: impl FnOnce() -> Note,
    ) {
        match self.0.iter_mut().find(|notes| notes.code.name == code.name) {
            None => {
                self.0.push(Notes { code, kept: vec![note()], omitted: 0, patches: Vec::from_iter(patch) })
            }
            Some(notes) if notes.kept.len() >= most => notes.omitted += 1,
            Some(notes) => {
                notes.kept.push(note());
                notes.patches.extend(patch);
            }
        }
    }

    pub(super) fn into_findings(self, input: &Input<'_>) -> impl Iterator<Item = Finding> {
        self.0.into_iter().filter_map(move |Notes { code, mut kept, omitted, patches }| {
            kept.sort_by_key(|note| note.span.start);
            let mut seen = HashSet::new();
            let (firsts, repeats): (Vec<_>, Vec<_>) =
                kept.iter().partition(|note| seen.insert(&note.subject));
            let mut group = Group::of(firsts.iter().chain(&repeats), |note| {
                Finding::new(code, input.place(note.span.clone()), &note.message).with_help(&note.help)
            });
            group.omit(omitted);
            let subjects: Value = firsts.iter().map(|note| &note.subject).collect();
            let fix = Patch::combine(patches).and_then(|patch| input.fix(patch));
            Some(group.finish("place")?.with_data("subjects", subjects).with_fixes(fix))
        })
    }
}
