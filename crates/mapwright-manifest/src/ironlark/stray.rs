//! Keys that the game does not read, each with its cure.

use mapwright_diagnostic::{Value, closest};

use super::codes::MANIFEST_UNKNOWN_KEY;
use super::reader::{Node, Reader, Table};

/// What is known about one stray key.
pub(super) struct Cure {
    /// Goes on from the key's path.
    problem: String,
    help: String,
    /// The path that the key stands for.
    meant: Option<String>,
    /// The data that names a certain fix.
    fix: Vec<(&'static str, Value)>,
}

impl Cure {
    pub(super) fn new(problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self { problem: problem.into(), help: help.into(), meant: None, fix: Vec::new() }
    }

    /// For a key that belongs in the table `home`.
    pub(super) fn misplaced(root: &Table, node: &Node, home: &str) -> Self {
        let help = match root.has(home) {
            true => format!("move it below the `[{home}]` header: a key belongs to the last header above it"),
            false => format!("add a `[{home}]` header, and put the key below it"),
        };
        Self::new(format!("belongs in `[{home}]`"), help).moving(root, &format!("{home}.{}", node.name))
    }

    pub(super) fn with_fix(mut self, fix: &str) -> Self {
        self.fix.push(("fix", fix.into()));
        self
    }

    pub(super) fn with_data(mut self, key: &'static str, value: &str) -> Self {
        self.fix.push((key, value.into()));
        self
    }

    /// The value belongs at `to`. That is certain only while nothing stands there.
    pub(super) fn moving(self, root: &Table, to: &str) -> Self {
        match root.find(to) {
            Some(_) => Self { help: format!("`{to}` is set too: merge this into it"), ..self },
            None => Self { meant: Some(to.to_owned()), ..self }.with_fix("move").with_data("to", to),
        }
    }

    /// For another word for the key `name` of `table`.
    pub(super) fn synonym(table: &Table, name: &str, help: &str) -> Option<Self> {
        let cure = Self::new(format!("is called `{name}` here"), help);
        (!table.has(name)).then(|| Self { meant: Some(table.path_of(name)), ..cure })
    }

    fn guessed(table: &Table, node: &Node, known: &[&str]) -> Self {
        let problem = "is not a key that the game reads";
        match closest(node.name, known.iter().copied().filter(|name| !table.has(name))) {
            Some(name) => Self {
                meant: Some(table.path_of(name)),
                ..Self::new(problem, format!("did you mean `{name}`?"))
            },
            None => Self::new(problem, format!("remove it; the keys here are `{}`", known.join("`, `"))),
        }
    }
}

impl Reader<'_> {
    /// Refuses every key of the table but the `known` ones.
    pub(super) fn only(&mut self, table: &Table, known: &[&str]) {
        self.only_with(table, known, |_| None);
    }

    /// As [`only`](Self::only), asking `cure` about each stray key first.
    pub(super) fn only_with(&mut self, table: &Table, known: &[&str], cure: impl Fn(&Node) -> Option<Cure>) {
        for node in table.nodes().filter(|node| !known.contains(&node.name)) {
            let cure = cure(&node).unwrap_or_else(|| Cure::guessed(table, &node, known));
            let message = format!("`{}` {}", node.path, cure.problem);
            let mut finding = self.about_key(&MANIFEST_UNKNOWN_KEY, &node, message).with_help(cure.help);
            if cure.meant.is_none_or(|path| self.claim(&path)) {
                finding.data.extend(cure.fix);
            }
            self.push(finding);
        }
    }
}
