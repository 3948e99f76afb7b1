//! The example configuration, in the real nginx.

use std::fs;
use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tungstenite::Message;
use tungstenite::client::IntoClientRequest;

use super::private::{folder_of, free_port, make_certificate};
use super::{address, exchange};
use crate::harness::{Database, Server, eventually};
use crate::postgres::or_skip;
use crate::support::in_repository;

/// A process that ends with this value. It reads and writes as its pipes do.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        self.0.wait().unwrap();
    }
}

impl Read for Process {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.stdout.as_mut().unwrap().read(buffer)
    }
}

impl Write for Process {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.stdin.as_mut().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The example with only its addresses and its certificate changed, as a whole `nginx.conf`.
fn configuration(server: &Server, plain: u16, secure: u16) -> String {
    let site = fs::read_to_string(in_repository("deploy/nginx.conf")).unwrap();
    let site = site
        .replace("127.0.0.1:2121", address(server))
        .replace("listen 80", &format!("listen 127.0.0.1:{plain}"))
        .replace("listen 443", &format!("listen 127.0.0.1:{secure}"))
        .replace("/etc/ssl/cutcard/", "");
    let spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        .map(|kind| format!("{kind}_temp_path {kind};"))
        .concat();
    format!(
        "daemon off; master_process off; pid pid; events {{}} http {{ {spools} access_log access.log; {site} }}"
    )
}

#[test]
fn the_example_serves_pages_calls_and_websockets_over_tls() {
    let found = or_skip(folder_of("openssl").and(folder_of("nginx")), "nginx and openssl");
    let Some(programs) = found else { return };
    let unit = fs::read_to_string(in_repository("deploy/cutcard.service")).unwrap();
    let start = unit.lines().find_map(|line| line.strip_prefix("ExecStart=")).unwrap();
    let flags: Vec<_> = start.split(' ').skip_while(|word| *word != "--no-open").skip(1).collect();
    let server = Server::start(Database::new(), &flags);
    let (folder, plain, secure) = (server.database.folder.path(), free_port(), free_port());
    make_certificate(folder, "cards.example");
    fs::write(folder.join("nginx.conf"), configuration(&server, plain, secure)).unwrap();
    let mut nginx = Command::new(programs.join("nginx"));
    let _nginx = Process(
        nginx.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(folder).spawn().unwrap(),
    );

    let stream = eventually(|| TcpStream::connect(("127.0.0.1", plain)).ok());
    let moved = exchange(stream, "GET /table/1 HTTP/1.1\r\nHost: cards.example", "");
    assert!(moved.contains("Location: https://cards.example/table/1"), "{moved}");

    let tls = || {
        let client = format!(
            "s_client -quiet -verify_return_error -CAfile cards.example.crt -connect 127.0.0.1:{secure}"
        );
        let mut openssl = Command::new("openssl");
        openssl.args(client.split(' ')).current_dir(folder).stderr(Stdio::null());
        Process(openssl.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap())
    };
    let call = |line: &str, body: &str| {
        exchange(
            tls(),
            &format!("{line} HTTP/1.1\r\nHost: cards.example\r\nOrigin: https://cards.example"),
            body,
        )
    };
    assert!(call("GET /", "").contains("<title>"));
    assert!(call("GET /metrics", "").starts_with("HTTP/1.1 403"));
    let joined = call("POST /api/v1/players", r#"{"name": "Guest"}"#);
    let session: Value = serde_json::from_str(joined.split_once("\r\n\r\n").unwrap().1).unwrap();

    let mut request = "wss://cards.example/api/v1/tables/1/live".into_client_request().unwrap();
    request.headers_mut().insert("origin", "https://cards.example".parse().unwrap());
    let mut socket =
        tungstenite::client(request, tls()).map_err(|error| error.to_string()).unwrap().0;
    let sit =
        json!({"token": session["token"], "id": "1", "type": "sit", "seat": 1, "buy_in": 100});
    socket.send(Message::text(sit.to_string())).unwrap();
    let messages = [(); 3].map(|()| socket.read().unwrap().to_string()).concat();
    assert!(messages.contains(r#""type":"seated""#), "{messages}");
    assert_eq!(fs::read_to_string(folder.join("access.log")).unwrap(), "", "paths hold table ids");
}
