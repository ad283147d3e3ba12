//! Which lines of a page are commands.

use super::page::{Block, Page};

/// Languages that no shell reads. In a block of any other, but for `yaml`, every line is a command.
const NOT_SHELL: [&str; 8] = ["diff", "html", "js", "json", "rust", "text", "toml", "ts"];
/// The first words by which a command is known outside a shell's block.
const PROGRAMS: [&str; 7] = ["cargo", "mapwright", "node", "npm", "npx", "pip", "python"];

pub(super) struct Command {
    pub(super) line: String,
    pub(super) exit_code: i32,
}

impl Command {
    /// The arguments, if it starts mapwright.
    pub(super) fn arguments(&self) -> Option<&str> {
        arguments(&self.line)
    }
}

pub(super) fn arguments(line: &str) -> Option<&str> {
    let starts = ["mapwright ", "./mapwright ", r".\mapwright ", "cargo run -- ", "cargo run --release -- "];
    starts.iter().find_map(|start| line.strip_prefix(start))
}

pub(super) fn looks_like_command(line: &str) -> bool {
    arguments(line).is_some()
        || without_variables(line).split_once(' ').is_some_and(|(first, _)| PROGRAMS.contains(&first))
}

/// Without the `NAME=value` words in front.
pub(super) fn without_variables(line: &str) -> &str {
    match line.split_once(' ') {
        Some((first, rest)) if first.contains('=') => without_variables(rest),
        _ => line,
    }
}

pub(super) fn of(page: &Page) -> Vec<Command> {
    page.blocks.iter().flat_map(in_block).collect()
}

fn in_block(block: &Block) -> Vec<Command> {
    let language = block.info.split([' ', ',']).next().unwrap();
    let exit_code = i32::from(block.info.ends_with(" exit=1"));
    let lines = block.text.lines().map(str::trim);
    let command = |line: &str| Command { line: line.to_owned(), exit_code };
    let is_typed = |line: &&str| !line.is_empty() && !line.starts_with('#');
    match language {
        "yaml" | "yml" => workflow_steps(&block.text).into_iter().filter(is_typed).map(command).collect(),
        _ if NOT_SHELL.contains(&language) => lines.filter_map(among_text).collect(),
        _ => lines.filter(is_typed).map(command).collect(),
    }
}

/// The reference of codes marks its examples as `bad:` or `good:`.
fn among_text(line: &str) -> Option<Command> {
    let rest = ["bad:", "good:", "$ "].iter().find_map(|mark| line.strip_prefix(mark)).unwrap_or(line).trim();
    let exit_code = i32::from(line.starts_with("bad:"));
    looks_like_command(rest).then(|| Command { line: rest.to_owned(), exit_code })
}

/// What follows each `run:`, on its line or indented below it.
fn workflow_steps(yaml: &str) -> Vec<&str> {
    let (mut steps, mut run_column) = (Vec::new(), None);
    for line in yaml.lines().filter(|line| !line.trim().is_empty()) {
        let content = line.trim_start_matches([' ', '-']);
        let column = line.len() - content.len();
        if run_column.is_some_and(|run| column > run) {
            steps.push(line.trim());
            continue;
        }
        let value = content.strip_prefix("run:").map(str::trim);
        run_column = value.map(|_| column);
        steps.extend(value.filter(|value| !value.starts_with(['|', '>'])));
    }
    steps
}

#[test]
fn a_command_is_found_in_any_kind_of_block() {
    let markdown = "
```powershell
# A comment
anything at all
```

1. In a list:

   ```sh exit=1
   mapwright diff a b
   ```

```text
name  archive
bad:  mapwright import a.zip
$ cargo test
```

```yaml
- run: mapwright check a
  shell: bash
- name: Two
  run: |
    mapwright check b
    tar xf c
- uses: another
```
";
    let found = of(&Page::parse("page.md", markdown));
    assert_eq!(
        Vec::from_iter(found.iter().map(|command| (command.line.as_str(), command.exit_code))),
        [
            ("anything at all", 0),
            ("mapwright diff a b", 1),
            ("mapwright import a.zip", 1),
            ("cargo test", 0),
            ("mapwright check a", 0),
            ("mapwright check b", 0),
            ("tar xf c", 0),
        ]
    );
}
