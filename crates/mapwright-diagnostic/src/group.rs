//! Many cases of one fault as one finding.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::{Finding, Related, Span, Value, count};

/// Bytes of places that one finding holds: about a million pixels, or 300,000 places in a text.
const MOST_BYTES: usize = 192 << 20;
/// Bytes of the longest usual path. Each place has a copy of its file's name, which a zip can make 64 KiB long.
const USUAL_NAME: usize = 260;
/// How many times a longer name counts.
const LONG_NAME_WEIGHT: usize = 200;

/// Gathers the cases of one fault into one finding, which holds the place and the message of each.
///
/// The first case is the finding, and the others are its [repeats](Related::is_repeat). Past 192 MiB of them,
/// the rest are only counted, in [`Finding::omitted`].
///
/// ```
/// use mapwright_diagnostic::{Code, Finding, Group, Place};
///
/// const HOLE: Code = Code::warning("hole");
/// let hole = |x| Finding::new(&HOLE, Place::pixel("map.png", x, 0), format!("column {x} has a hole"));
/// let finding = Group::of([3, 5, 8], hole).finish("hole").unwrap();
///
/// assert_eq!(finding.message, "column 3 has a hole (and 2 more holes like it)");
/// assert_eq!(finding.related[1].label, "column 8 has a hole");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Group {
    first: Option<Finding>,
    /// How many of the first case's related places are its own.
    own: usize,
    count: usize,
    bytes: usize,
}

impl Group {
    /// The group of the findings that `tell` makes of `cases`.
    pub fn of<T>(cases: impl IntoIterator<Item = T>, mut tell: impl FnMut(T) -> Finding) -> Self {
        let mut group = Self::default();
        cases.into_iter().for_each(|case| group.add(|| tell(case)));
        group
    }

    /// Adds a case. `tell` is not called once the group is full.
    ///
    /// A later case keeps its place, message, data and related places, and its help where that differs from the
    /// first's. Its fixes are dropped: give the finished finding one that covers all.
    pub fn add(&mut self, tell: impl FnOnce() -> Finding) {
        if self.bytes > MOST_BYTES {
            return self.omit(1);
        }
        self.count += 1;
        let Some(first) = &mut self.first else {
            self.own = self.first.insert(tell()).related.len();
            return;
        };
        let Finding { place, mut message, help, related, mut data, .. } = tell();
        if !help.is_empty() && help != first.help {
            message = format!("{message}; {help}");
        }
        message.shrink_to_fit();
        data.shrink_to_fit();
        for other in [Related { place, label: message, is_repeat: true, data }].into_iter().chain(related) {
            if other.is_repeat || !first.related[..self.own].contains(&other) {
                self.bytes += weight(&other);
                first.related.push(other);
            }
        }
    }

    /// Counts further cases whose places the caller has not kept.
    pub fn omit(&mut self, cases: usize) {
        if let Some(first) = &mut self.first {
            first.omitted += cases;
            self.count += cases;
        }
    }

    /// Whether there is no case yet.
    pub fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    /// The finding, with the number of cases as `count` in its data and in its message. `noun` is what one case is.
    pub fn finish(self, noun: &str) -> Option<Finding> {
        let mut finding = self.first?.with_data("count", self.count);
        if self.count > 1 {
            finding.message += &format!(" (and {} like it)", count(self.count - 1, &format!("more {noun}")));
        }
        Some(finding)
    }

    /// As [`Group::finish`], with a message about all the cases in the place of the first's.
    pub fn finish_as(self, message: impl Into<String>) -> Option<Finding> {
        Some(Finding { message: message.into(), ..self.first? }.with_data("count", self.count))
    }
}

impl Finding {
    /// What is said of each case that a [`Group`] made it of, without help. Any other finding is one case.
    pub fn cases(&self) -> impl Iterator<Item = &str> {
        let repeats = self.related.iter().filter(|other| other.is_repeat).map(|other| &*other.label);
        [self.first_case().0].into_iter().chain(repeats).map(without_help)
    }

    /// The finding without the [cases](Self::cases) that are `unwanted`, or `None` if all are.
    ///
    /// ```
    /// # use mapwright_diagnostic::{Code, Finding, Group, Place};
    /// # const HOLE: Code = Code::warning("hole");
    /// let hole = |x| Finding::new(&HOLE, Place::pixel("map.png", x, 0), format!("column {x} has a hole"));
    /// let finding = Group::of([3, 5, 8, 9], hole).finish("hole").unwrap();
    /// let rest = finding.without_cases(|case| case == "column 3 has a hole");
    /// assert_eq!(rest, Group::of([5, 8, 9], hole).finish("hole"));
    /// ```
    pub fn without_cases(mut self, unwanted: impl Fn(&str) -> bool) -> Option<Self> {
        let kept = self.cases().filter(|case| !unwanted(case)).count();
        if kept == 0 || kept == self.cases().count() {
            return (kept > 0).then_some(self);
        }
        let (first, more) = self.first_case();
        let (first, noun) =
            (first.to_owned(), more.and_then(|more| more.split_once(' ')).map(|(_, noun)| noun.to_owned()));
        // A place that only explains belongs to the case before it.
        let is_first_kept = !unwanted(without_help(&first));
        let mut is_kept = is_first_kept;
        self.related.retain(|other| {
            is_kept = if other.is_repeat { !unwanted(without_help(&other.label)) } else { is_kept };
            is_kept
        });
        self.message = first;
        if !is_first_kept {
            let Related { place, label, data, .. } = self.related.remove(0);
            let (message, help) = label.split_once("; ").unwrap_or((&label, &self.help));
            (self.message, self.help, self.place, self.data) = (message.into(), help.into(), place, data);
            self.fixes.clear();
        }
        let cases = kept + self.omitted;
        match noun.filter(|_| cases > 1) {
            Some(_) if cases == 2 => self.message += " (and 1 more like it)",
            Some(noun) => self.message += &format!(" (and {} {noun} like it)", cases - 1),
            None => {}
        }
        self.data.retain(|(key, _)| *key != "count");
        Some(self.with_data("count", cases))
    }

    /// The message on the first case, and how many more there are, as in `2 more holes`.
    fn first_case(&self) -> (&str, Option<&str>) {
        let split = self.message.strip_suffix(" like it)").and_then(|rest| rest.rsplit_once(" (and "));
        split.map_or((&self.message, None), |(first, more)| (first, Some(more)))
    }
}

fn without_help(label: &str) -> &str {
    label.split_once("; ").map_or(label, |(message, _)| message)
}

/// Roughly the bytes that a place takes in memory.
pub(crate) fn weight(Related { place, label, data, .. }: &Related) -> usize {
    let name = place.file.len() * if place.file.len() > USUAL_NAME { LONG_NAME_WEIGHT } else { 1 };
    let span = place.span().map_or(0, |span| size_of::<Span>() + span.excerpt.len());
    let data: usize = data.iter().map(|(_, value)| size_of::<&str>() + weight_of_value(value)).sum();
    size_of::<Related>() + name + span + label.len() + data
}

fn weight_of_value(value: &Value) -> usize {
    let members = value.as_list().unwrap_or_default();
    size_of::<Value>() + value.as_str().map_or(0, str::len) + size_of_val(members)
}

/// Findings as people are shown them: those with one code and one [cause](Finding::cause) become one, which
/// stands where the first stood.
pub fn by_cause<'a>(findings: impl IntoIterator<Item = &'a Finding>) -> Vec<Cow<'a, Finding>> {
    let mut entries: Vec<(&Finding, Vec<&Finding>)> = Vec::new();
    let mut numbers = HashMap::new();
    for finding in findings {
        let key = finding.cause.as_ref().map(|cause| (finding.severity, finding.code, cause));
        let number = key.map_or(entries.len(), |key| *numbers.entry(key).or_insert(entries.len()));
        match entries.get_mut(number) {
            Some((_, others)) => others.push(finding),
            None => entries.push((finding, Vec::new())),
        }
    }
    let merge = |(first, others): (&'a Finding, Vec<&'a Finding>)| {
        if others.is_empty() {
            return Some(Cow::Borrowed(first));
        }
        let noun = first.severity.to_string();
        Group::of([first].into_iter().chain(others), Finding::clone).finish(&noun).map(Cow::Owned)
    };
    entries.into_iter().filter_map(merge).collect()
}
