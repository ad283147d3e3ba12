//! The files of a case, and the command that is run on them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

#[derive(Clone, Default)]
pub(crate) struct Input {
    /// Where the files lie. The names in fixes count from here too.
    folder: String,
    pub(crate) files: BTreeMap<String, Vec<u8>>,
    /// A file of zeros and its length, which is never held in memory.
    huge_file: Option<(String, u64)>,
    others: Vec<Input>,
    command: Option<String>,
    /// Why the finding has no fix, although it says "did you mean".
    pub(crate) why_no_fix: Option<&'static str>,
}

impl Input {
    pub(crate) fn new(folder: &str) -> Self {
        Self::default().at(folder)
    }

    /// Moves the files to another folder.
    pub(crate) fn at(self, folder: &str) -> Self {
        Self { folder: folder.into(), ..self }
    }

    pub(crate) fn file(mut self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.files.insert(name.into(), bytes.into());
        self
    }

    pub(crate) fn huge_file(self, name: &str, mebibytes: u64) -> Self {
        Self { huge_file: Some((name.into(), mebibytes << 20)), ..self }
    }

    pub(crate) fn without(mut self, name: &str) -> Self {
        self.files.remove(name).expect(name);
        self
    }

    pub(crate) fn rename(self, from: &str, to: &str) -> Self {
        let bytes = self.files[from].clone();
        self.without(from).file(to, bytes)
    }

    pub(crate) fn change(mut self, name: &str, change: impl FnOnce(&mut Vec<u8>)) -> Self {
        change(self.files.get_mut(name).expect(name));
        self
    }

    pub(crate) fn prepend(self, name: &str, text: &str) -> Self {
        self.change(name, |bytes| _ = bytes.splice(..0, text.bytes()))
    }

    pub(crate) fn append(self, name: &str, text: &str) -> Self {
        self.change(name, |bytes| bytes.extend(text.bytes()))
    }

    /// Replaces a text that the file has exactly once.
    pub(crate) fn edit(self, name: &str, from: &str, to: &str) -> Self {
        self.change(name, |bytes| {
            let text = str::from_utf8(bytes).unwrap();
            assert_eq!(text.matches(from).count(), 1, "{from} in {text}");
            *bytes = text.replace(from, to).into();
        })
    }

    /// Adds the files of another input, in their own folder.
    pub(crate) fn and(mut self, other: Self) -> Self {
        self.others.push(other);
        self
    }

    /// Sets the arguments, which are otherwise `check FOLDER`.
    pub(crate) fn run(self, command: &str) -> Self {
        Self { command: Some(command.into()), ..self }
    }

    pub(crate) fn no_fix(self, reason: &'static str) -> Self {
        Self { why_no_fix: Some(reason), ..self }
    }

    pub(crate) fn command(&self) -> String {
        self.command.clone().unwrap_or_else(|| format!("check {}", self.folder))
    }

    pub(crate) fn write(&self, root: &Path) {
        let path = |name: &str| {
            let path = root.join(&self.folder).join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            path
        };
        for (name, bytes) in &self.files {
            fs::write(path(name), bytes).unwrap();
        }
        if let Some((name, len)) = &self.huge_file {
            fs::File::create(path(name)).unwrap().set_len(*len).unwrap();
        }
        self.others.iter().for_each(|other| other.write(root));
    }
}
