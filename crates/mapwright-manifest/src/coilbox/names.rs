//! Coilbox's rules for ids, file names and game names.

use crate::Color;

/// The id of a location that has no `id` of its own. Empty when the name gives none.
///
/// ```
/// use mapwright_manifest::coilbox::default_id;
///
/// assert_eq!(default_id("O'Dun Mere #2"), "o-dun-mere-2");
/// assert_eq!(default_id("Überwald"), "berwald");
/// ```
pub fn default_id(name: &str) -> String {
    let mut id = String::with_capacity(name.len());
    for letter in name.chars().flat_map(char::to_lowercase) {
        if letter.is_ascii_alphanumeric() {
            id.push(letter);
        } else if !id.is_empty() && !id.ends_with('-') {
            id.push('-');
        }
    }
    id.truncate(id.trim_end_matches('-').len());
    id
}

/// The text without what JavaScript counts as white space at its ends.
pub fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

fn is_space(letter: char) -> bool {
    letter == '\u{feff}' || (letter.is_whitespace() && letter != '\u{85}')
}

/// Whether the text opens with a URL scheme and a colon, as `data:` and `C:` do.
pub fn opens_like_url(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "+.-".contains(c)).starts_with(':')
}

/// Whether every JavaScript object has a property of that name, as with `constructor` and `__proto__`.
///
/// Coilbox looks ids and step types up in plain objects, so these names are found where nobody put them.
pub fn is_inherited_name(name: &str) -> bool {
    matches!(
        name,
        "constructor"
            | "hasOwnProperty"
            | "isPrototypeOf"
            | "propertyIsEnumerable"
            | "toLocaleString"
            | "toString"
            | "valueOf"
            | "__defineGetter__"
            | "__defineSetter__"
            | "__lookupGetter__"
            | "__lookupSetter__"
            | "__proto__"
    )
}

/// Whether two full names are versions of one game.
///
/// ```
/// assert!(mapwright_manifest::coilbox::same_game_family("Quarry Wars 2.4", "QuarryWars v3"));
/// ```
pub fn same_game_family(a: &str, b: &str) -> bool {
    family(a) == family(b)
}

fn family(name: &str) -> String {
    let mut words: Vec<&str> = name.split(is_space).filter(|word| !word.is_empty()).collect();
    while words.len() > 1 && words.pop_if(|word| word.contains(|c: char| c.is_ascii_digit())).is_some() {}
    let name = words.join(" ").to_lowercase();
    let bytes = name.as_bytes();
    let opens_version = |at: usize| {
        bytes[at] == b'v'
            && bytes.get(at + 1).is_some_and(u8::is_ascii_digit)
            && !bytes[..at].last().is_some_and(|before| before.is_ascii_alphanumeric() || *before == b'_')
    };
    let kept = name.char_indices().filter(|&(at, c)| c.is_ascii_alphanumeric() && !opens_version(at));
    kept.map(|(_, letter)| letter).collect()
}

/// Whether the [`default_id`] of the name drops a letter or an accent.
pub(super) fn loses_letters(name: &str) -> bool {
    name.chars().any(|c| !c.is_ascii() && (c.is_alphanumeric() || ('\u{300}'..='\u{36f}').contains(&c)))
}

/// What keeps a name from being that of a file in a map's folder, and the help.
pub(super) fn file_name_fault(name: &str) -> Option<(&'static str, &'static str)> {
    const MOVE_IN: &str = "put the file in the map's folder and give its path from there";
    if opens_like_url(name) {
        Some(("opens like a URL or a drive letter", MOVE_IN))
    } else if name.contains('\\') {
        Some(("has a backslash", "write / between folders, on Windows too"))
    } else if name.starts_with('/') {
        Some(("starts with /", MOVE_IN))
    } else if name.split('/').any(|step| step == "..") {
        Some(("has a .. step", MOVE_IN))
    } else if name.split('/').any(str::is_empty) {
        Some(("has an empty step", "remove the doubled or final /"))
    } else {
        None
    }
}

/// The colour that was most likely meant by one without its `#`, with three digits, or with O for 0.
pub(crate) fn guess_color(text: &str) -> Option<Color> {
    let text = text.trim();
    let digits = text.strip_prefix('#').or_else(|| text.strip_prefix("0x")).unwrap_or(text);
    let digits: String = match digits.len() {
        3 if text.starts_with('#') => digits.chars().flat_map(|digit| [digit; 2]).collect(),
        6 => digits.replace(['o', 'O'], "0"),
        _ => return None,
    };
    Color::from_hex(&format!("#{digits}"))
}

/// Whether the name ends in `ending`, in any case.
pub(super) fn has_extension(name: &str, ending: &str) -> bool {
    let tail = name.len().checked_sub(ending.len()).and_then(|start| name.get(start..));
    tail.is_some_and(|tail| tail.eq_ignore_ascii_case(ending))
}
