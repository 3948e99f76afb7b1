//! The sites that `--allow-origin` names, and names that the server does not answer to.

use ureq::http::{Request, Response};

use crate::harness::{Database, Server};
use crate::support::{complaint, cutcard};

const GAMES: (&str, &str) = ("Origin", "https://games.example");

fn open_to_games() -> Server {
    let flags =
        ["--allow-origin", "HTTPS://Games.example:443/", "--allow-origin", "http://a.example:81"];
    Server::start(Database::new(), &flags)
}

fn call(server: &Server, line: &str, headers: &[(&str, &str)]) -> Response<String> {
    let (method, path) = line.split_once(' ').unwrap();
    let request = Request::builder().method(method).uri(format!("{}{path}", server.url));
    let request =
        headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
    let body = if method == "POST" { r#"{"name":"Ada"}"# } else { "" };
    let answer = server.stranger().agent.run(request.body(body).unwrap()).unwrap();
    answer.map(|mut body| body.read_to_string().unwrap())
}

/// The status, and the site that may read the answer.
fn shown(answer: &Response<String>) -> (u16, Option<&str>) {
    let site = answer.headers().get("access-control-allow-origin");
    (answer.status().as_u16(), site.map(|site| site.to_str().unwrap()))
}

#[test]
fn a_named_site_reads_answers_and_refusals_and_no_other_does() {
    let server = open_to_games();
    let asking = ("Access-Control-Request-Method", "PATCH");
    assert_eq!(shown(&call(&server, "OPTIONS /api/v1/me", &[GAMES, asking])), (204, Some(GAMES.1)));
    assert_eq!(shown(&call(&server, "GET /api/v1/me", &[GAMES])), (401, Some(GAMES.1)));
    let misnamed = call(&server, "GET /api/v1/house", &[GAMES, ("Host", "cards.example")]);
    assert_eq!(shown(&misnamed), (403, Some(GAMES.1)));
    for other in ["http://games.example", "https://games.example.net", "http://a.example", "null"] {
        let other = ("Origin", other);
        assert_eq!(shown(&call(&server, "OPTIONS /api/v1/me", &[other, asking])), (403, None));
        assert_eq!(shown(&call(&server, "GET /api/v1/house", &[other])), (403, None));
    }
    assert_eq!(shown(&call(&server, "GET /metrics", &[GAMES])), (401, None));
}

#[test]
fn a_named_site_neither_sets_the_cookie_nor_uses_it() {
    let server = open_to_games();
    let own = call(&server, "POST /api/v1/players", &[("Origin", &server.url)]);
    let cookie = own.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap();
    assert_eq!(call(&server, "POST /api/v1/session", &[GAMES, ("Cookie", cookie)]).status(), 403);
    let guest = call(&server, "POST /api/v1/players", &[GAMES]);
    assert!(guest.status().is_success() && !guest.headers().contains_key("set-cookie"));
}

#[test]
fn named_sites_may_frame_every_page_but_the_pits() {
    let framers = |server: &Server, path: &str| {
        let page = call(server, &format!("GET {path}"), &[]);
        assert_eq!(page.status(), 200, "{path}");
        let policy = page.headers()["content-security-policy"].to_str().unwrap();
        policy.split_once("frame-ancestors ").unwrap().1.to_owned()
    };
    let server = open_to_games();
    assert_eq!(framers(&server, "/table/1"), "https://games.example http://a.example:81");
    for pit in ["/pit", "/pit/", "//pit", "/pit/index.html", "/pit/tables/1"] {
        assert_eq!(framers(&server, pit), "'none'", "{pit}");
    }
    assert_eq!(framers(&Server::seeded(), "/table/1"), "'none'");
}

#[test]
fn what_is_not_a_site_is_refused_with_the_reason() {
    for (origin, why) in [
        ("*", "no wildcards"),
        ("null", "start with https://"),
        ("games.example", "start with https://"),
        ("https://games.example/play", "without a path"),
        ("https://games.example:99999", "a port is"),
        ("https://games.example; script-src x", "a host is"),
    ] {
        let said = complaint(&mut cutcard(&["serve", "--allow-origin", origin]), 2);
        assert!(said.contains("--allow-origin") && said.contains(why), "{said}");
    }
}

#[test]
fn a_wrong_name_gets_a_page_in_a_browser_and_json_in_a_program() {
    let server = Server::seeded();
    let page = |host| {
        let page = call(&server, "GET /table/1", &[("Host", host), ("Accept", "text/html,*/*")]);
        assert_eq!(page.status(), 403);
        page.into_body()
    };
    assert!(page("cards.example").contains("--public-url https://cards.example<"));
    assert!(page("cards.example:8080").contains("--public-url http://cards.example:8080<"));
    let odd = page("<i>$(x)&.example");
    assert!(odd.contains("&lt;i&gt;$(x)&amp;.example") && !odd.contains("<i>"), "{odd}");
    assert!(odd.contains("--public-url https://your-name.example<"), "{odd}");
    let program = call(&server, "GET /table/1", &[("Host", "cards.example")]);
    assert!(program.body().starts_with(r#"{"error":"wrong_host""#));
}
