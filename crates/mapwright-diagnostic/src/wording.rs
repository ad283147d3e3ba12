//! Phrases that the messages of every format share.

use std::fmt::Display;

/// Names that a list in a message shows before it gives a count.
const LISTED: usize = 5;
/// Characters of a map's own text that a message shows.
const QUOTED: usize = 120;
/// Bytes of the longest word that is compared letter by letter.
const LONGEST_WORD: usize = 256;
/// Letter comparisons that one [`Suggester`] makes: some tens of milliseconds.
const BUDGET: usize = 20_000_000;

/// A map's own text in double quotes, cut short where it is very long.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(QUOTED) {
        Some((cut, _)) => format!("\"{}…\"", &text[..cut]),
        None => format!("\"{text}\""),
    }
}

/// A number with its noun: `1 map`, `2 maps`, `3 meshes`, `4 entries`. For regular nouns only.
pub fn count(number: usize, noun: &str) -> String {
    match noun.strip_suffix('y') {
        _ if number == 1 => format!("1 {noun}"),
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{number} {stem}ies"),
        _ if ["s", "x", "ch", "sh"].iter().any(|end| noun.ends_with(end)) => format!("{number} {noun}es"),
        _ => format!("{number} {noun}s"),
    }
}

/// `a, b and c`, or five names and how many more there are. Only the names shown are visited.
pub fn list<I>(names: I) -> String
where
    I: IntoIterator<Item: Display, IntoIter: ExactSizeIterator>,
{
    list_at_most(LISTED, names)
}

/// As [`list`], with up to `most` names.
pub fn list_at_most<I>(most: usize, names: I) -> String
where
    I: IntoIterator<Item: Display, IntoIter: ExactSizeIterator>,
{
    let names = names.into_iter();
    let more = names.len().saturating_sub(most);
    let mut shown: Vec<String> = names.take(most).map(|name| name.to_string()).collect();
    let last = if more > 0 { format!("{more} more") } else { shown.pop().unwrap_or_default() };
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}

/// The candidate that `typed` most likely stands for: the same but for case, or a typo or two away.
///
/// The earliest wins among equals. To ask many times over a map's own names, keep a [`Suggester`].
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    Suggester::default().closest(typed, candidates)
}

/// Answers "did you mean" until a fixed amount of work is spent, so that thousands of mistakes among
/// thousands of names do not cost their product.
#[derive(Clone, Debug, Default)]
pub struct Suggester {
    spent: usize,
}

impl Suggester {
    /// As [`closest`], but `None` once the work is spent.
    pub fn closest<'a>(
        &mut self,
        typed: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Option<&'a str> {
        if typed.len() > LONGEST_WORD {
            return None;
        }
        let typed = typed.to_lowercase();
        let mut typos = (typed.chars().count() / 3).min(3);
        let mut best = None;
        for candidate in candidates {
            self.spent += 1;
            if self.spent > BUDGET {
                return None;
            }
            if candidate.len().abs_diff(typed.len()) > typos + 2 {
                continue;
            }
            self.spent += 64 + typed.len() * candidate.len();
            match strsim::osa_distance(&typed, &candidate.to_lowercase()) {
                0 => return Some(candidate),
                distance if distance <= typos => (best, typos) = (Some(candidate), distance - 1),
                _ => {}
            }
        }
        best
    }
}
