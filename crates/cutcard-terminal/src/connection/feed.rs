//! A table's events over a WebSocket, each once, however often the connection breaks.

use std::net::{TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use cutcard_table::{TableId, Update};
use tungstenite::http::{StatusCode, Uri};
use tungstenite::protocol::frame::coding::CloseCode;
use tungstenite::stream::MaybeTlsStream;
use tungstenite::{HandshakeError, Message, WebSocket};

const CONNECTING: Duration = Duration::from_secs(5);
/// A server pings more often than this.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
const BACKLOG: usize = 256;

pub(crate) enum Signal {
    Update(Box<Update>),
    /// Nothing has happened. Sending this finds out whether anyone still listens.
    Quiet,
    /// The connection broke, and is being made again.
    Lost,
    /// The table has closed, or the server no longer has it.
    Ended,
}

/// Follows a table from after event number `seen`, for as long as the receiver is kept.
pub(crate) fn follow(origin: &str, table: TableId, seen: u64) -> Receiver<Signal> {
    let (signals, receiver) = mpsc::sync_channel(BACKLOG);
    let url = format!("{}/api/v1/tables/{table}/live", origin.replacen("http", "ws", 1));
    thread::spawn(move || Feed { url, seen, signals, pause: FIRST_PAUSE }.run());
    receiver
}

struct Feed {
    url: String,
    seen: u64,
    signals: SyncSender<Signal>,
    pause: Duration,
}

enum Break {
    Passing,
    Lasting,
}

impl Feed {
    fn run(mut self) {
        while let Err(Break::Passing) = self.listen()
            && self.signals.send(Signal::Lost).is_ok()
        {
            thread::sleep(self.pause);
            self.pause = LONGEST_PAUSE.min(self.pause * 2);
        }
        drop(self.signals.send(Signal::Ended));
    }

    fn listen(&mut self) -> Result<(), Break> {
        let mut socket = self.connect()?;
        loop {
            let signal = match socket.read().map_err(|_| Break::Passing)? {
                Message::Text(text) => {
                    let update: Update = serde_json::from_str(&text).map_err(|_| Break::Passing)?;
                    (self.seen, self.pause) = (update.head.seq, FIRST_PAUSE);
                    Signal::Update(Box::new(update))
                }
                Message::Close(Some(frame)) if frame.code == CloseCode::Normal => return Ok(()),
                _ => Signal::Quiet,
            };
            self.signals.send(signal).map_err(|_| Break::Lasting)?;
        }
    }

    fn connect(&self) -> Result<WebSocket<MaybeTlsStream<TcpStream>>, Break> {
        let url = format!("{}?view=true&after={}", self.url, self.seen);
        let uri: Uri = url.parse().map_err(|_| Break::Lasting)?;
        let stream = dial(&uri).ok_or(Break::Passing)?;
        match tungstenite::client_tls(uri, stream) {
            Ok((socket, _)) => Ok(socket),
            Err(HandshakeError::Failure(tungstenite::Error::Http(answer)))
                if answer.status() == StatusCode::NOT_FOUND =>
            {
                Err(Break::Lasting)
            }
            Err(_) => Err(Break::Passing),
        }
    }
}

fn dial(uri: &Uri) -> Option<TcpStream> {
    let port = uri.port_u16().unwrap_or(if uri.scheme_str() == Some("wss") { 443 } else { 80 });
    let mut addresses = format!("{}:{port}", uri.host()?).to_socket_addrs().ok()?;
    let stream = addresses.find_map(|to| TcpStream::connect_timeout(&to, CONNECTING).ok())?;
    stream.set_read_timeout(Some(LONGEST_SILENCE)).ok()?;
    Some(stream)
}
