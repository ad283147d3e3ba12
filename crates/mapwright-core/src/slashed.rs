use std::path::Path;

/// Paths as every message and report shows them.
pub trait Slashed {
    /// The path with `/` between its steps on every platform, and without the `\\?\` that Windows may put before it.
    /// Elsewhere a backslash is part of a name, and stays.
    fn slashed(&self) -> String;
}

impl Slashed for Path {
    fn slashed(&self) -> String {
        let text = self.to_string_lossy();
        if cfg!(windows) { of_windows(&text) } else { text.into_owned() }
    }
}

fn of_windows(path: &str) -> String {
    let path = path.replace('\\', "/");
    match path.strip_prefix("//?/") {
        Some(rest) if let Some(share) = rest.strip_prefix("UNC/") => format!("//{share}"),
        // A volume without a drive letter has no other name.
        Some(rest) if rest.as_bytes().get(1) == Some(&b':') => rest.to_owned(),
        _ => path,
    }
}

#[test]
fn only_windows_has_its_backslashes_turned() {
    assert_eq!(of_windows(r"maps\isle/map.json"), "maps/isle/map.json");
    assert_eq!(of_windows(r"\\?\C:\maps\isle"), "C:/maps/isle");
    assert_eq!(of_windows(r"\\?\UNC\nas\maps"), "//nas/maps");
    assert_eq!(of_windows(r"\\nas\maps"), "//nas/maps");
    assert_eq!(Path::new(r"a\b").slashed(), if cfg!(windows) { "a/b" } else { r"a\b" });
}
