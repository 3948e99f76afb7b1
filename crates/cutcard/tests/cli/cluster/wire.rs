//! A wire between a node and PostgreSQL, on which a commit can go astray.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use sqlx::postgres::PgConnectOptions;

use crate::harness::{Database, eventually};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mishap {
    /// The commit never arrives, so its transaction stays open.
    Stalls,
    /// The commit is made, and the connection breaks before the answer.
    Breaks,
    /// The commit is made, and the connection says nothing ever again.
    FallsSilent,
}

type Due = Arc<Mutex<Option<Mishap>>>;

pub(super) struct Wire {
    /// The database, by way of the wire.
    pub(super) database: Database,
    due: Due,
}

impl Wire {
    pub(super) fn to(database: &Database) -> Wire {
        let options: PgConnectOptions = database.address.parse().unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let address = format!("{}&host=127.0.0.1&port={port}&sslmode=disable", database.address);
        let wire = Wire { database: database.at(address), due: Due::default() };
        let due = wire.due.clone();
        thread::spawn(move || {
            for node in listener.incoming().flatten() {
                let postgres = TcpStream::connect((options.get_host(), options.get_port()));
                join(node, postgres.unwrap(), due.clone());
            }
        });
        wire
    }

    /// Has this befall the next commit of a table's entry.
    pub(super) fn arrange(&self, mishap: Mishap) {
        *self.due.lock().unwrap() = Some(mishap);
    }

    #[track_caller]
    pub(super) fn await_mishap(&self) {
        eventually(|| self.due.lock().unwrap().is_none().then_some(()));
    }
}

fn join(node: TcpStream, postgres: TcpStream, due: Due) {
    let (to_node, to_postgres) = (node.try_clone().unwrap(), postgres.try_clone().unwrap());
    let (is_deaf, breaker) = (Arc::new(AtomicBool::new(false)), node.try_clone().unwrap());
    let (deafen, mut has_entry, mut is_stalled) = (is_deaf.clone(), false, false);
    carry(postgres, to_node, move |_| !is_deaf.load(Ordering::SeqCst));
    carry(node, to_postgres, move |bytes| {
        let holds = |text: &[u8]| bytes.windows(text.len()).any(|window| window == text);
        has_entry |= holds(b"\"events\"");
        let commits = holds(b"COMMIT\0") && std::mem::take(&mut has_entry);
        let mishap = due.lock().unwrap().take_if(|_| commits);
        is_stalled |= mishap == Some(Mishap::Stalls);
        deafen.fetch_or(mishap.is_some() && !is_stalled, Ordering::SeqCst);
        if mishap == Some(Mishap::Breaks) {
            breaker.shutdown(Shutdown::Write).unwrap();
        }
        !is_stalled
    });
}

/// Copies, until either end closes, whatever `passes`.
fn carry(
    mut from: TcpStream,
    mut to: TcpStream,
    mut passes: impl FnMut(&[u8]) -> bool + Send + 'static,
) {
    to.set_nodelay(true).unwrap();
    thread::spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            if passes(&buffer[..length]) && to.write_all(&buffer[..length]).is_err() {
                break;
            }
        }
        let _ = to.shutdown(Shutdown::Write);
    });
}
