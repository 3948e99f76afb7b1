//! Playing with no server to start.

use std::fs;
use std::path::Path;

use super::{assert_says, play};
use crate::harness::{Database, Server};
use crate::support::{complaint, stdout};

const ROUNDS: &str = "deal 25\nno\nstand\ndeal\nno\nstand\n";

fn in_house(home: &Path, flags: &[&str], commands: &str) -> String {
    let file = home.join("house.db").display().to_string();
    stdout(play(home, &["--db", &file]).args(flags).write_stdin(commands))
}

fn last_line(text: &str) -> &str {
    text.lines().last().unwrap()
}

#[test]
fn a_seed_deals_the_same_game_every_time_and_keeps_nothing() {
    let home = tempfile::tempdir().unwrap();
    let game = || stdout(play(home.path(), &["--seed", "1", "--table", "1"]).write_stdin(ROUNDS));
    let first = game();
    assert_says(&first, &["Round 1.", "Round 2.", "The round is over.", "You leave with"]);
    assert_eq!(first, game());
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
}

#[test]
fn the_bankroll_and_a_half_played_hand_are_there_next_time() {
    let (home, unbroken) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let flags = ["--seed", "1", "--rules", "downtown"];
    let before = in_house(home.path(), &flags, "deal 25\n");
    assert_eq!(last_line(&before), "You have 1000.00. Your hand will be here next time.");

    let after = in_house(home.path(), &flags[..2], "stand\ndeal\nno\nstand\n");
    assert_says(&after, &["Downtown", "25.00 on the", "You stand.", "Round 2."]);
    assert_eq!(last_line(&after), last_line(&in_house(unbroken.path(), &flags, ROUNDS)));

    let other = in_house(home.path(), &["--seed", "1", "--name", "Ada", "--table", "1"], "");
    assert_eq!(last_line(&other), "You leave with 1000.00.");
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = fs::metadata(home.path().join("tokens.jsonl")).unwrap().permissions().mode();
        assert_eq!(mode & 0o077, 0, "others can read the tokens");
    }
}

#[test]
fn a_file_that_is_busy_or_cannot_be_written_gives_way_to_a_temporary_one() {
    let server = Server::start(Database::sqlite(), &[]);
    let (home, busy) = (server.database.folder.path(), &server.database.address);
    for (file, cause) in [(busy, "another cutcard is using"), (&format!("{busy}/x"), "cannot open")]
    {
        let told = stdout(play(home, &["--db", file, "--table", "1"]).write_stdin("bet 10\n"));
        assert_says(&told, &["This game will not be kept: ", cause, "You bet 10.00."]);
    }
}

#[test]
fn bad_flags_are_refused_with_their_cause() {
    let home = tempfile::tempdir().unwrap();
    for (flags, cause) in [
        (&["--seed", "1", "--table", "99"][..], "there is no such table"),
        (&["--seed", "1", "--name", "\x1b[2J"], "a name cannot hold control characters"),
        (&["--rule", "decks=9"], "decks"),
        (&["--rules", "downtown", "--table", "1"], "a table or rules, not both"),
        (&["127.0.0.1:port"], "write a host and port"),
    ] {
        assert_says(&complaint(&mut play(home.path(), flags), 2), &[cause]);
    }
}
