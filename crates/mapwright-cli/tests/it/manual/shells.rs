//! A command of the manual means the same in sh, PowerShell and cmd.

use super::{commands, page};

/// The first character that one of the shells would not pass on as it is. For instance, cmd knows neither `#` comments
/// nor single quotes, and PowerShell makes a list of `a,b`.
fn special_character(arguments: &str) -> Option<char> {
    let in_part = |(index, part): (usize, &str)| {
        let special = if index % 2 == 1 { "$%`!\\" } else { "$%`!\\#'|<>&;,(){}^*?~" };
        part.chars().find(|&character| special.contains(character))
    };
    arguments.split('"').enumerate().find_map(in_part).or(arguments.contains(" @").then_some('@'))
}

#[test]
fn no_command_needs_a_particular_shell() {
    for page in page::all() {
        for command in commands::of(&page) {
            let special = command.arguments().and_then(special_character);
            assert_eq!(special, None, "{}: {}", page.name, command.line);
        }
    }
}

#[test]
fn double_quotes_protect_only_what_they_protect_in_every_shell() {
    let lines =
        [r##"--lines "#000000,#ffffff""##, "diff a b # differs", "schema map.json > a", r#"check "$MAP""#];
    assert_eq!(lines.map(special_character), [None, Some('#'), Some('>'), Some('$')]);
}
