//! A name, with what it belongs to and the ways in which it can be broken into lines.

use serde::Serialize;

use super::{Point, shorten};

/// On one line beside a marker. A name that is broken into lines may have twice as many.
const MOST_CHARACTERS: usize = 32;
const MOST_LINES: usize = 4;

#[derive(Serialize)]
pub(in crate::preview) struct Label {
    /// Its marker, or the spot near which it stands in its area.
    pub at: Point,
    /// The text on one line, and then on ever more.
    pub wraps: Vec<Vec<String>>,
    /// Whether it is set larger and in bold.
    pub major: bool,
    pub home: Option<Home>,
}

/// The area that a name stays inside, or else points to.
#[derive(Clone, Copy, Serialize)]
pub(in crate::preview) struct Home {
    /// Its place in [`Drawing::shapes`](super::Drawing::shapes).
    pub area: usize,
    /// A spot deep inside it, where a leader ends.
    pub heart: Point,
}

impl Label {
    /// The name of a marker.
    pub(in crate::preview) fn new(at: Point, text: &str) -> Self {
        Self { at, wraps: vec![vec![shorten(text, MOST_CHARACTERS)]], major: false, home: None }
    }

    pub(in crate::preview) fn of_area(at: Point, text: &str, home: Home) -> Self {
        Self { at, wraps: wraps(&shorten(text, 2 * MOST_CHARACTERS)), major: false, home: Some(home) }
    }

    /// Where a leader to it ends.
    pub(in crate::preview) fn target(&self) -> Point {
        self.home.map_or(self.at, |home| home.heart)
    }
}

/// For each number of lines that makes it narrower, the text broken most evenly after spaces and hyphens.
fn wraps(text: &str) -> Vec<Vec<String>> {
    let length = |line: &str| line.trim_end().chars().count();
    let within = |width: usize| {
        let mut lines: Vec<String> = Vec::new();
        for word in text.trim().split_inclusive([' ', '-']) {
            match lines.last_mut() {
                Some(line) if length(word) == 0 || line.chars().count() + length(word) <= width => {
                    line.push_str(word);
                }
                _ => lines.push(word.to_owned()),
            }
        }
        Vec::from_iter(lines.iter().map(|line| line.trim_end().to_owned()))
    };
    let widest = |lines: &[String]| lines.iter().map(|line| length(line)).max().unwrap_or(0);
    let mut wraps = vec![vec![text.to_owned()]];
    let mut width = length(text);
    while width > 0 {
        let lines = within(width - 1);
        if lines.is_empty() || lines.len() > MOST_LINES || widest(&lines) >= width {
            break;
        }
        width = widest(&lines);
        wraps.pop_if(|last| last.len() == lines.len());
        wraps.push(lines);
    }
    wraps
}

#[cfg(test)]
mod tests {
    use super::wraps;

    #[test]
    fn each_wrap_is_the_narrowest_with_that_many_lines() {
        let joined = |text| Vec::from_iter(wraps(text).iter().map(|lines| lines.join("|")));
        assert_eq!(joined("Bosnia and Herzegovina"), ["Bosnia and Herzegovina", "Bosnia and|Herzegovina"]);
        assert_eq!(
            joined("Ash-on-the Fen"),
            ["Ash-on-the Fen", "Ash-on-|the Fen", "Ash-|on-the|Fen", "Ash-|on-|the|Fen"]
        );
        assert_eq!(joined("Åland"), ["Åland"]);
        assert_eq!(joined(" "), [" "]);
    }
}
