//! Keys that the game does not read, each with its fix.

use mapwright_diagnostic::{Value, closest};

use super::codes::MANIFEST_UNKNOWN_KEY;
use super::reader::{Node, Reader, Table};
use super::repair::Repair;

/// What is known about one stray key.
pub(super) struct Stray {
    /// Goes on from the key's path.
    problem: String,
    help: String,
    /// The path that the key stands for.
    meant: Option<String>,
    data: Vec<(&'static str, Value)>,
    repair: Option<Repair>,
}

impl Stray {
    pub(super) fn new(problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self { problem: problem.into(), help: help.into(), meant: None, data: Vec::new(), repair: None }
    }

    /// For a key that belongs in the table `home`.
    pub(super) fn misplaced(root: &Table, node: &Node, home: &str) -> Self {
        let help = match root.has(home) {
            true => format!("move it below the `[{home}]` header: a key belongs to the last header above it"),
            false => format!("add the header `[{home}]`, and put the key below it"),
        };
        Self::new(format!("belongs in `[{home}]`"), help).moving(root, node, &format!("{home}.{}", node.name))
    }

    pub(super) fn with_repair(self, repair: impl Into<Option<Repair>>) -> Self {
        Self { repair: repair.into(), ..self }
    }

    pub(super) fn with_data(mut self, key: &'static str, value: &str) -> Self {
        self.data.push((key, value.into()));
        self
    }

    /// The key says nothing that anyone needs.
    pub(super) fn obsolete(self, node: &Node) -> Self {
        // A longer value may hold more than the author means to lose.
        let value = node.value.get_ref();
        let is_short =
            !value.is_table() && !value.is_array() && value.as_str().is_none_or(|text| !text.contains('\n'));
        self.with_data("fix", "remove").with_repair(Repair::remove(node).certain_if(is_short))
    }

    /// The value belongs at `to`. That is certain only while nothing stands there.
    pub(super) fn moving(self, root: &Table, node: &Node, to: &str) -> Self {
        if root.find(to).is_some() {
            return Self { help: format!("`{to}` is set too: merge this into it"), ..self };
        }
        let repair = Repair::relocate(root, node, to).map(Repair::certain);
        Self { meant: Some(to.to_owned()), repair, ..self }.with_data("fix", "move").with_data("to", to)
    }

    /// For another word for the key `name` of `table`.
    pub(super) fn synonym(table: &Table, node: &Node, name: &str, help: &str) -> Option<Self> {
        let stray = Self::new(format!("is called `{name}` here"), help);
        (!table.has(name)).then(|| stray.standing_for(table, node, name))
    }

    fn standing_for(self, table: &Table, node: &Node, name: &str) -> Self {
        Self { meant: Some(table.path_of(name)), repair: Repair::rename(table, node, name), ..self }
    }

    fn guessed(table: &Table, node: &Node, known: &[&str]) -> Self {
        let problem = "is not a key that the game reads";
        match closest(node.name, known.iter().copied().filter(|name| !table.has(name))) {
            Some(name) => {
                Self::new(problem, format!("did you mean `{name}`?")).standing_for(table, node, name)
            }
            None => Self::new(problem, format!("remove it; the keys here are `{}`", known.join("`, `")))
                .with_repair(Repair::remove(node)),
        }
    }
}

impl Reader<'_> {
    /// Refuses every key of the table but the `known` ones.
    pub(super) fn only(&mut self, table: &Table, known: &[&str]) {
        self.only_with(table, known, |_| None);
    }

    /// As [`only`](Self::only), asking `explain` about each stray key first.
    pub(super) fn only_with(
        &mut self,
        table: &Table,
        known: &[&str],
        explain: impl Fn(&Node) -> Option<Stray>,
    ) {
        for node in table.nodes().filter(|node| !known.contains(&node.name)) {
            self.stray(&node, explain(&node).unwrap_or_else(|| Stray::guessed(table, &node, known)));
        }
    }

    pub(super) fn stray(&mut self, node: &Node, stray: Stray) {
        let message = format!("`{}` {}", node.path, stray.problem);
        let mut finding = self.about_key(&MANIFEST_UNKNOWN_KEY, node, message).with_help(stray.help);
        // Only one of the keys that stand for a path can become it.
        let is_first = stray.meant.as_ref().is_none_or(|path| self.claim(path));
        if is_first {
            finding.data.extend(stray.data);
        } else if let Some(path) = &stray.meant {
            self.contest(path);
        }
        self.push(finding);
        self.offer(stray.repair.filter(|_| is_first));
    }
}
