//! Servers on a database of their own, and filling them with players.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use futures_util::future::try_join_all;
use serde_json::json;
use tempfile::TempDir;

use crate::http::{Http, PIT_TOKEN};
use crate::postgres::Scratch;
use crate::table::Table;
use crate::{Outcome, machine};

/// Tables that are being set up at the same time.
const DOORS: usize = 16;

pub(crate) struct Casino {
    pub(crate) addresses: Vec<String>,
    nodes: Vec<Child>,
    folder: TempDir,
    postgres: Option<Scratch>,
}

impl Casino {
    pub(crate) fn start(nodes: usize, flags: &[&str]) -> Outcome<Casino> {
        let (folder, postgres) = (tempfile::tempdir()?, Scratch::new());
        let mut casino = Casino { addresses: Vec::new(), nodes: Vec::new(), folder, postgres };
        let file = casino.folder.path().join("house.db").display().to_string();
        let database = casino.postgres.as_ref().map_or(file, |scratch| scratch.address.clone());
        for _ in 0..nodes {
            let mut command = Command::new(env!("CARGO_BIN_EXE_cutcard"));
            command.args(["serve", "--no-open", "--listen", "127.0.0.1:0", "--db", &database]);
            // Every guest comes from one address, and a lone player never stops to think.
            command.args(["--guests-per-minute", "1000000", "--commands-per-second", "100000"]);
            command.args(["--log-level", "warn"]).args(flags).env("CUTCARD_PIT_TOKEN", PIT_TOKEN);
            let mut node = command.stdout(Stdio::piped()).spawn()?;
            let greeting = node.stdout.take().and_then(|out| BufReader::new(out).lines().next());
            casino.nodes.push(node);
            let greeting = greeting.ok_or("the server did not start")??;
            casino.addresses.extend(greeting.rsplit("http://").next().map(str::to_owned));
        }
        Ok(casino)
    }

    /// Opens tables on each node in turn, and seats players who each come in by the next node.
    pub(crate) async fn seat(
        &self,
        tables: usize,
        players: usize,
        query: &str,
    ) -> Outcome<Vec<Table>> {
        let node = |number: usize| self.addresses[number % self.addresses.len()].as_str();
        let settings = json!({"name": "Load", "pace": "instant", "rules": {"min_bet": 1}, "bet_seconds": 600, "turn_seconds": 600});
        let door = async |door: usize| -> Outcome<Vec<Table>> {
            let (mut http, mut seated) = (Http::to(node(door)).await?, Vec::new());
            for number in (door..tables).step_by(DOORS) {
                let (id, mut table) =
                    (http.post("/tables", &settings, "id").await?, Table::default());
                for player in 0..players {
                    let token = http.post("/players", &json!({"name": "Guest"}), "token").await?;
                    let route = format!("/api/v1/tables/{id}/live{query}");
                    table.join(node(number / self.addresses.len() + player), &route, token).await?;
                }
                seated.push(table);
            }
            Ok(seated)
        };
        Ok(try_join_all((0..DOORS).map(door)).await?.into_iter().flatten().collect())
    }

    /// The nodes' resident memory in megabytes.
    pub(crate) fn resident(&self) -> f64 {
        self.sum(machine::resident)
    }

    /// The most that each node's has been, added up.
    pub(crate) fn peak_resident(&self) -> f64 {
        self.sum(machine::peak_resident)
    }

    /// The nodes' processor time in seconds, without PostgreSQL's.
    pub(crate) fn processor_time(&self) -> f64 {
        self.sum(machine::processor_time)
    }

    fn sum(&self, measure: fn(u32) -> Option<f64>) -> f64 {
        self.nodes.iter().map(|node| measure(node.id()).unwrap_or(f64::NAN)).sum()
    }
}

impl Drop for Casino {
    fn drop(&mut self) {
        for node in &mut self.nodes {
            // It may have ended already.
            let _ = node.kill().and_then(|()| node.wait());
        }
    }
}
