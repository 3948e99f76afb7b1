//! The pages, and keeping other sites out.

use std::net::TcpStream;
use std::process::Command;

use tungstenite::client::IntoClientRequest;

use crate::harness::{Database, PIT_TOKEN, Server};

fn fetch(
    server: &Server,
    path: &str,
    headers: &[(&str, &str)],
) -> ureq::http::Response<ureq::Body> {
    let request = server.stranger().agent.get(format!("{}{path}", server.url));
    headers
        .iter()
        .fold(request, |request, (name, value)| request.header(*name, *value))
        .call()
        .unwrap()
}

#[test]
fn only_the_servers_own_pages_may_call_it() {
    let server = Server::start(Database::new(), &["--public-url", "https://cards.example"]);
    let status =
        |headers: &[(&str, &str)]| fetch(&server, "/api/v1/house", headers).status().as_u16();
    assert_eq!(status(&[("Origin", &server.url)]), 200);
    assert_eq!(status(&[("Origin", "https://cards.example")]), 200);
    assert_eq!(status(&[("Host", "den.local:2121"), ("Origin", "http://den.local:2121")]), 200);
    for home in ["pc.fritz.box", "pc.home", "pc.localdomain"] {
        assert_eq!(status(&[("Host", home), ("Origin", &format!("http://{home}"))]), 200, "{home}");
    }
    for probe in ["/healthz", "/readyz"] {
        assert_eq!(fetch(&server, probe, &[("Host", "node1.example.com")]).status(), 200);
    }
    for origin in [
        "https://other.example",
        "http://127.0.0.1:1",
        "null",
        "https://cards.example.other.example",
    ] {
        assert_eq!(status(&[("Origin", origin)]), 403, "{origin}");
    }
    assert_eq!(status(&[("Host", "rebound.example"), ("Origin", "http://rebound.example")]), 403);

    let mut request = format!("{}/api/v1/tables/1/live", server.url.replace("http", "ws"))
        .into_client_request()
        .unwrap();
    request.headers_mut().insert("Origin", "https://other.example".parse().unwrap());
    let stream = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
    assert!(tungstenite::client(request, stream).unwrap_err().to_string().contains("403"));
}

#[test]
fn the_metrics_are_for_this_machine_or_a_token() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cutcard"));
    command.env("CUTCARD_METRICS_TOKEN", "the scraper's own token");
    let server = Server::run_by(command, Database::new(), &[]);
    let status = |headers: &[(&str, &str)]| fetch(&server, "/metrics", headers).status().as_u16();
    assert_eq!(status(&[]), 200);
    let player = server.guest("Ada").token.unwrap();
    for from_afar in [("Host", "node1.example.com"), ("X-Forwarded-For", "192.0.2.1")] {
        let with = |token| status(&[from_afar, ("Authorization", &format!("Bearer {token}"))]);
        assert_eq!(status(&[from_afar]), 401);
        assert_eq!(["the scraper's own token", PIT_TOKEN, &player].map(with), [200, 200, 403]);
    }
    let tunnelled = Server::start(Database::new(), &["--public-url", "https://cards.example"]);
    assert_eq!(fetch(&tunnelled, "/metrics", &[]).status(), 401);
}

#[test]
fn a_listing_from_a_newer_node_leaves_the_lobby_open() {
    let mut server = Server::start(Database::sqlite(), &[]);
    let before = server.stranger().get("/tables").ok()["tables"][0].clone();
    server.kill();
    let newer = "UPDATE listings SET listing = json_set(listing, '$.rules.five_card_charlie', 1)";
    rusqlite::Connection::open(&server.database.address).unwrap().execute(newer, ()).unwrap();
    server.crash_and_restart();
    let after = &server.stranger().get("/tables").ok()["tables"][0];
    assert_eq!([&after["name"], &after["rules"]], [&before["name"], &before["rules"]]);
}

#[test]
fn pages_come_with_a_strict_policy_and_are_not_sent_twice() {
    let server = Server::seeded();
    for path in ["/", "/table/1"] {
        let page = fetch(&server, path, &[]);
        let header = |name| page.headers()[name].to_str().unwrap();
        assert!(
            header("content-type").starts_with("text/html")
                && header("content-security-policy").starts_with("default-src 'self';")
        );
        assert_eq!(fetch(&server, path, &[("If-None-Match", header("etag"))]).status(), 304);
    }
    assert_eq!(fetch(&server, "/../Cargo.toml", &[]).status(), 404);
    server.stranger().get("/nothing").refused(404, "not_found");
    server.stranger().get("/tables/99").refused(404, "not_found");
}

#[test]
fn every_page_fills_in_the_template_and_links_to_files_that_exist() {
    let server = Server::seeded();
    let read = |path: &str| fetch(&server, path, &[]).body_mut().read_to_string().unwrap();
    for (path, title) in [
        ("/", "Lobby"),
        ("/index.html", "Lobby"),
        ("/table/1", "Table"),
        ("/learn", "Learn"),
        ("/lab/index.html", "Lab"),
        ("/me/history", "My play"),
        ("/pit", "Pit"),
    ] {
        let page = read(path);
        assert!(page.contains(&format!("<title>{title} ·")) && !page.contains("{{"), "{page}");
        let files: Vec<&str> = page.split('"').filter(|value| value.starts_with('/')).collect();
        assert!(files.len() >= 4, "{page}");
        files.iter().for_each(|file| assert_eq!(fetch(&server, file, &[]).status(), 200, "{file}"));
    }
    for path in ["/lobby", "/pages/template.html"] {
        assert_eq!(fetch(&server, path, &[]).status(), 404, "{path}");
    }
}

#[test]
fn every_schema_that_the_openapi_document_names_is_in_it() {
    let document = Server::seeded().stranger().get("/openapi.json").ok();
    let text = document.to_string();
    let named: Vec<&str> = text
        .split("#/components/schemas/")
        .skip(1)
        .filter_map(|rest| rest.split('"').next())
        .collect();
    assert!(named.contains(&"View"));
    named
        .iter()
        .for_each(|name| assert!(document["components"]["schemas"][name].is_object(), "{name}"));
    assert_eq!(document["components"]["schemas"]["Doubling"]["enum"][1], "9-11");
}
