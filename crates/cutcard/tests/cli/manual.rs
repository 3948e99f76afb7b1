//! The manual and the help say what is so.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{cutcard, in_repository, stdout};

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let docs = fs::read_dir(in_repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages
        .chain(["README.md", "CHANGELOG.md"].map(in_repository))
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

/// A page's `sh` blocks run in order, in one empty folder. Blocks that need a person, a server or
/// minutes are marked `console`.
#[cfg(unix)]
#[test]
fn every_unattended_command_in_the_manual_runs() {
    let binaries = Path::new(env!("CARGO_BIN_EXE_cutcard")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut blocks_run = 0;
    for (page, text) in pages() {
        let folder = tempfile::tempdir().unwrap();
        for block in text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next()) {
            let mut shell = std::process::Command::new("sh");
            shell.args(["-ec", block]).current_dir(&folder).env("PATH", &path);
            let ran =
                shell.env("HOME", folder.path()).env_remove("XDG_DATA_HOME").output().unwrap();
            assert!(
                ran.status.success(),
                "{}:\n{block}\n{}",
                page.display(),
                String::from_utf8_lossy(&ran.stderr)
            );
            blocks_run += 1;
        }
    }
    assert!(blocks_run > 15);
}

#[test]
fn every_link_in_the_manual_leads_to_a_file() {
    for (page, text) in pages() {
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.is_empty() && !target.contains("://")) {
            assert!(
                Path::exists(&page.with_file_name(target)),
                "{} links to {target}",
                page.display()
            );
        }
    }
}

#[test]
fn every_command_has_an_example_in_its_help_and_is_completed() {
    let (help, completions) =
        (stdout(&mut cutcard(&["--help"])), stdout(&mut cutcard(&["completions", "bash"])));
    let list = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let names = list.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands: Vec<&str> = names.filter(|name| !["", "help"].contains(name)).collect();
    assert!(commands.contains(&"serve") && commands.contains(&"sim"));
    for command in commands {
        let help = stdout(&mut cutcard(&[command, "--help"]));
        let example = help.split_once("Example").map(|(_, example)| example);
        assert!(
            example.is_some_and(|example| example.contains(&format!("cutcard {command}"))),
            "{help}"
        );
        assert!(completions.contains(command));
    }
}
