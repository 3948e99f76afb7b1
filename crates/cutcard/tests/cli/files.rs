//! The database file as people handle it: copied, made beforehand, misnamed and reused.

use std::fs;

use serde_json::json;

use crate::audit::audited;
use crate::faults::serve;
use crate::harness::{Database, Server, eventually};
use crate::support::{complaint, cutcard};

/// A house at which three rounds have been played.
fn played(server: Server) -> Server {
    let (table, ada) = (server.table(json!({})), server.guest("Ada"));
    ada.sit(&table, 1, 500);
    (0..3).for_each(|_| drop(ada.play_out(&table, ada.bet_and_deal(&table, 1))));
    server
}

/// The file alone, without its log.
fn copy_of(server: &Server) -> Database {
    let copy = Database::sqlite();
    fs::copy(&server.database.address, &copy.address).unwrap();
    copy
}

#[test]
fn the_file_alone_is_a_house_from_the_start_and_the_whole_house_once_it_is_quiet() {
    let server = Server::start(Database::sqlite(), &[]);
    assert_eq!(audited(&copy_of(&server))["ok"], true);
    let server = played(server);
    let whole = audited(&server.database);
    eventually(|| {
        let copy = copy_of(&server);
        let audit = cutcard(&["audit", "--json", "--db", &copy.address]).output().unwrap();
        (serde_json::from_slice(&audit.stdout).ok() == Some(whole.clone())).then_some(())
    });
}

#[cfg(unix)]
#[test]
fn a_closed_terminal_stops_the_server_cleanly() {
    // The tests themselves may run under `nohup`, which the server would respect.
    let mut command = std::process::Command::new("perl");
    command.args(["-e", "$SIG{HUP} = 'DEFAULT'; exec @ARGV", env!("CARGO_BIN_EXE_cutcard")]);
    let mut server = played(Server::run_by(command, Database::sqlite(), &[]));
    server.signal("HUP");
    assert_eq!(server.process.wait().unwrap().code(), Some(0));
    assert_eq!(audited(&copy_of(&server))["rounds"], 3);
}

#[cfg(unix)]
#[test]
fn a_file_that_was_made_beforehand_becomes_private() {
    use std::os::unix::fs::PermissionsExt;

    let database = Database::sqlite();
    fs::write(&database.address, "").unwrap();
    fs::set_permissions(&database.address, fs::Permissions::from_mode(0o644)).unwrap();
    let server = played(Server::start(database, &[]));
    for file in fs::read_dir(server.database.folder.path()).unwrap().map(Result::unwrap) {
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600, "{file:?}");
    }
}

#[test]
fn a_seed_is_refused_for_a_house_that_had_none() {
    let mut server = played(Server::start(Database::new(), &[]));
    server.kill();
    let before = audited(&server.database);
    let message = complaint(serve(&server.database).args(["--seed", "1"]), 2);
    assert!(message.contains("--seed would make their cards predictable"), "{message}");
    assert_eq!(audited(&server.database), before);
}

#[test]
fn an_address_that_is_not_understood_founds_no_house_and_is_not_repeated() {
    let place = Database::sqlite();
    for (address, status, cause) in [
        ("sqlite://x.db", 2, "neither a file's path nor"),
        ("postgresql+psycopg://u:hunter2@localhost/x", 2, "neither a file's path nor"),
        ("host=localhost password=hunter2", 2, "neither a file's path nor"),
        (
            "postgres://u:hunter2@localhost/x?host=/nowhere&channel_binding=require",
            1,
            "channel_binding",
        ),
        ("postgres:///x?host=/nowhere&sslpassword=hunter2", 1, "cannot"),
    ] {
        let mut serve = serve(&place.at(address.to_owned()));
        let message =
            complaint(serve.args(["--log-level", "trace"]).current_dir(&*place.folder), status);
        assert!(message.contains(cause) && !message.contains("hunter2"), "{message}");
    }
    assert_eq!(fs::read_dir(place.folder.path()).unwrap().count(), 0);
}

#[test]
fn a_malformed_line_of_a_password_file_is_not_logged() {
    let place = Database::sqlite();
    let passwords = place.folder.path().join("pgpass");
    fs::write(&passwords, "hunter2\n").unwrap();
    #[cfg(unix)]
    fs::set_permissions(&passwords, std::os::unix::fs::PermissionsExt::from_mode(0o600)).unwrap();
    let mut serve = serve(&place.at("postgres:///x?host=/nowhere".to_owned()));
    let message = complaint(serve.args(["--log-level", "trace"]).env("PGPASSFILE", passwords), 1);
    assert!(!message.contains("hunter2"), "{message}");
}
