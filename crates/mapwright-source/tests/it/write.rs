use std::fs;
use std::io::{self, Read};
use std::path::Path;

use mapwright_source::write::{self, Error};
use mapwright_source::{Folder, Memory, Source};

fn names(folder: impl AsRef<Path>) -> Vec<String> {
    Folder::new(folder.as_ref()).unwrap().names().to_vec()
}

fn make_read_only(path: &Path) {
    let mut permissions = fs::metadata(path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(path, permissions).unwrap();
}

struct Failing;

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::StorageFull.into())
    }
}

#[test]
fn a_failure_leaves_the_old_file_and_no_new_folder() {
    let top = tempfile::tempdir().unwrap();
    fs::write(top.path().join("old"), "whole").unwrap();
    for name in ["old", "new/deep/file"] {
        let error = write::file(top.path().join(name), b"half".chain(Failing)).unwrap_err();
        assert!(std::error::Error::source(&error).unwrap().is::<io::Error>());
    }
    assert_eq!(fs::read(top.path().join("old")).unwrap(), b"whole");
    assert_eq!(fs::read_dir(&top).unwrap().count(), 1);
}

#[test]
fn a_scratch_file_has_no_name_and_makes_no_folder() {
    let top = tempfile::tempdir().unwrap();
    drop(write::scratch(top.path().join("new/map.zip")).unwrap());
    assert_eq!(fs::read_dir(&top).unwrap().count(), 0);
}

#[test]
fn a_detour_through_a_missing_folder_is_seen_through() {
    let top = tempfile::tempdir().unwrap();
    fs::write(top.path().join("a"), "mine").unwrap();
    assert_eq!(write::target(top.path().join("x/y/../../a")).unwrap(), top.path().join("a"));
    let error = write::new_files(&Memory::new().with("a", "theirs"), top.path().join("x/..")).unwrap_err();
    assert!(matches!(error, Error::Exists(_)));
}

#[test]
fn new_files_overwrite_nothing_and_are_never_half_made() {
    let top = tempfile::tempdir().unwrap();
    let files = Memory::new().with("a", "1").with("b/c", "2");
    fs::write(top.path().join("b"), "in the way").unwrap();
    assert!(matches!(write::new_files(&files, &top), Err(Error::Io { .. })));
    assert_eq!(names(&top), ["b"]);

    let folder = top.path().join("new/map");
    write::new_files(&files, &folder).unwrap();
    write::new_files(&files, &folder).unwrap();
    assert!(matches!(
        write::new_files(&files.with("b/c", "3").with("0", ""), &folder),
        Err(Error::Exists(_))
    ));
    assert_eq!((fs::read(folder.join("b/c")).unwrap(), names(&folder).len()), (b"2".to_vec(), 2));
    assert!(write::new_files(&Memory::new().with("../out", ""), &folder).is_err());
}

#[test]
fn changed_files_are_all_written_or_none() {
    let top = tempfile::tempdir().unwrap();
    let old = Memory::new().with("a", "old").with("z", "old");
    let new = Memory::new().with("a", "new").with("m", "new").with("z", "new");
    let held = || {
        Memory::from_iter(names(&top).into_iter().map(|n| (n.clone(), fs::read(top.path().join(n)).unwrap())))
    };
    write::new_files(&old, &top).unwrap();

    let stale = old.clone().with("z", "odd");
    assert!(matches!(write::changed_files(&stale, &new, &top), Err(Error::Changed(_))));
    assert!(matches!(write::changed_files(&Memory::new(), &new, &top), Err(Error::Exists(_))));
    assert_eq!(held(), old);
    write::changed_files(&old, &new, &top).unwrap();
    assert_eq!(held(), new);

    make_read_only(&top.path().join("z"));
    assert!(matches!(write::changed_files(&new, &old, &top), Err(Error::ReadOnly(_))));
    assert_eq!(held(), new);
}

#[cfg(unix)]
#[test]
fn links_are_written_through_and_modes_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let top = tempfile::tempdir().unwrap();
    let path = |name: &str| top.path().join(name);
    fs::write(path("private"), "old").unwrap();
    fs::set_permissions(path("private"), fs::Permissions::from_mode(0o600)).unwrap();
    for (target, link) in [("private", "near"), ("near", "far"), ("later", "dangling"), ("loop", "loop")] {
        symlink(target, path(link)).unwrap();
    }
    for (link, target) in [("far", "private"), ("dangling", "later")] {
        write::file(path(link), &b"new"[..]).unwrap();
        assert!(path(link).is_symlink());
        assert_eq!(fs::read(path(target)).unwrap(), b"new");
    }
    assert_eq!(fs::metadata(path("private")).unwrap().permissions().mode() & 0o777, 0o600);
    assert!(write::file(path("loop"), io::empty()).is_err());
    assert_eq!(names(&top), ["later", "private"]);
}

#[cfg(unix)]
#[test]
fn a_pipe_is_written_to() {
    let top = tempfile::tempdir().unwrap();
    let pipe = top.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    std::thread::scope(|scope| {
        let reader = scope.spawn(|| fs::read(&pipe).unwrap());
        write::file(&pipe, &b"through"[..]).unwrap();
        assert_eq!(reader.join().unwrap(), b"through");
    });
    assert!(write::is_stream(&pipe));
}

#[cfg(windows)]
#[test]
fn no_device_or_stream_is_taken_for_a_file() {
    let top = tempfile::tempdir().unwrap();
    fs::write(top.path().join("mine"), "mine").unwrap();
    for name in ["nul", "aux.png", "con/a.png", "mine:stream", "mine.", "mine ", "a?/b"] {
        let files = Memory::new().with("a/first", "").with(name, "new");
        let error = write::new_files(&files, top.path()).unwrap_err();
        assert!(
            matches!(error, Error::Io { cause, .. } if cause.to_string().starts_with("on Windows ")),
            "{name}"
        );
        assert_eq!(names(&top), ["mine"]);
    }
    assert_eq!(fs::read(top.path().join("mine")).unwrap(), b"mine");
}

#[test]
fn a_path_may_pass_260_characters() {
    let (top, name) = (tempfile::tempdir().unwrap(), format!("{}a.tex", "folder/".repeat(40)));
    for content in ["old", "new"] {
        write::file(top.path().join(&name), content.as_bytes()).unwrap();
        assert_eq!(fs::read_to_string(top.path().join(&name)).unwrap(), content);
    }
    assert_eq!(names(&top), [name]);
}
