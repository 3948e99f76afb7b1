//! Jobs take turns, report as they go, and stop when nobody is listening.

use serde_json::{Value, json};

use super::Job;
use crate::harness::{Database, Server, eventually};

const ROUTE: &str = "/lab/simulation";

fn endless() -> Value {
    json!({"rounds": 100_000_000_000_u64})
}

#[test]
fn a_job_shows_its_answer_so_far_and_makes_way_when_it_is_abandoned() {
    let server = Server::seeded();
    let client = server.stranger();
    let mut first = Job::start(&client, ROUTE, &endless());
    let rounds = |update: &Value| update["answer"]["report"]["rounds"].as_u64();
    let early = first.until(|update| rounds(update).is_some());
    let later = first.until(|update| rounds(update) > rounds(&early));
    assert!(later["progress"].as_f64() > Some(0.0));

    let second = Job::start(&client, ROUTE, &endless());
    let mut third = Job::start(&client, ROUTE, &json!({"rounds": 1000}));
    assert_eq!(third.next(), Some(json!({"state": "queued", "ahead": 2})));
    drop(second);
    third.until(|update| update["ahead"] == 1);
    drop(first);
    // At five updates a second, this is well short of the minute that would end the first anyway.
    assert!(third.by_ref().take(100).any(|update| update["state"] != "queued"));
}

#[test]
fn the_tables_and_the_analyser_answer_while_a_simulation_runs() {
    let server = Server::seeded();
    let (ada, table) = (server.guest("Ada"), server.table(json!({})));
    let mut job = Job::start(&ada, ROUTE, &endless());
    ada.sit(&table, 1, 100);
    ada.play_out(&table, ada.bet_and_deal(&table, 1));
    let values = ada.post("/lab/hand", json!({"cards": "6 5", "upcard": "6"})).ok();
    assert_eq!(values["best"], "double");
    assert_eq!(job.until(|update| update["answer"].is_object())["state"], "running");
}

#[test]
fn the_queue_is_bounded_for_each_address_and_for_all() {
    let server = Server::start(Database::new(), &["--behind-proxy"]);
    let client = server.stranger();
    let start = |host: u8| Job::try_start(&client, &format!("127.0.1.{host}"), ROUTE, &endless());
    let mut jobs = Vec::from_iter((0..4).map(|_| start(0).unwrap()));
    start(0).err().unwrap().refused(429, "rate_limited");

    jobs.extend((1..=12).map(|host| start(host).unwrap()));
    start(13).err().unwrap().refused(503, "busy");
    jobs.pop();
    eventually(|| start(13).ok());
}

#[cfg(target_os = "linux")]
#[test]
fn a_jobs_threads_have_a_low_priority_keep_off_a_core_and_end_with_it() {
    use std::fs::{DirEntry, read_dir, read_to_string};

    let server = Server::seeded();
    let process = std::path::PathBuf::from(format!("/proc/{}", server.process.id()));
    let cores = |task: &std::path::Path| -> Option<u32> {
        let status = read_to_string(task.join("status")).ok()?;
        let mask = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed:"))?;
        Some(mask.chars().filter_map(|digit| digit.to_digit(16)).map(u32::count_ones).sum())
    };
    let niceness_and_cores = |thread: DirEntry| -> Option<(i32, u32)> {
        let figures = read_to_string(thread.path().join("stat")).ok()?;
        let niceness = figures.split_once(" (job) ")?.1.split(' ').nth(16)?;
        niceness.parse().ok().zip(cores(&thread.path()))
    };
    let threads =
        || read_dir(process.join("task")).unwrap().flatten().filter_map(niceness_and_cores);

    let mut job = Job::start(&server.stranger(), ROUTE, &endless());
    job.until(|update| update["answer"].is_object());
    let (working, spare) = (Vec::from_iter(threads()), (cores(&process).unwrap() - 1).max(1));
    assert!(working.len() >= 2, "the job's own thread and a worker");
    assert!(
        working.iter().all(|&(niceness, cores)| niceness >= 10 && cores == spare),
        "{working:?}"
    );
    drop(job);
    eventually(|| threads().next().is_none().then_some(()));
}

#[cfg(unix)]
#[test]
fn a_server_that_is_stopping_tells_its_jobs_so() {
    let mut server = Server::seeded();
    let job = Job::start(&server.stranger(), ROUTE, &endless());
    let signal = std::process::Command::new("kill").arg(server.process.id().to_string()).status();
    assert!(signal.unwrap().success());
    assert_eq!(job.last().unwrap()["problem"]["error"], "stopping");
    assert!(server.process.wait().unwrap().success());
}
