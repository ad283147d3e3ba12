//! Findings as another program reads them from the JSON.

use serde::Deserialize;
use serde_json::Value;

use crate::input::Input;

#[derive(Debug, PartialEq, Deserialize)]
pub(crate) struct Finding {
    pub(crate) code: String,
    pub(crate) message: String,
    pub(crate) help: String,
    pub(crate) fixes: Vec<Fix>,
}

#[derive(Debug, PartialEq, Deserialize)]
pub(crate) struct Fix {
    pub(crate) title: String,
    pub(crate) certain: bool,
    pub(crate) edits: Vec<Edit>,
}

#[derive(Debug, PartialEq, Deserialize)]
pub(crate) struct Edit {
    pub(crate) file: String,
    pub(crate) start: usize,
    pub(crate) end: usize,
    pub(crate) text: String,
}

impl Finding {
    /// Each command keeps its findings under other keys.
    pub(crate) fn all_in(json: &Value) -> Vec<Self> {
        match json {
            Value::Object(keys) if keys.contains_key("severity") => vec![Self::deserialize(json).unwrap()],
            Value::Object(keys) => keys.values().flat_map(Self::all_in).collect(),
            Value::Array(items) => items.iter().flat_map(Self::all_in).collect(),
            _ => Vec::new(),
        }
    }

    pub(crate) fn has_certain_fix(&self) -> bool {
        self.fixes.iter().any(|fix| fix.certain)
    }

    pub(crate) fn says(&self, words: &str) -> bool {
        [&self.message, &self.help].iter().any(|text| text.to_lowercase().contains(words))
    }
}

impl Fix {
    pub(crate) fn applied_to(&self, input: &Input) -> Input {
        let mut edits: Vec<&Edit> = self.edits.iter().collect();
        edits.sort_by_key(|edit| (&edit.file, edit.start, edit.end));
        let are_apart = |pair: &[&Edit]| pair[0].file != pair[1].file || pair[0].end <= pair[1].start;
        assert!(edits.windows(2).all(are_apart), "edits overlap: {self:?}");
        let mut fixed = input.clone();
        for edit in edits.into_iter().rev() {
            let file = fixed.files.entry(edit.file.clone()).or_default();
            assert!(edit.end <= file.len(), "an edit lies outside its file: {self:?}");
            file.splice(edit.start..edit.end, edit.text.bytes());
        }
        fixed
    }
}
