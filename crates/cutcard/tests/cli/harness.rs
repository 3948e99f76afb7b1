//! A real server on a database of its own, and clients that play at it.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Barrier};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

use crate::postgres;

pub(crate) const PIT_TOKEN: &str = "the pit boss's test token";

/// A place for a house, which is cleared away with the last server that uses it.
#[derive(Clone)]
pub(crate) struct Database {
    /// What to give as `--db`.
    pub(crate) address: String,
    pub(crate) folder: Arc<TempDir>,
    _postgres: Option<Arc<postgres::Scratch>>,
}

impl Database {
    pub(crate) fn sqlite() -> Database {
        let folder = Arc::new(tempfile::tempdir().unwrap());
        Database {
            address: folder.path().join("house.db").display().to_string(),
            folder,
            _postgres: None,
        }
    }

    /// A fresh database on the server that `CUTCARD_TEST_POSTGRES` names, if it names one.
    pub(crate) fn postgres() -> Option<Database> {
        let scratch = postgres::Scratch::new()?;
        let address = scratch.address.clone();
        Some(Database { address, _postgres: Some(Arc::new(scratch)), ..Database::sqlite() })
    }

    /// The database of the tests that hold for any: PostgreSQL if there is one, or else SQLite.
    pub(crate) fn new() -> Database {
        Database::postgres().unwrap_or_else(Database::sqlite)
    }

    /// This database, reached by another way.
    pub(crate) fn at(&self, address: String) -> Database {
        Database { address, ..self.clone() }
    }
}

pub(crate) struct Server {
    pub(crate) url: String,
    pub(crate) database: Database,
    pub(crate) process: Child,
    flags: Vec<String>,
}

impl Server {
    /// A server whose cards are the same on every run.
    pub(crate) fn seeded() -> Server {
        Server::start(Database::new(), &["--seed", "1"])
    }

    pub(crate) fn start(database: Database, flags: &[&str]) -> Server {
        Server::logging_to(Stdio::inherit(), database, flags)
    }

    pub(crate) fn logging_to(log: Stdio, database: Database, flags: &[&str]) -> Server {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cutcard"));
        command.stderr(log);
        Server::run_by(command, database, flags)
    }

    /// A server started by `command`, which takes the binary's arguments.
    pub(crate) fn run_by(mut command: Command, database: Database, flags: &[&str]) -> Server {
        command
            .env("CUTCARD_LOG_LEVEL", "error")
            .args(["serve", "--no-open", "--listen", "127.0.0.1:0", "--db", &database.address])
            .args(flags);
        let mut process =
            command.env("CUTCARD_PIT_TOKEN", PIT_TOKEN).stdout(Stdio::piped()).spawn().unwrap();
        let greeting = BufReader::new(process.stdout.take().unwrap())
            .lines()
            .next()
            .expect("the server starts")
            .unwrap();
        let url = greeting.rsplit(' ').next().unwrap().to_owned();
        Server {
            url,
            database,
            process,
            flags: flags.iter().map(|&flag| flag.to_owned()).collect(),
        }
    }

    /// Kills the process without warning, and starts another on the same database.
    pub(crate) fn crash_and_restart(&mut self) {
        self.kill();
        let flags: Vec<&str> = self.flags.iter().map(String::as_str).collect();
        *self = Server::start(self.database.clone(), &flags);
    }

    /// Sends the process a signal, such as `TERM`.
    #[cfg(unix)]
    pub(crate) fn signal(&self, name: &str) {
        let order = format!("kill -{name} {}", self.process.id());
        assert!(Command::new("sh").args(["-c", &order]).status().unwrap().success());
    }

    /// Stops the process until it is sent `CONT`.
    #[cfg(unix)]
    pub(crate) fn freeze(&self) {
        self.signal("STOP");
        // `kill` returns before the process has stopped, and it could yet take a command.
        let id = self.process.id().to_string();
        let state = || Command::new("ps").args(["-o", "state=", "-p", &id]).output().unwrap();
        eventually(|| state().stdout.contains(&b'T').then_some(()));
    }

    pub(crate) fn kill(&mut self) {
        let _ = self.process.kill();
        self.process.wait().unwrap();
    }

    pub(crate) fn client(&self, token: Option<&str>) -> Client {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent = config.timeout_global(Some(Duration::from_secs(60))).build().into();
        Client { url: self.url.clone(), token: token.map(str::to_owned), agent }
    }

    pub(crate) fn stranger(&self) -> Client {
        self.client(None)
    }

    pub(crate) fn pit(&self) -> Client {
        self.client(Some(PIT_TOKEN))
    }

    pub(crate) fn guest(&self, name: &str) -> Client {
        self.client(self.stranger().post("/players", json!({"name": name})).ok()["token"].as_str())
    }

    /// The same caller at this server, as after a restart.
    pub(crate) fn same(&self, client: &Client) -> Client {
        self.client(client.token.as_deref())
    }

    /// Opens a table at instant pace with any further settings, and returns its route.
    pub(crate) fn table(&self, mut settings: Value) -> String {
        settings["name"] = json!("Test");
        settings.as_object_mut().unwrap().entry("pace").or_insert(json!("instant"));
        route(&self.pit().post("/tables", settings).ok())
    }

    /// A WebSocket on a route such as `/tables/1/live?after=0`.
    pub(crate) fn socket(&self, route: &str) -> Socket {
        let stream = TcpStream::connect(self.url.trim_start_matches("http://")).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        Socket(
            tungstenite::client(
                format!("{}/api/v1{route}", self.url.replace("http", "ws")),
                stream,
            )
            .unwrap()
            .0,
        )
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

/// The route of the table that a view shows.
pub(crate) fn route(view: &Value) -> String {
    format!("/tables/{}", view["id"].as_str().unwrap())
}

/// An amount of money from JSON, in cents.
pub(crate) fn cents(amount: &Value) -> i64 {
    amount.as_str().unwrap().replace('.', "").parse().unwrap()
}

/// Asks until there is an answer, for as long as a very slow machine might need.
#[track_caller]
pub(crate) fn eventually<T>(mut ask: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
        thread::sleep(Duration::from_millis(25));
    }
}

/// Makes this many calls, each from a thread of its own.
pub(crate) fn at_once<T: Send>(calls: usize, call: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let (call, start) = (&call, &Barrier::new(calls));
    let make = move |number| {
        start.wait();
        call(number)
    };
    thread::scope(|scope| {
        let calls: Vec<_> = (0..calls).map(|number| scope.spawn(move || make(number))).collect();
        calls.into_iter().map(|call| call.join().unwrap()).collect()
    })
}

#[derive(Clone)]
pub(crate) struct Client {
    pub(crate) url: String,
    pub(crate) token: Option<String>,
    pub(crate) agent: ureq::Agent,
}

#[derive(Debug)]
pub(crate) struct Answer {
    pub(crate) status: u16,
    pub(crate) text: String,
}

impl Answer {
    /// The JSON of a call that must have succeeded.
    #[track_caller]
    pub(crate) fn ok(self) -> Value {
        assert!((200..300).contains(&self.status), "{self:?}");
        serde_json::from_str(&self.text).unwrap_or_default()
    }

    /// Checks that the call was refused so, and returns the message.
    #[track_caller]
    pub(crate) fn refused(self, status: u16, code: &str) -> String {
        let problem: Value = serde_json::from_str(&self.text).unwrap();
        assert_eq!((self.status, problem["error"].as_str()), (status, Some(code)), "{self:?}");
        problem["message"].as_str().unwrap().to_owned()
    }
}

impl Client {
    /// Calls a route under `/api/v1`; fails if the server does not answer at all.
    pub(crate) fn try_call(
        &self,
        method: &str,
        route: &str,
        body: &Value,
    ) -> Result<Answer, ureq::Error> {
        let mut request = ureq::http::Request::builder()
            .method(method)
            .uri(format!("{}/api/v1{route}", self.url));
        if let Some(token) = &self.token {
            request = request.header("Authorization", format!("Bearer {token}"));
        }
        let body = if body.is_null() { String::new() } else { body.to_string() };
        let mut response = self.agent.run(request.body(body).unwrap())?;
        Ok(Answer {
            status: response.status().as_u16(),
            text: response.body_mut().read_to_string()?,
        })
    }

    pub(crate) fn call(&self, method: &str, route: &str, body: Value) -> Answer {
        self.try_call(method, route, &body).unwrap()
    }

    pub(crate) fn get(&self, route: &str) -> Answer {
        self.call("GET", route, Value::Null)
    }

    pub(crate) fn post(&self, route: &str, body: Value) -> Answer {
        self.call("POST", route, body)
    }

    /// Sends a command, with a fresh id unless it has one.
    pub(crate) fn command(&self, table: &str, mut command: Value) -> Answer {
        // The prefix keeps these ids apart from any that a test numbers for itself.
        static SENT: AtomicU64 = AtomicU64::new(0);
        command
            .as_object_mut()
            .unwrap()
            .entry("id")
            .or_insert(format!("sent-{}", SENT.fetch_add(1, Ordering::Relaxed)).into());
        self.post(&format!("{table}/commands"), command)
    }

    #[track_caller]
    pub(crate) fn sit(&self, table: &str, seat: u8, buy_in: u32) -> Value {
        self.command(table, json!({"type": "sit", "seat": seat, "buy_in": buy_in})).ok()
    }

    /// Bets 10 and is ready for the cards.
    #[track_caller]
    pub(crate) fn bet_and_deal(&self, table: &str, seat: u8) -> Value {
        self.command(table, json!({"type": "bet", "seat": seat, "amount": 10})).ok();
        self.command(table, json!({"type": "deal", "seat": seat})).ok()
    }

    pub(crate) fn answer(&self, table: &str, prompt: &Value, action: &str) -> Answer {
        self.command(table, json!({"type": action, "seat": prompt["seat"], "turn": prompt["turn"]}))
    }

    /// Answers every prompt, all of which must be this player's, and returns the last view.
    #[track_caller]
    pub(crate) fn play_out(&self, table: &str, mut view: Value) -> Value {
        while let Some(prompt) = view["prompts"].get(0) {
            view = self.answer(table, prompt, lively_move(&view, prompt)).ok();
        }
        view
    }

    /// Plays rounds alone until one stops at a hand to play, and returns that view.
    #[track_caller]
    pub(crate) fn deal_until_turn(&self, table: &str, seat: u8) -> Value {
        loop {
            let view = self.bet_and_deal(table, seat);
            if view["phase"] == "player_turns" {
                return view;
            }
            self.play_out(table, view);
        }
    }

    /// Every event of a table.
    pub(crate) fn events(&self, table: &str) -> Vec<Value> {
        let mut events: Vec<Value> = Vec::new();
        loop {
            let after = events.last().map_or(0, |last| last["seq"].as_u64().unwrap());
            match self.get(&format!("{table}/events?after={after}")).ok()["events"]
                .as_array()
                .unwrap()
            {
                page if page.is_empty() => return events,
                page => events.extend(page.iter().cloned()),
            }
        }
    }
}

/// A legal move, chosen so that every kind of bet comes up.
pub(crate) fn lively_move(view: &Value, prompt: &Value) -> &'static str {
    let seat = view["seats"]
        .as_array()
        .unwrap()
        .iter()
        .find(|seat| seat["seat"] == prompt["seat"])
        .unwrap();
    let wanted: &[&str] =
        match seat["hands"][prompt["hand"].as_u64().unwrap() as usize]["total"].as_u64().unwrap() {
            9..=11 => &["double", "hit"],
            16 => &["surrender", "hit"],
            ..16 => &["hit"],
            _ => &[],
        };
    let is_legal =
        |action: &&str| prompt["legal"].as_array().unwrap().iter().any(|legal| legal == action);
    ["split", "insure"]
        .iter()
        .chain(wanted)
        .chain(&["stand", "decline"])
        .copied()
        .find(is_legal)
        .unwrap()
}

pub(crate) struct Socket(pub(crate) WebSocket<TcpStream>);

impl Socket {
    /// The next message, or `None` once the server has closed the socket.
    pub(crate) fn next(&mut self) -> Option<Value> {
        loop {
            match self.0.read() {
                Ok(Message::Text(text)) => return Some(serde_json::from_str(&text).unwrap()),
                Ok(Message::Close(_)) | Err(_) => return None,
                Ok(_) => {}
            }
        }
    }

    pub(crate) fn send(&mut self, message: &Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }
}
