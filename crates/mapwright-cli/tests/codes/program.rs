//! Runs the real program in a temporary folder.

use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::finding::Finding;
use crate::input::Input;

pub(crate) struct Program {
    folder: TempDir,
    command: String,
}

impl Program {
    pub(crate) fn on(input: &Input) -> Self {
        let folder = tempfile::tempdir().unwrap();
        input.write(folder.path());
        Self { folder, command: input.command() }
    }

    /// What `mapwright explain` prints for a code, or for `""` its list.
    pub(crate) fn explain(code: &str) -> String {
        Self::on(&Input::default().run("explain")).run(code).0
    }

    /// The command, all that it prints and its exit code.
    pub(crate) fn transcript(&self) -> String {
        let (out, err, code) = self.run("");
        format!("$ mapwright {}\n{err}{out}[exit {code}]\n", self.command)
    }

    /// The findings in the command's JSON, after further arguments.
    pub(crate) fn findings(&self, more: &str) -> Vec<Finding> {
        let (out, err, _) = self.run(&format!("{more} --format json"));
        let json: Value =
            serde_json::from_str(&out).unwrap_or_else(|_| panic!("{}: {out}{err}", self.command));
        Finding::all_in(&json)
    }

    fn run(&self, more: &str) -> (String, String, i32) {
        let output = Command::new(env!("CARGO_BIN_EXE_mapwright"))
            .args(self.command.split_whitespace().chain(more.split_whitespace()))
            .current_dir(&self.folder)
            .envs(["HOME", "XDG_DATA_HOME", "APPDATA"].map(|name| (name, self.folder.path().join("home"))))
            .env("NO_COLOR", "1")
            .env_remove("CLICOLOR_FORCE")
            .output()
            .unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (out, err, output.status.code().unwrap())
    }
}
