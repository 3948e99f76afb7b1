//! Endless input, little memory, closed pipes, a busy port and nowhere to write.

use std::fs;
use std::net::TcpListener;
use std::process::Stdio;
use std::time::Duration;

use assert_cmd::Command;

use crate::support::{complaint, cutcard, reference};

/// Every way to hand cutcard a file, which goes last.
const READERS: [&[&str]; 10] = [
    &["rules", "--rules"],
    &["deal"],
    &["edge", "--chart"],
    &["grade"],
    &["sim", "--rounds", "1", "--player"],
    &["ramp", "--bankroll", "10000", "--from"],
    &["merge"],
    &["verify"],
    &["verify", "-", "--receipts"],
    &["train", "--file"],
];

/// The binary, after a shell has set some limits.
fn limited(limits: &str, arguments: &[&str]) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{limits}; exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_cutcard")]);
    shell.args(arguments).timeout(Duration::from_secs(60));
    shell
}

#[test]
fn endless_huge_and_deep_files_are_refused_within_200_mb() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, content: String| {
        let path = folder.path().join(name);
        fs::write(&path, content).unwrap();
        path.display().to_string()
    };
    let files = [
        "/dev/zero".to_owned(),
        file("huge", "16,H,H,H,H,H,H,H,H,H,H\n".repeat(400_000)),
        file("deep.json", format!("{{\"rules\":{{\"chips\":{}", "[".repeat(50_000))),
        file("deep.toml", format!("chips = {}", "[".repeat(50_000))),
        file("many.toml", (0..5_000).map(|key| format!("k{key} = 1\n")).collect()),
        file("dotted.toml", format!("{}a = 1", "a.".repeat(25_000))),
    ];
    for (reader, file) in READERS.iter().flat_map(|it| files.iter().map(move |file| (it, file))) {
        let message = complaint(limited("ulimit -d 200000", reader).arg(file), 2);
        assert!(message.contains(file.as_str()), "{reader:?} {file}: {message:.500}");
        assert!(message.len() < 4_000, "{reader:?} {file}: {message:.500}");
    }
}

#[test]
fn endless_blank_lines_are_refused() {
    for reader in ["verify", "deal"] {
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"yes "" | "$0" "$1" -"#, env!("CARGO_BIN_EXE_cutcard"), reader]);
        let message = complaint(shell.timeout(Duration::from_secs(60)), 2);
        assert!(message.contains("blank"), "{reader}: {message}");
    }
}

#[test]
fn output_that_nobody_reads_ends_quietly() {
    let rounds = reference("rounds-random.jsonl");
    for arguments in [
        &["deal", &rounds][..],
        &["chart"],
        &["edge", "--json"],
        &["rules", "--presets"],
        &["sim", "--rounds", "1000", "--engine", "table"],
        &["openapi"],
        &["completions", "zsh"],
        &["--help"],
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_cutcard"));
        let ran = command.args(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        let message = String::from_utf8_lossy(&ran.stderr);
        assert!(ran.status.success() && !message.contains("error"), "{arguments:?}: {message}");
    }
}

#[test]
fn a_busy_port_is_named_and_no_house_is_founded() {
    let (folder, taken) = (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = taken.local_addr().unwrap().to_string();
    let mut serve = cutcard(&["serve", "--no-open", "--listen", &address, "--db", "house.db"]);
    let message = complaint(serve.current_dir(&folder), 1);
    assert!(message.contains(&format!("{address} is in use")), "{message}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

/// Not even root can make a file in /sys.
#[cfg(target_os = "linux")]
#[test]
fn a_folder_that_takes_no_files_is_named() {
    for writer in [
        &["serve", "--no-open", "--listen", "127.0.0.1:0", "--db"][..],
        &["sim", "--rounds", "1000", "--engine", "table", "--save"],
    ] {
        let message = complaint(cutcard(writer).arg("/sys/cutcard"), 1);
        assert!(message.contains("cannot") && message.contains("/sys/cutcard"), "{message}");
    }
}

#[test]
fn a_save_that_fills_the_disk_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("run.json"), "an earlier run").unwrap();
    let save = ["sim", "--rounds", "1000", "--engine", "table", "--save", "run.json"];
    let message = complaint(limited("trap '' XFSZ; ulimit -f 1", &save).current_dir(&folder), 1);
    assert!(message.contains("cannot write run.json"), "{message}");
    assert_eq!(fs::read_to_string(folder.path().join("run.json")).unwrap(), "an earlier run");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_save_to_stdout_joins_the_answer_where_that_goes_to_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let save = ["sim", "--rounds", "1000", "--engine", "table", "--json", "--save", "/dev/stdout"];
    limited("exec > both", &save).current_dir(&folder).assert().success();
    let both = fs::read_to_string(folder.path().join("both")).unwrap();
    let documents = serde_json::Deserializer::from_str(&both).into_iter::<serde_json::Value>();
    assert_eq!(documents.map(Result::unwrap).count(), 2);
}
