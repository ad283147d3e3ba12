//! A project's `.modignore` files. They are written like `.gitignore`, but match in any case.

use std::collections::BTreeMap;

use glob::{MatchOptions, Pattern};
use mapwright_core::LimitError;
use mapwright_source::Source;

use super::ModForm;
use super::find::Found;
use crate::Error;
use crate::kind::base_name;

const NAME: &str = ".modignore";
const MAX_BYTES: u64 = 64 << 10;
const MAX_RULES: usize = 1000;
/// Each `**` multiplies the time that a match can take.
const MAX_DOUBLE_STARS: usize = 3;
const OPTIONS: MatchOptions = MatchOptions {
    case_sensitive: false,
    require_literal_separator: true,
    require_literal_leading_dot: false,
};

struct Rule {
    pattern: Pattern,
    /// Whether it is matched with the whole path below its file, and not with the last step.
    is_anchored: bool,
    is_for_folders: bool,
    includes: bool,
}

/// By the folder below `content/` that they govern, which ends in `/`. The last rule that matches counts.
#[derive(Default)]
pub(super) struct Rules(BTreeMap<String, Vec<Rule>>);

impl Rules {
    pub(super) fn read(source: &dyn Source, found: &Found<'_>) -> Result<Self, Error> {
        let (mut rules, mut count) = (Self::default(), 0);
        if found.form != ModForm::Project {
            return Ok(rules);
        }
        let outer = format!("{}{NAME}", found.top);
        let inner = found.names.iter().filter(|name| base_name(name) == NAME);
        let inner = inner.map(|&name| (name, below_content(found.own(name)).trim_end_matches(NAME)));
        for (name, folder) in source.contains(&outer).then_some((&*outer, "")).into_iter().chain(inner) {
            let invalid = |problem: String| mapwright_source::Error::io(name, std::io::Error::other(problem));
            let bytes = source.read(name, MAX_BYTES)?;
            let text = str::from_utf8(&bytes).map_err(|_| invalid("it must be saved as UTF-8".to_owned()))?;
            for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim_end)) {
                if line.is_empty() || line.starts_with('#') {
                    continue;
                }
                count += 1;
                if count > MAX_RULES {
                    return Err(LimitError::new(MAX_RULES as u64, "patterns").in_file(name).into());
                }
                let rule = Rule::parse(line)
                    .ok_or_else(|| invalid(format!("line {number} is not a valid pattern")))?;
                rules.0.entry(folder.to_owned()).or_default().push(rule);
            }
        }
        Ok(rules)
    }

    /// Whether the file of that name, counted from the project's top, or a folder above it is excluded.
    pub(super) fn exclude(&self, name: &str) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let (path, mut active, mut start) = (below_content(name), Vec::new(), 0);
        for step in path.split('/') {
            active.extend(self.0.get(&path[..start]).into_iter().flatten().map(|rule| (start, rule)));
            let end = start + step.len();
            let matches = |(from, rule): &&(usize, &Rule)| {
                (end < path.len() || !rule.is_for_folders)
                    && rule
                        .pattern
                        .matches_with(if rule.is_anchored { &path[*from..end] } else { step }, OPTIONS)
            };
            if active.iter().rfind(matches).is_some_and(|(_, rule)| !rule.includes) {
                return true;
            }
            start = end + 1;
        }
        false
    }
}

fn below_content(name: &str) -> &str {
    name.split_once(['/', '\\']).map_or(name, |(_, rest)| rest)
}

impl Rule {
    fn parse(line: &str) -> Option<Self> {
        let (includes, line) = line.strip_prefix('!').map_or((false, line), |rest| (true, rest));
        let (is_for_folders, line) = line.strip_suffix('/').map_or((false, line), |rest| (true, rest));
        let (mut glob, mut letters) = (String::new(), line.trim_start_matches('/').chars());
        while let Some(letter) = letters.next() {
            match letter {
                '\\' => glob += &Pattern::escape(&letters.next()?.to_string()),
                '^' if glob.ends_with('[') => glob.push('!'),
                _ => glob.push(letter),
            }
        }
        // Two stars are special only as a whole step.
        let plain = |step: &str| if step == "**" { step.to_owned() } else { step.replace("**", "*") };
        let glob = glob.split('/').map(plain).collect::<Vec<_>>().join("/");
        let pattern = Pattern::new(&glob).ok().filter(|_| glob.matches("**").count() <= MAX_DOUBLE_STARS)?;
        Some(Self { pattern, is_anchored: line.contains('/'), is_for_folders, includes })
    }
}
