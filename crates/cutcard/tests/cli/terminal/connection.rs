//! A network that fails.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::json;

use super::{Venue, assert_says, play};
use crate::harness::eventually;
use crate::pty::CTRL_C;
use crate::support::{complaint, stdout};

/// Stands between the player and a server.
#[derive(Default)]
struct Wire {
    is_down: AtomicBool,
    /// Passes requests on, and no answers back.
    is_mute: AtomicBool,
    /// Hangs up in place of the next answer to a request that holds this text.
    spoils: Mutex<Option<&'static str>>,
    clients: Mutex<Vec<TcpStream>>,
}

impl Wire {
    /// The wire, and the link to the venue's table through it.
    fn to(venue: &Venue) -> (Arc<Wire>, String) {
        let (wire, listener) = (Arc::<Wire>::default(), TcpListener::bind("127.0.0.1:0").unwrap());
        let server = venue.server.url.replace("http://", "");
        let link = venue.link().replace(&server, &listener.local_addr().unwrap().to_string());
        let shared = wire.clone();
        thread::spawn(move || {
            let clients = listener.incoming().flatten();
            for client in clients.filter(|_| !shared.is_down.load(Ordering::SeqCst)) {
                let Ok(server) = TcpStream::connect(&server) else { return };
                shared.join(client, server);
            }
        });
        (wire, link)
    }

    fn join(self: &Arc<Wire>, client: TcpStream, server: TcpStream) {
        self.clients.lock().unwrap().push(client.try_clone().unwrap());
        let (wire, is_spoilt) = (self.clone(), Arc::new(AtomicBool::new(false)));
        let (asker, spoil) = (self.clone(), is_spoilt.clone());
        carry(&client, &server, move |request| {
            let request = String::from_utf8_lossy(request);
            if asker.spoils.lock().unwrap().take_if(|text| request.contains(*text)).is_some() {
                spoil.store(true, Ordering::SeqCst);
            }
            true
        });
        carry(&server, &client, move |_| {
            eventually(|| (!wire.is_mute.load(Ordering::SeqCst)).then_some(()));
            !is_spoilt.load(Ordering::SeqCst)
        });
    }

    fn cut(&self) {
        self.is_down.store(true, Ordering::SeqCst);
        self.clients.lock().unwrap().drain(..).for_each(|it| drop(it.shutdown(Shutdown::Both)));
    }
}

/// Copies bytes for as long as they pass a test.
fn carry(from: &TcpStream, to: &TcpStream, passes: impl Fn(&[u8]) -> bool + Send + 'static) {
    let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
    thread::spawn(move || {
        let mut bytes = [0; 16 << 10];
        while let Ok(length @ 1..) = from.read(&mut bytes)
            && passes(&bytes[..length])
            && to.write_all(&bytes[..length]).is_ok()
        {}
        drop(to.shutdown(Shutdown::Both));
    });
}

#[test]
fn a_command_whose_answer_is_lost_is_carried_out_once() {
    let venue = Venue::house(json!({}));
    let (wire, link) = Wire::to(&venue);
    *wire.spoils.lock().unwrap() = Some("add_chips");
    let told = stdout(play(venue.home(), &[&link]).write_stdin("bet 300\n"));
    assert!(wire.spoils.lock().unwrap().is_none());
    assert_says(&told, &["You buy 200.00 more", "You bet 300.00.", "You leave with 1000.00."]);
    assert_eq!(venue.count_of("chips_added"), 1);
}

#[test]
fn what_happens_while_the_connection_is_down_is_told_once_it_is_back() {
    let venue = Venue::house(json!({}));
    let (wire, link) = Wire::to(&venue);
    let mut terminal = venue.terminal_at(&link, &[]);
    terminal.wait_for("Place your bet.");
    wire.cut();
    terminal.wait_for("The connection is lost.");
    let friend = venue.server.guest("Ada");
    friend.sit(&venue.table, 1, 55);
    friend.command(&venue.table, json!({"type": "leave", "seat": 1})).ok();
    wire.is_down.store(false, Ordering::SeqCst);
    let screen = terminal.wait_until("the news", |screen| {
        screen.contains("Seat 1 (Ada) leaves with 55.00.") && screen.contains("Place your bet.")
    });
    assert_eq!(screen.matches("leaves with").count(), 1);
}

#[test]
fn ctrl_c_does_not_wait_for_a_server_that_has_fallen_silent() {
    let venue = Venue::house(json!({}));
    let (wire, link) = Wire::to(&venue);
    let mut terminal = venue.terminal_at(&link, &[]);
    terminal.wait_for("Place your bet.");
    wire.is_mute.store(true, Ordering::SeqCst);
    terminal.press("\r");
    eventually(|| (venue.count_of("bet_placed") == 1).then_some(()));
    terminal.press(CTRL_C);
    assert!(terminal.ends_restored().success());
    terminal.wait_for("it has not answered");
    wire.is_mute.store(false, Ordering::SeqCst);
}

#[test]
fn a_server_that_cannot_be_reached_is_named() {
    let venue = Venue::house(json!({}));
    let (wire, link) = Wire::to(&venue);
    wire.cut();
    assert_says(&complaint(&mut play(venue.home(), &[&link]), 1), &["cannot reach http://127."]);
}
