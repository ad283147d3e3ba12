//! A project's `.modignore` files. They are written like `.gitignore`, but match in any case.

use std::collections::BTreeMap;

use mapwright_core::LimitError;
use mapwright_source::Source;

use super::ModForm;
use super::find::Found;
use crate::Error;
use crate::kind::base_name;

const NAME: &str = ".modignore";
const MAX_BYTES: u64 = 64 << 10;
const MAX_RULES: usize = 1000;

struct Rule {
    /// In lower case.
    pattern: String,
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
        if found.form != ModForm::Project || found.is_zipped {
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
        let lower = path.to_ascii_lowercase();
        for step in path.split('/') {
            active.extend(self.0.get(&path[..start]).into_iter().flatten().map(|rule| (start, rule)));
            let end = start + step.len();
            let matches = |(from, rule): &&(usize, &Rule)| {
                (end < path.len() || !rule.is_for_folders)
                    && fast_glob::glob_match(
                        &rule.pattern,
                        &lower[if rule.is_anchored { *from } else { start }..end],
                    )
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
        let (mut pattern, mut letters) = (String::new(), line.trim_start_matches('/').chars());
        // Git knows no braces, no `\n` and no second `!`.
        while let Some(written) = letters.next() {
            let letter = if written == '\\' { letters.next()? } else { written };
            let is_literal = written == '\\' || letter == '{' || letter == '!' && pattern.is_empty();
            pattern.extend((is_literal && letter.is_ascii_punctuation()).then_some('\\'));
            pattern.push(letter.to_ascii_lowercase());
        }
        fast_glob::validate(&pattern).ok()?;
        Some(Self { pattern, is_anchored: line.contains('/'), is_for_folders, includes })
    }
}
