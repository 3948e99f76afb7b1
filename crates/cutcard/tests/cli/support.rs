//! Running the binary, and finding the reference values.

use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

use crate::postgres::or_skip;

/// The binary with these arguments.
pub(crate) fn cutcard(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cutcard"));
    command.args(arguments);
    command
}

/// What a command that succeeds prints.
#[track_caller]
pub(crate) fn stdout(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

/// The JSON that a command prints.
#[track_caller]
pub(crate) fn json(command: &mut Command) -> Value {
    serde_json::from_str(&stdout(command)).unwrap()
}

/// The message of a command that ends with this status.
#[track_caller]
pub(crate) fn complaint(command: &mut Command, status: i32) -> String {
    String::from_utf8(command.assert().code(status).get_output().stderr.clone()).unwrap()
}

/// A path from the repository's root.
pub(crate) fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// A way to run one of the Python examples, unless there is no Python and the test is skipped.
pub(crate) fn python_example(name: &str) -> Option<impl Fn(&[&str]) -> Command> {
    let runs = |python: &&str| Command::new(python).arg("--version").ok().is_ok();
    let python = or_skip(["python3", "python"].into_iter().find(runs), "Python 3")?;
    let example = in_repository("examples").join(name);
    Some(move |arguments: &[&str]| {
        let mut command = Command::new(python);
        command.arg(&example).args(arguments).env("no_proxy", "*");
        command
    })
}

/// The path of a reference file.
pub(crate) fn reference(name: &str) -> String {
    in_repository("tests/data").join(name).display().to_string()
}

/// Each line of some JSON lines.
pub(crate) fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}
