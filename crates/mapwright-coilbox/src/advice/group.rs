//! One finding for many cases of one kind.

use mapwright_diagnostic::{Code, Finding, Place};

use crate::wording::RELATED;

/// A finding about the first of `cases`, with the next few as related places and all of them counted.
///
/// `noun` is what one case is, and `tell` gives its place and says what is wrong there.
pub(super) fn group<T>(
    code: &Code,
    cases: &[T],
    noun: &str,
    tell: impl Fn(&T) -> (Place, String),
) -> Option<Finding> {
    let (first, rest) = cases.split_first()?;
    let (place, mut message) = tell(first);
    if !rest.is_empty() {
        message +=
            &format!(" (and {} like it)", mapwright_diagnostic::count(rest.len(), &format!("more {noun}")));
    }
    let finding = Finding::new(code, place, message).with_data("count", cases.len());
    Some(
        rest.iter()
            .take(RELATED)
            .map(tell)
            .fold(finding, |finding, (place, label)| finding.with_related(place, label)),
    )
}
