//! A cookie by which a page gets its player's token back, as Safari deletes whatever a script has
//! stored after a week away. It opens no other route.

use std::convert::Infallible;

use axum::Json;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, header};
use cutcard_table::{Error, Session};
use utoipa_axum::routes;

use crate::app::{App, Route};
use crate::extract::{Me, bearer, unauthorised};
use crate::guard::is_from_another_site;
use crate::problem::Problem;

/// The longest that browsers keep a cookie, in seconds. Each visit starts it again.
const LIFE: u32 = 400 * 24 * 60 * 60;

pub(super) fn routes() -> Vec<Route> {
    vec![routes!(session)]
}

/// The cookie of a request from one of this server's own pages. A program's request has none.
pub(super) struct Jar(Option<Cookie>);

struct Cookie {
    /// Cookies know nothing of ports, so each house has its own name.
    name: String,
    is_secure: bool,
}

impl FromRequestParts<App> for Jar {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Jar, Infallible> {
        let is_own = !is_from_another_site(&parts.headers, &app.options)
            && parts.headers.get("sec-fetch-site").is_none_or(|site| site == "same-origin");
        Ok(Jar(parts.headers.get(header::ORIGIN).filter(|_| is_own).map(|origin| Cookie {
            name: format!("cutcard-{:.12}", app.house.public_key().to_string()),
            is_secure: origin.as_bytes().starts_with(b"https:"),
        })))
    }
}

impl Jar {
    /// The header that keeps a player's token, or that clears it.
    pub(super) fn holding(&self, token: Option<&str>) -> HeaderMap {
        let line = self.0.as_ref().map(|Cookie { name, is_secure }| {
            let (value, life) = token.map_or(("", 0), |token| (token, LIFE));
            let secure = if *is_secure { "; Secure" } else { "" };
            format!("{name}={value}; Max-Age={life}; Path=/api/v1/session; HttpOnly; SameSite=Strict{secure}")
        });
        let value = line.and_then(|line| HeaderValue::try_from(line).ok());
        value.map(|value| (header::SET_COOKIE, value)).into_iter().collect()
    }

    pub(super) fn keep(&self, session: Session) -> (HeaderMap, Json<Session>) {
        (self.holding(Some(&session.token)), Json(session))
    }
}

/// Keep a player's token in a cookie, or with no token get it back
///
/// Only this server's own pages may call it.
#[utoipa::path(post, path = "/session", security((), ("token" = [])), responses((status = OK, body = Session)))]
async fn session(
    app: App,
    jar: Jar,
    headers: HeaderMap,
) -> Result<(HeaderMap, Json<Session>), Problem> {
    let cookie =
        jar.0.as_ref().ok_or_else(|| Error::forbidden("that is for this server's own pages"))?;
    let lines = headers.get_all(header::COOKIE).iter().filter_map(|line| line.to_str().ok());
    let mut pairs =
        lines.flat_map(|line| line.split(';')).filter_map(|pair| pair.trim().split_once('='));
    let kept = pairs.find_map(|(name, token)| (name == cookie.name).then_some(token));
    let token =
        bearer(&headers).or(kept).ok_or_else(|| unauthorised("this browser has no player"))?;
    let Me(player) = app.admit(token).await?.try_into()?;
    Ok(jar.keep(app.house.session(player.id, token.to_owned()).await?))
}
