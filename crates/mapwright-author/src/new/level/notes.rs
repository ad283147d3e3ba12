//! What the author is told.

use mapwright_diagnostic::{list, quote};
use mapwright_gltf::Node;

/// Sentences, each with the objects that it is about.
#[derive(Default)]
pub(super) struct Notes(Vec<(String, Vec<String>)>);

impl Notes {
    pub(super) fn say(&mut self, sentence: impl Into<String>) {
        self.0.push((sentence.into(), Vec::new()));
    }

    /// Names one more object after that sentence.
    pub(super) fn add(&mut self, sentence: &str, node: &Node) {
        let name = if node.name.is_empty() { format!("node {}", node.index) } else { quote(&node.name) };
        match self.0.iter_mut().find(|(known, _)| known == sentence) {
            Some((_, names)) => names.push(name),
            None => self.0.push((sentence.to_owned(), vec![name])),
        }
    }

    pub(super) fn finish(self) -> Vec<String> {
        let line = |(sentence, names): (String, Vec<String>)| match names.is_empty() {
            true => sentence,
            false => format!("{}: {sentence}", list(names)),
        };
        self.0.into_iter().map(line).collect()
    }
}
