//! What reaches the terminal.

use std::process::Stdio;

use crate::sandbox::{Run, Sandbox};

#[test]
fn map_text_neither_moves_the_cursor_nor_commands_a_runner() {
    let sandbox = Sandbox::isle();
    let hostile = r"\u001b[2J\u009b2J\u202e\r\n::error::forged ##[error]forged";
    sandbox.edit("isle/map.json", "\"title\": \"", &format!("\"title\": \"::error::{hostile}"));
    sandbox.edit("isle/map.json", "\"name\": \"Tide", &format!("\"name\": \"\u{9b}{hostile}"));
    let mut runs =
        ["inspect isle", "inspect isle --format json"].map(|line| sandbox.run(line).exits(0).out).to_vec();
    sandbox.edit("isle/map.json", "[\"greyfell\",", &format!("[\"\u{9b}{hostile}\","));
    runs.extend(["check isle", "check isle --format json"].map(|line| sandbox.run(line).exits(1).out));
    for out in runs {
        assert!(out.contains("forged"), "{out}");
        assert!(!out.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\r']) && !out.contains("##["), "{out}");
        assert!(out.lines().all(|line| !line.trim_start().starts_with("::")), "{out}");
    }
    let annotations = sandbox.run("check isle --format github").exits(1).out;
    assert_eq!(annotations.lines().filter(|line| line.starts_with("::")).count(), 1, "{annotations}");
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let sandbox = Sandbox::isle();
    let has_colour = |variables: &[&str]| {
        let mut command = sandbox.command("check isle");
        Run::of(command.envs(variables.iter().map(|name| (name, "1")))).out.contains('\u{1b}')
    };
    assert!(has_colour(&["CLICOLOR_FORCE"]));
    assert!(!has_colour(&[]) && !has_colour(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_verdict() {
    let sandbox = Sandbox::isle();
    sandbox.write("broken/map.json", "{}");
    for (arguments, code) in [("inspect isle --format json", 0), ("completions bash", 0), ("check broken", 1)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Run::of(sandbox.command(arguments).stdout(Stdio::from(writer))).exits(code).err, "");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_a_failure() {
    let sandbox = Sandbox::isle();
    let full = std::fs::File::create("/dev/full").unwrap();
    Run::of(sandbox.command("check isle").stdout(full)).exits(2).complains("cannot write the output");
}
