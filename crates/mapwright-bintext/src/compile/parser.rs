//! The state of one pass over a text, and how it tells of faults.

use std::ops::Range;

use mapwright_container::NameHash;
use mapwright_container::prop::{Type, Writer};
use mapwright_core::LimitError;

use super::fault::Fault;
use super::hashers::Hasher;
use super::repeats::Named;
use crate::outline::{Mark, stretch};
use crate::{Limits, Role};

/// Errors after which the rest of a text is not read, and warnings after which further ones are only counted.
const MOST_FAULTS: usize = 1000;

/// A fault has been told, and the rest of the item cannot be understood.
pub(super) struct Failed;

pub(super) type Step<T = ()> = Result<T, Failed>;

pub(super) struct Parser<'t> {
    pub(super) text: &'t str,
    pub(super) at: usize,
    pub(super) limits: &'t Limits,
    pub(super) writer: Writer,
    pub(super) faults: Vec<Fault>,
    pub(super) errors: usize,
    pub(super) passed: Option<LimitError>,
    /// Whether nothing more is to be told, since the text has ended early or a limit is reached.
    pub(super) is_halted: bool,
    /// The structures around the place that is being read.
    pub(super) depth: usize,
    /// The fields so far of each of those structures.
    pub(super) named: Vec<Named>,
    /// Those of the type that was read last: of a map's keys, and of any other hash.
    pub(super) hashers: [Hasher; 2],
    pub(super) marks: Option<Vec<Mark>>,
    parent: u32,
}

/// What stands before a value.
pub(super) struct Label {
    pub(super) role: Role,
    pub(super) name: NameHash,
    pub(super) name_at: Range<usize>,
    pub(super) type_at: Range<usize>,
}

impl Label {
    pub(super) fn bare(role: Role) -> Self {
        Self { role, name: NameHash(0), name_at: 0..0, type_at: 0..0 }
    }
}

impl<'t> Parser<'t> {
    pub(super) fn new(text: &'t str, limits: &'t Limits, outlined: bool) -> Self {
        Self {
            text,
            at: 0,
            limits,
            writer: Writer::new(),
            faults: Vec::new(),
            errors: 0,
            passed: None,
            is_halted: false,
            depth: 0,
            named: Vec::new(),
            hashers: [Hasher::PLAIN; 2],
            marks: outlined.then(Vec::new),
            parent: 0,
        }
    }

    /// Tells of a fault after which reading can go on.
    #[cold]
    pub(super) fn tell(&mut self, mut fault: Fault) {
        if self.is_halted {
            return;
        }
        if fault.is_error() {
            self.errors += 1;
            if self.errors == MOST_FAULTS {
                fault.message += "; after so many faults, the rest of the text was not read";
                self.is_halted = true;
            }
        } else if self.faults.len() - self.errors >= MOST_FAULTS {
            let last = self.faults.iter_mut().rfind(|other| !other.is_error());
            return last.into_iter().for_each(|last| last.omitted += 1);
        }
        self.faults.push(fault);
    }

    /// Tells of a fault after which the rest of the item is skipped.
    #[cold]
    pub(super) fn fail(&mut self, fault: Fault) -> Failed {
        self.tell(fault);
        Failed
    }

    #[cold]
    pub(super) fn pass_limit(&mut self, name: &'static str, value: usize, unit: &'static str) -> Failed {
        self.passed.get_or_insert(LimitError::new(value as u64, unit).named(name));
        self.is_halted = true;
        Failed
    }

    /// Runs `read`, which gives the class of its value if that has one, and notes the value in the outline.
    #[inline(always)]
    pub(super) fn marked(
        &mut self,
        label: Label,
        ty: Type,
        read: impl FnOnce(&mut Self) -> Step<NameHash>,
    ) -> Step {
        let outer = self.parent;
        let index = if self.marks.is_some() { Some(self.open_mark(label, ty)?) } else { None };
        let class = read(self);
        if let Some((marks, index)) = self.marks.as_mut().zip(index) {
            let end = marks.len() as u32;
            let mark = &mut marks[index];
            (mark.end, mark.value_at[1], self.parent) = (end, self.at as u32, outer);
            mark.class = *class.as_ref().unwrap_or(&NameHash(0));
        }
        class.map(drop)
    }

    fn open_mark(&mut self, Label { role, name, name_at, type_at }: Label, ty: Type) -> Step<usize> {
        let marks = self.marks.get_or_insert_default();
        let index = marks.len();
        if index >= self.limits.max_text_values {
            return Err(self.pass_limit("max_text_values", self.limits.max_text_values, "values"));
        }
        marks.push(Mark {
            role,
            ty,
            offset: self.writer.objects_len().try_into().unwrap_or(u32::MAX),
            parent: std::mem::replace(&mut self.parent, index as u32),
            end: 0,
            name,
            class: NameHash(0),
            name_at: stretch(name_at),
            type_at: stretch(type_at),
            value_at: stretch(self.at..self.at),
        });
        Ok(index)
    }
}
