//! The real server, killed, starved of disk, stopped and doubled.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::audit::audited;
use crate::harness::{Client, Database, Server, eventually, lively_move};
use crate::support::{complaint, cutcard, json_lines};

/// What a lone player in seat 1 does next, with an id that is new for each state of the table.
fn next_command(view: &Value) -> Value {
    let (seat, prompt) = (&view["seats"][0], &view["prompts"][0]);
    let mut command = if prompt.is_object() {
        json!({"type": lively_move(view, prompt), "turn": prompt["turn"]})
    } else if seat.is_null() {
        json!({"type": "sit", "buy_in": 1000})
    } else if seat["wager"].is_object() && seat["hands"] == json!([]) {
        json!({"type": "deal"})
    } else {
        json!({"type": "bet", "amount": 1})
    };
    command["seat"] = json!(1);
    command["id"] = json!(format!("after {}", view["seq"]));
    command
}

fn cheap_table(server: &Server) -> String {
    server.table(json!({"rules": {"decks": 1, "min_bet": 1}}))
}

/// Closes a table, and checks that its record holds each of these commands once and no other.
fn assert_kept_once(server: &Server, player: &Client, table: &str, acknowledged: &[Value]) {
    let mut ids: Vec<Value> = acknowledged.iter().map(|command| command["id"].clone()).collect();
    let mut view = player.get(table).ok();
    while view["prompts"][0].is_object() {
        let command = next_command(&view);
        ids.push(command["id"].clone());
        view = player.command(table, command).ok();
    }
    server.pit().post(&format!("{table}/close"), Value::Null).ok();
    let export = json_lines(&player.get(&format!("{table}/export")).text);
    let kept = export.iter().filter_map(|line| line["entry"].get("command"));
    assert!(kept.eq(&ids), "{table} holds other commands than {ids:?}");
    assert_eq!(audited(&server.database)["ok"], true);
}

/// Players who send a command again until some server answers it.
#[derive(Default)]
struct Crowd {
    /// Each table's player at the server of the moment, while there is one.
    lines: Mutex<BTreeMap<String, Client>>,
    answers: AtomicU64,
    goes_home: AtomicBool,
}

impl Crowd {
    fn play(&self, table: &str, mut view: Value) -> Vec<Value> {
        let mut acknowledged = Vec::new();
        while !self.goes_home.load(Ordering::Relaxed) {
            let command = next_command(&view);
            view = eventually(|| {
                let client = self.lines.lock().unwrap().get(table)?.clone();
                let answer =
                    client.try_call("POST", &format!("{table}/commands"), &command).ok()?;
                (answer.status != 503).then(|| answer.ok())
            });
            acknowledged.push(command);
            self.answers.fetch_add(1, Ordering::Relaxed);
        }
        acknowledged
    }

    /// Lets play go on for some commands, and then for a part of one more.
    fn wait(&self, commands: u64, moment: Duration) {
        let enough = self.answers.load(Ordering::Relaxed) + commands;
        eventually(|| (self.answers.load(Ordering::Relaxed) >= enough).then_some(()));
        thread::sleep(moment);
    }
}

/// Ends the server in this way, again and again, under four players.
fn play_through(stops: u32, stop: impl Fn(&mut Server)) {
    let (mut server, crowd) = (Server::start(Database::sqlite(), &[]), Crowd::default());
    let seats: Vec<_> = (0..4).map(|_| (cheap_table(&server), server.guest("Guest"))).collect();
    let connect = |server: &Server| {
        let lines = seats.iter().map(|(table, player)| (table.clone(), server.same(player)));
        *crowd.lines.lock().unwrap() = lines.collect();
    };
    connect(&server);
    let acknowledged: Vec<_> = thread::scope(|scope| {
        let start = |(table, player): &(String, Client)| {
            let (table, view, crowd) = (table.clone(), player.get(table).ok(), &crowd);
            scope.spawn(move || crowd.play(&table, view))
        };
        let players: Vec<_> = seats.iter().map(start).collect();
        for _ in 0..stops {
            let chance = getrandom::u64().unwrap();
            crowd.wait(8 + chance % 16, Duration::from_micros((chance >> 32) % 20_000));
            crowd.lines.lock().unwrap().clear();
            stop(&mut server);
            server.crash_and_restart();
            connect(&server);
        }
        crowd.goes_home.store(true, Ordering::Relaxed);
        players.into_iter().map(|player| player.join().unwrap()).collect()
    });
    for ((table, player), acknowledged) in seats.iter().zip(acknowledged) {
        assert_kept_once(&server, &server.same(player), table, &acknowledged);
    }
}

#[test]
fn every_acknowledged_command_survives_kills_at_random_moments_once() {
    play_through(10, Server::kill);
}

#[cfg(unix)]
#[test]
fn sigterm_under_play_stops_cleanly_and_loses_nothing() {
    play_through(2, |server| {
        let mut watcher = server.socket("/tables/1/live");
        server.signal("TERM");
        while watcher.next().is_some() {}
        assert_eq!(eventually(|| server.process.try_wait().unwrap()).code(), Some(0));
    });
}

/// A limit on the size of the server's files stands in for the end of the disk.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_refuses_play_and_loses_nothing_and_play_goes_on_when_there_is_room() {
    use std::process::{Command, Stdio};

    let mut shell = Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_cutcard")]);
    shell.stderr(Stdio::null());
    let mut server = Server::run_by(shell, Database::sqlite(), &[]);
    let (table, ada) = (cheap_table(&server), server.guest("Ada"));
    let limit_files = |bytes: &str| {
        let flags = [format!("--pid={}", server.process.id()), format!("--fsize={bytes}:")];
        assert_cmd::Command::new("prlimit").args(flags).assert().success();
    };
    let readiness = || ada.agent.get(format!("{}/readyz", ada.url)).call().unwrap().status();
    let (mut view, mut acknowledged) = (ada.get(&table).ok(), Vec::new());
    for room in [150_000, 333_333] {
        let log = std::fs::metadata(format!("{}-wal", server.database.address)).unwrap();
        limit_files(&(log.len() + room).to_string());
        let refused = loop {
            let command = next_command(&view);
            let answer = ada.command(&table, command.clone());
            if answer.status != 200 {
                answer.refused(503, "unavailable");
                break command;
            }
            view = answer.ok();
            acknowledged.push(command);
            assert!(acknowledged.len() < 1000, "the disk never filled");
        };
        ada.command(&table, refused.clone()).refused(503, "unavailable");
        assert_eq!(ada.get(&table).ok(), view);
        assert_eq!(readiness(), 503);
        assert_eq!(audited(&server.database)["ok"], true);
        limit_files("unlimited");
        view = ada.command(&table, refused.clone()).ok();
        acknowledged.push(refused);
        assert_eq!(readiness(), 200);
    }
    server.crash_and_restart();
    assert_kept_once(&server, &server.same(&ada), &table, &acknowledged);
}

pub(crate) fn serve(database: &Database) -> assert_cmd::Command {
    let mut command =
        cutcard(&["serve", "--no-open", "--listen", "127.0.0.1:0", "--db", &database.address]);
    command.timeout(Duration::from_secs(60));
    command
}

#[test]
fn a_second_server_on_the_same_file_is_refused_and_the_first_plays_on() {
    let server = Server::start(Database::sqlite(), &[]);
    let message = complaint(&mut serve(&server.database), 1);
    assert!(message.contains("another cutcard server is using it"), "{message}");
    server.guest("Ada").sit("/tables/1", 1, 100);
}

fn edit_file(database: &Database, sql: &str) {
    rusqlite::Connection::open(&database.address).unwrap().execute_batch(sql).unwrap();
}

#[test]
fn a_database_from_a_newer_release_is_refused_by_every_command_and_left_as_it_is() {
    let database = Server::start(Database::sqlite(), &[]).database.clone();
    edit_file(&database, "UPDATE schema_version SET version = 999");
    let (before, copy) =
        (std::fs::read(&database.address).unwrap(), database.folder.path().join("copy"));
    let mut back_up = cutcard(&["backup", "--db", &database.address]);
    back_up.arg(copy);
    for mut command in [serve(&database), cutcard(&["audit", "--db", &database.address]), back_up] {
        let message = complaint(&mut command, 1);
        assert!(message.contains("a newer cutcard has upgraded it to schema 999"), "{message}");
    }
    assert!(std::fs::read(&database.address).unwrap() == before);
}

#[test]
fn another_program_s_database_is_refused_and_left_as_it_is() {
    let database = Database::sqlite();
    std::fs::write(&database.address, "").unwrap();
    edit_file(&database, "CREATE TABLE recipes (name TEXT)");
    let before = std::fs::read(&database.address).unwrap();
    assert!(complaint(&mut serve(&database), 2).contains("it is not a cutcard database"));
    assert!(std::fs::read(&database.address).unwrap() == before);
    assert_eq!(std::fs::read_dir(database.folder.path()).unwrap().count(), 1);
}

#[test]
fn a_file_of_another_kind_or_a_folder_is_bad_input_and_left_as_it_is() {
    let (file, notes) = (Database::sqlite(), "Never split tens.\n".repeat(100));
    std::fs::write(&file.address, &notes).unwrap();
    let folder = file.at(file.folder.path().display().to_string());
    for database in [&file, &folder] {
        let read_by = |command| cutcard(&[command, "--db", &database.address]);
        for mut command in [serve(database), read_by("audit"), read_by("report")] {
            let message = complaint(&mut command, 2);
            assert!(message.contains("it is not a cutcard database"), "{message}");
        }
    }
    assert_eq!(std::fs::read_to_string(&file.address).unwrap(), notes);
}
