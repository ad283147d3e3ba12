//! The names that Windows cannot give to a file or a folder.

use std::fmt;

const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "conin$", "conout$"];
/// Each of these is a device with a digit after it.
const PORTS: [&str; 2] = ["com", "lpt"];

/// Why Windows cannot create a file or a folder of some name. It displays as a clause.
///
/// ```
/// use mapwright_core::WindowsFault;
///
/// assert_eq!(WindowsFault::in_path("art/Aux.png"), Some(("art/Aux.png", WindowsFault::Device)));
/// assert_eq!(WindowsFault::in_path("new?/a.png"), Some(("new?", WindowsFault::Character('?'))));
/// assert_eq!(WindowsFault::in_path("art/auxiliary.png"), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WindowsFault {
    /// It is the name of a device, in any case and with any extension.
    Device,
    /// It has this character.
    Character(char),
    /// It ends in a dot or a space.
    Ending,
}

impl WindowsFault {
    /// The fault of one step of a path.
    pub fn of(step: &str) -> Option<Self> {
        match step.chars().find(|&letter| letter < ' ' || r#"<>:"/\|?*"#.contains(letter)) {
            Some(letter) => Some(Self::Character(letter)),
            None if is_device(step) => Some(Self::Device),
            None => step.ends_with(['.', ' ']).then_some(Self::Ending),
        }
    }

    /// The first fault in a `/`-separated path, and the path up to the end of that step.
    pub fn in_path(path: &str) -> Option<(&str, Self)> {
        let mut start = 0;
        path.split('/').find_map(|step| {
            let end = start + step.len();
            start = end + 1;
            Some((&path[..end], Self::of(step)?))
        })
    }
}

fn is_device(step: &str) -> bool {
    let stem = step.split('.').next().unwrap_or(step).trim_end_matches(' ');
    let is_among = |names: &[&str], word: &str| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    let port = stem.strip_suffix(|digit| matches!(digit, '1'..='9' | '¹' | '²' | '³'));
    is_among(&DEVICES, stem) || port.is_some_and(|port| is_among(&PORTS, port))
}

impl fmt::Display for WindowsFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Device => f.write_str("that name is kept for a device"),
            Self::Character(letter) if letter < ' ' => {
                write!(f, "no name may have the control character U+{:04X}", u32::from(letter))
            }
            Self::Character(letter) => write!(f, "no name may have `{letter}` in it"),
            Self::Ending => f.write_str("no name may end in a dot or a space"),
        }
    }
}

#[test]
fn each_rule_of_windows_has_its_fault() {
    for name in "CON prn.png Aux.tar.gz nul. com1 LPT9.bin COM¹.png lpt³ CONIN$ conout$.png".split(' ') {
        assert_eq!(WindowsFault::of(name), Some(WindowsFault::Device), "{name}");
    }
    assert_eq!(WindowsFault::of("nul .png"), Some(WindowsFault::Device));
    for letter in "<>:\"\\|?*\0\t\u{1f}".chars() {
        assert_eq!(WindowsFault::of(&format!("a{letter}.png")), Some(WindowsFault::Character(letter)));
    }
    assert_eq!(["art.", "art "].map(WindowsFault::of), [Some(WindowsFault::Ending); 2]);
    for name in ["console.png", "com.png", "com0", "com10", "a.con", ".aux", " a", "[WIP] île", "a\u{7f}", ""]
    {
        assert_eq!(WindowsFault::of(name), None, "{name}");
    }
}
