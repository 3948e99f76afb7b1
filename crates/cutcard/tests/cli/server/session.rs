//! The cookie by which a page gets its player's token back.

use serde_json::Value;

use crate::harness::{PIT_TOKEN, Server};

/// The status, the cookie that is set, and the body of a call from one of the server's pages.
fn post(
    server: &Server,
    route: &str,
    headers: &[(&str, &str)],
    body: &str,
) -> (u16, String, Value) {
    let request = server.stranger().agent.post(format!("{}/api/v1{route}", server.url));
    let request =
        headers.iter().fold(request, |request, (name, value)| request.header(*name, *value));
    let mut answer = request.header("Origin", &server.url).send(body).unwrap();
    let cookie =
        answer.headers().get("set-cookie").map_or("", |line| line.to_str().unwrap()).to_owned();
    let body =
        serde_json::from_str(&answer.body_mut().read_to_string().unwrap()).unwrap_or_default();
    (answer.status().as_u16(), cookie, body)
}

#[test]
fn the_cookie_gives_the_token_back_to_the_servers_own_pages_until_sign_out() {
    let server = Server::seeded();
    let (_, set, joined) = post(&server, "/players", &[], r#"{"name": "Ada"}"#);
    assert!(set.contains("; HttpOnly; SameSite=Strict"), "{set}");
    let cookie = ("Cookie", set.split(';').next().unwrap());
    assert_eq!(post(&server, "/session", &[cookie], "").2["token"], joined["token"]);
    assert_eq!(post(&server, "/session", &[cookie, ("Sec-Fetch-Site", "same-site")], "").0, 403);
    assert_eq!(post(&server, "/me/top-up", &[cookie], "").0, 401);

    let bearer = format!("Bearer {}", joined["token"].as_str().unwrap());
    let (_, cleared, _) = post(&server, "/sign-out", &[("Authorization", &bearer)], "");
    assert!(cleared.contains("=; Max-Age=0;"), "{cleared}");
    assert_eq!(post(&server, "/session", &[cookie], "").0, 401);
}

#[test]
fn the_pit_bosss_token_is_never_put_in_a_cookie() {
    let server = Server::seeded();
    let bearer = format!("Bearer {PIT_TOKEN}");
    let (status, cookie, _) = post(&server, "/session", &[("Authorization", &bearer)], "");
    assert_eq!((status, cookie.as_str()), (403, ""));
}
